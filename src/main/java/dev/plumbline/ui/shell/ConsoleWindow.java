package dev.plumbline.ui.shell;

import static java.util.Objects.requireNonNull;

import dev.plumbline.app.Session;
import dev.plumbline.app.imports.Presets;
import dev.plumbline.app.launch.Target;
import dev.plumbline.app.mapping.Mappings;
import dev.plumbline.app.mapping.UnknownTables;
import dev.plumbline.app.text.Words;
import dev.plumbline.app.workspace.Home;
import dev.plumbline.app.workspace.Settings;
import dev.plumbline.db.Problem;
import dev.plumbline.ui.connections.ConnectionsController;
import dev.plumbline.ui.importing.FileDrop;
import dev.plumbline.ui.kit.Fxml;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.dialog.FileChoice;
import dev.plumbline.ui.kit.dialog.Meter;
import dev.plumbline.ui.kit.dialog.Modal;
import dev.plumbline.ui.kit.dialog.Overlay;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.display.Tone;
import dev.plumbline.ui.kit.loading.Background;
import dev.plumbline.ui.kit.navigation.Navigator;
import dev.plumbline.ui.kit.navigation.Place;
import dev.plumbline.ui.mapping.MappingController;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import javafx.animation.PauseTransition;
import javafx.stage.Stage;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/** The console's one window. Call it on the FX thread. */
public final class ConsoleWindow {

    private static final Words WORDS = Words.beside(ConsoleWindow.class);

    final WindowModel model;

    private final Stage stage;
    private final Home home;
    private final Appearance appearance;

    /** For all that happens before and between sessions. Each session has a kit of its own. */
    private final Kit kit;

    private @Nullable ShellController shell;
    private boolean blank = true;

    public ConsoleWindow(Stage stage, Home home, FileChoice files, Function<Target, Session> opener) {
        this.stage = stage;
        this.home = home;
        kit = new Kit(new Background(), new Navigator(), new Overlay(), files, new Settings(home));
        appearance = new Appearance(stage, kit.settings());
        model = new WindowModel(kit.background(), home, kit.settings(), opener, this::signIn, this::report);

        model.session.subscribe(this::showSession);
    }

    /** Null opens the database that was open last, if there is one. */
    public void show(@Nullable Target target) {
        appearance.createScene(kit.overlay());
        stage.setTitle(WORDS.get("product"));
        FileDrop.on(kit.overlay(), () -> !kit.overlay().hasDialog(), this::importFiles);
        // The database opens while the window does. If that is quick, neither the welcome nor a dialog is ever built.
        model.start(target);
        if (model.opening.get() == null) {
            welcome();
        } else {
            var patience = new PauseTransition(Duration.seconds(1));
            patience.setOnFinished(event -> welcome());
            patience.play();
        }
        model.opening.subscribe(
                (before, attempt) -> Optional.ofNullable(attempt).ifPresent(this::showOpening));
        stage.show();
    }

    /** Does nothing once the window has content. */
    private void welcome() {
        if (blank) {
            blank = false;
            kit.overlay().setContent(Fxml.load(new WelcomeController(this)));
            Optional.ofNullable(model.opening.get()).ifPresent(this::showOpening);
        }
    }

    /** Goes to a place in the open database. */
    public void go(Place place) {
        requireNonNull(shell, "no database is open").model.navigator.go(place);
    }

    public void report(Problem problem) {
        welcome();
        if (problem instanceof UnknownTables unknown) {
            kit.overlay().toast(Tone.INFO, WORDS.get("unknownTables"));
            MappingController.open(
                    kit,
                    Mappings.of(unknown.endpoint(), () -> home),
                    file -> model.open(new Target.Server(unknown.endpoint(), file.toString()), () -> {}));
        } else if (problem.kind() != Problem.Kind.CANCELLED) {
            kit.overlay().toast(Tone.DANGER, problem.getMessage());
        }
    }

    /** The result completes once every session is closed. */
    public CompletableFuture<Void> close() {
        blank = false;
        appearance.save();
        CompletableFuture<Void> closed = model.close();
        stage.hide();
        return closed;
    }

    /** With no files, it asks for some. */
    void importFiles(List<Path> files) {
        welcome();
        model.openForImport(() -> requireNonNull(shell).importFiles(files));
    }

    Presets presets() {
        return new Presets(home::path);
    }

    void switchTheme() {
        appearance.switchTheme();
    }

    private void signIn(WindowModel.SignIn request) {
        welcome();
        new ConnectionsController(
                        kit,
                        home,
                        (profile, password, onFailure) ->
                                model.open(new Target.Saved(profile, password), () -> {}, onFailure))
                .open(request.profileName(), request.failure())
                .onClosed(model::refreshKnown);
    }

    private void showOpening(WindowModel.Opening attempt) {
        var modal = new Modal(WORDS.get("opening", attempt.target.name()), 440);
        modal.content()
                .add(new Meter(WORDS.get("opening." + attempt.target.getClass().getSimpleName())));
        modal.buttons().add(Nodes.button(Kit.WORDS.get("cancel"), () -> model.cancel(attempt)));
        modal.onEscape(() -> model.cancel(attempt));
        modal.onClosed(model.opening.subscribe((before, now) -> modal.close())::unsubscribe);
        kit.overlay().open(modal);
    }

    private void showSession(@Nullable Session session) {
        if (shell != null) {
            shell.stop();
            shell = null;
        }
        if (session != null) {
            var own = new Kit(new Background(), new Navigator(), kit.overlay(), kit.files(), kit.settings());
            var entered = new ShellController(this, own, session);
            shell = entered;
            blank = false;
            kit.overlay().setContent(Fxml.load(entered));
            entered.start(stage.getScene());
            stage.setTitle(WORDS.get("title", session.label().fullName()));
        }
    }
}
