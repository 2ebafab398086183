package dev.plumbline.ui;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plumbline.app.workspace.Home;
import dev.plumbline.app.workspace.Settings;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.Theme;
import dev.plumbline.ui.kit.dialog.FileChoice;
import dev.plumbline.ui.kit.dialog.Overlay;
import dev.plumbline.ui.kit.loading.Background;
import dev.plumbline.ui.kit.navigation.Navigator;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Labeled;
import javafx.scene.control.TableView;
import javafx.scene.control.TextInputControl;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.scene.input.MouseButton;
import javafx.scene.text.Text;
import javafx.stage.Stage;
import javafx.stage.Window;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.kordamp.ikonli.javafx.FontIcon;
import org.testfx.api.FxRobot;
import org.testfx.api.FxToolkit;
import org.testfx.util.WaitForAsyncUtils;

/**
 * Drives a real window of 1280 by 720 with TestFX. A warning from JavaFX, such as one about CSS, or an uncaught
 * exception on its thread fails the test. A query is {@code #id}, {@code .style-class} or a control's whole text.
 */
public abstract class UiTest {

    private static final Logger JAVAFX = Logger.getLogger("javafx");

    protected final FxRobot robot = new FxRobot();

    /** Saved files go here, under the name that the console suggests. */
    @TempDir
    protected Path folder;

    /** What the next "open a file" answers. */
    protected volatile Path fileToOpen;

    protected final FileChoice files = new FileChoice() {
        @Override
        public Optional<Path> toOpen(String title, String... patterns) {
            return Optional.ofNullable(fileToOpen);
        }

        @Override
        public List<Path> severalToOpen(String title, String... patterns) {
            return toOpen(title).stream().toList();
        }

        @Override
        public Optional<Path> toSave(String title, String name) {
            return Optional.of(folder.resolve(name));
        }
    };

    protected Stage stage;

    private final List<Object> faults = new CopyOnWriteArrayList<>();
    private final List<Runnable> cleanUps = new ArrayList<>();
    private final Handler warnings = new Handler() {
        @Override
        public void publish(LogRecord entry) {
            String text = String.valueOf(entry.getMessage());
            if (entry.getLevel().intValue() >= Level.WARNING.intValue()
                    && !text.contains("Unsupported JavaFX configuration")) {
                faults.add(text);
            }
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    };

    @BeforeEach
    final void openWindow() throws TimeoutException {
        FxToolkit.registerPrimaryStage();
        JAVAFX.addHandler(warnings);
        onFx(() -> {
            Platform.setImplicitExit(false);
            Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {
                var trace = new StringWriter();
                failure.printStackTrace(new PrintWriter(trace));
                faults.add(trace);
            });
            Theme.LIGHT.apply();
            stage = new Stage();
            stage.setX(0);
            stage.setY(0);
        });
    }

    @AfterEach
    final void closeWindow() {
        onFx(() -> {
            cleanUps.forEach(Runnable::run);
            List.copyOf(Window.getWindows()).forEach(Window::hide);
        });
        JAVAFX.removeHandler(warnings);
        assertThat(faults).as("warnings and exceptions of JavaFX").isEmpty();
    }

    /** Shows one view in the window, with no shell around it. */
    protected Kit show(Function<Kit, Node> view) {
        return fromFx(() -> {
            var kit = new Kit(new Background(), new Navigator(), new Overlay(), files, new Settings(home()));
            cleanUps.add(kit.background()::close);
            stage.setScene(Theme.scene(kit.overlay(), 1280, 720));
            kit.overlay().setContent(view.apply(kit));
            stage.show();
            return kit;
        });
    }

    protected Home home() {
        return Home.at(folder.resolve("home"));
    }

    protected static void onFx(Runnable work) {
        fromFx(() -> {
            work.run();
            return true;
        });
    }

    protected static <T> T fromFx(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, Platform::runLater)
                .orTimeout(60, TimeUnit.SECONDS)
                .join();
    }

    /** Waits until the assertions pass. They run on the FX thread. */
    protected void eventually(Runnable assertions) {
        await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(25))
                .atMost(Duration.ofSeconds(Long.getLong("ui.patience", 60)))
                .dontCatchUncaughtExceptions()
                .failFast(() -> assertThat(faults).isEmpty())
                .untilAsserted(() -> {
                    try {
                        onFx(() -> {
                            layOut();
                            assertions.run();
                        });
                    } catch (CompletionException failure) {
                        throw failure.getCause();
                    }
                });
    }

    /** Waits until each piece is part of some text on screen. */
    protected void see(String... pieces) {
        eventually(() -> assertThat(shownText()).contains(pieces));
    }

    protected void seeNo(String... pieces) {
        eventually(() -> assertThat(shownText()).doesNotContain(pieces));
    }

    /** Waits for a visible node. One that is enabled is preferred, so a dialog's wins over the screen's. */
    protected <N extends Node> N find(String query, Class<N> type) {
        var found = new AtomicReference<N>();
        eventually(() -> {
            List<N> matches = matching(query, type)
                    .sorted(Comparator.comparing(Node::isDisabled))
                    .toList();
            assertThat(matches).as(() -> query + " among\n" + shownText()).isNotEmpty();
            found.set(matches.get(0));
        });
        return found.get();
    }

    /** Waits for the control to be enabled, then really clicks it. */
    protected void click(String query) {
        pointAt(query);
        robot.clickOn(MouseButton.PRIMARY);
    }

    protected void doubleClick(String query) {
        pointAt(query);
        robot.doubleClickOn(MouseButton.PRIMARY);
    }

    /** Replaces a field's text at once, as pasting does, and leaves the focus in it. */
    protected void fill(String query, String text) {
        TextInputControl field = find(query, TextInputControl.class);
        eventually(
                () -> assertThat(field.isDisabled()).as(query + " is disabled").isFalse());
        onFx(() -> {
            field.requestFocus();
            field.replaceText(0, field.getLength(), text);
        });
    }

    /** Fails if any text outside a table's cells is cut short, or a control reaches past the window's right edge. */
    protected void assertNothingClipped() {
        onFx(() -> {
            layOut();
            assertThat(visible(stage.getScene().getRoot(), node -> !(node instanceof TableView))
                            .filter(node -> node instanceof Labeled labeled && isClipped(labeled))
                            .map(node -> ((Labeled) node).getText()))
                    .as("clipped text")
                    .isEmpty();
        });
    }

    /** With {@code -Dscreenshots}, saves the window in both themes under {@code target/screens}. */
    protected void screenshot(String name) {
        if (System.getProperty("screenshots") != null) {
            for (Theme theme : List.of(Theme.DARK, Theme.LIGHT)) {
                onFx(theme::apply);
                save(Path.of("target/screens", name + "-" + theme.name().toLowerCase(Locale.ROOT) + ".png"));
            }
        }
    }

    /** Saves the window as it is, as a PNG. */
    protected void save(Path file) {
        WaitForAsyncUtils.waitForFxEvents();
        Image shot = fromFx(() -> stage.getScene().snapshot(null));
        int width = (int) shot.getWidth();
        int height = (int) shot.getHeight();
        int[] pixels = new int[width * height];
        shot.getPixelReader().getPixels(0, 0, width, height, PixelFormat.getIntArgbInstance(), pixels, 0, width);
        var image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        image.setRGB(0, 0, width, height, pixels, 0, width);
        try {
            Files.createDirectories(file.toAbsolutePath().getParent());
            ImageIO.write(image, "png", file.toFile());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** All text that can be seen, a line for each node. Call it on the FX thread. */
    protected static String shownText() {
        return everything().map(UiTest::textOf).filter(text -> !text.isEmpty()).collect(joining("\n"));
    }

    private void pointAt(String query) {
        var point = new AtomicReference<Point2D>();
        eventually(() -> {
            Optional<Node> target = matching(query, Node.class)
                    .filter(node -> !node.isDisabled())
                    .min(Comparator.comparing(node -> node instanceof ButtonBase ? 0 : 1));
            assertThat(target)
                    .as(() -> "an enabled " + query + " among\n" + shownText())
                    .isPresent();
            Bounds box = target.get().localToScreen(target.get().getLayoutBounds());
            Point2D centre = new Point2D(box.getCenterX(), box.getCenterY());
            // Twice in the same place, so that the layout has come to rest.
            assertThat(point.getAndSet(centre)).isEqualTo(centre);
        });
        robot.robotContext().getMouseRobot().moveNoWait(point.get());
    }

    private static <N extends Node> Stream<N> matching(String query, Class<N> type) {
        return everything()
                .filter(node -> query.equals("#" + node.getId())
                        || (query.startsWith(".") && node.getStyleClass().contains(query.substring(1)))
                        || query.equals(textOf(node)))
                .filter(type::isInstance)
                .map(type::cast);
    }

    private static String textOf(Node node) {
        String text = node instanceof Labeled labeled
                ? labeled.getText()
                : node instanceof TextInputControl field
                        ? field.getText()
                        : node instanceof Text plain && !(plain.getParent() instanceof Labeled) ? plain.getText() : "";
        return requireNonNullElse(text, "");
    }

    private boolean isClipped(Labeled labeled) {
        boolean cut = labeled.getChildrenUnmodifiable().stream()
                .anyMatch(child -> child instanceof Text drawn
                        && !(child instanceof FontIcon)
                        && !drawn.getText().equals(textOf(labeled))
                        && drawn.getText().endsWith("..."));
        return cut
                || labeled.localToScene(labeled.getLayoutBounds()).getMaxX()
                        > stage.getScene().getWidth() + 1;
    }

    private static void layOut() {
        for (Window window : List.copyOf(Window.getWindows())) {
            window.getScene().getRoot().applyCss();
            window.getScene().getRoot().layout();
        }
    }

    private static Stream<Node> everything() {
        var windows = new ArrayList<>(Window.getWindows());
        Collections.reverse(windows);
        return windows.stream().flatMap(window -> visible(window.getScene().getRoot(), node -> true));
    }

    private static Stream<Node> visible(Node node, Predicate<Node> wanted) {
        if (!node.isVisible() || !wanted.test(node)) {
            return Stream.empty();
        }
        List<Node> children = node instanceof Parent parent ? parent.getChildrenUnmodifiable() : List.of();
        return Stream.concat(Stream.of(node), children.stream().flatMap(child -> visible(child, wanted)));
    }
}
