package dev.plumbline.ui.kit.loading;

import static java.util.Objects.requireNonNull;

import dev.plumbline.db.Problem;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.display.Tone;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import javafx.animation.PauseTransition;
import javafx.beans.DefaultProperty;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.ProgressIndicator;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Shows its content once a loader has a value, and otherwise says that it is loading, has failed or found nothing. */
@DefaultProperty("content")
public final class StatePane extends VBox {

    private final StackPane body = new StackPane();
    private final HBox strip = Nodes.styled(new HBox(), "state-strip");
    private final VBox notice = Nodes.styled(new VBox(), "state");
    private final StackPane holder = new StackPane();
    private Ikon emptyIcon = Feather.INBOX;
    private String emptyTitle = Kit.WORDS.get("state.empty");
    private String emptyText = "";
    private Runnable update = () -> {};
    private List<?> shown = List.of();

    public StatePane() {
        holder.setAlignment(Pos.TOP_LEFT);
        body.getChildren().addAll(holder, notice);
        body.setMinSize(0, 0);
        VBox.setVgrow(body, Priority.ALWAYS);
        getChildren().addAll(strip, body);
        Nodes.show(strip, false);
        Nodes.show(notice, false);
    }

    public <T> void watch(Loader<T> loader) {
        watch(loader, value -> false);
    }

    public <T> void watch(Loader<T> loader, Predicate<T> isEmpty) {
        update = () -> update(loader, isEmpty);
        loader.valueProperty().subscribe(value -> update.run());
        loader.errorProperty().subscribe(error -> update.run());
        loader.loadingProperty().subscribe(loading -> update.run());
        loader.partialProperty().subscribe(partial -> update.run());
    }

    private enum State {
        IDLE,
        LOADING,
        FAILED,
        EMPTY,
        CONTENT
    }

    private <T> void update(Loader<T> loader, Predicate<T> isEmpty) {
        Problem error = loader.errorProperty().get();
        boolean partial = loader.partialProperty().get();
        State waiting = error != null ? State.FAILED : loader.loadingProperty().get() ? State.LOADING : State.IDLE;
        State state = loader.value()
                .map(value -> !isEmpty.test(value) ? State.CONTENT : partial ? State.LOADING : State.EMPTY)
                .orElse(waiting);
        List<?> wanted = Arrays.asList(state, error, partial, emptyIcon, emptyTitle, emptyText);
        if (wanted.equals(shown)) {
            return;
        }
        shown = wanted;
        Nodes.show(holder, state == State.CONTENT);
        Nodes.show(notice, state != State.CONTENT);
        notice.getChildren()
                .setAll(
                        switch (state) {
                            case IDLE, CONTENT -> List.<Node>of();
                            case LOADING -> loading(loader);
                            case FAILED -> failed(loader, requireNonNull(error));
                            case EMPTY -> message(emptyIcon, emptyTitle, emptyText);
                        });
        strip.getChildren().clear();
        if (state == State.CONTENT && partial) {
            fillStrip(Tone.INFO, Kit.WORDS.get("state.partial"), Nodes.link(Kit.WORDS.get("cancel"), loader::cancel));
        } else if (error != null && state != State.FAILED && error.kind() != Problem.Kind.UNREACHABLE) {
            // A lost connection has one banner for the whole window.
            fillStrip(
                    Tone.WARNING,
                    Kit.WORDS.get("state.stale", error.getMessage()),
                    Nodes.link(Kit.WORDS.get("retry"), loader::refresh));
        }
        Nodes.show(strip, !strip.getChildren().isEmpty());
    }

    private void fillStrip(Tone tone, String text, Hyperlink action) {
        action.setMinWidth(USE_PREF_SIZE);
        tone.paint(strip).getChildren().addAll(tone.icon(), Nodes.paragraph(text), action);
    }

    /** Made after a delay, so that a quick load neither flickers nor pays for a spinner. */
    private static List<Node> loading(Loader<?> loader) {
        var line = new HBox(8);
        line.setAlignment(Pos.CENTER);
        var delay = new PauseTransition(javafx.util.Duration.millis(250));
        delay.setOnFinished(event -> {
            if (line.getParent() != null) {
                line.getChildren()
                        .addAll(
                                new ProgressIndicator(),
                                Nodes.label(Kit.WORDS.get("state.loading"), "muted"),
                                Nodes.link(Kit.WORDS.get("cancel"), loader::cancel));
            }
        });
        delay.play();
        return List.of(line);
    }

    private static List<Node> failed(Loader<?> loader, Problem error) {
        List<Node> parts = error.kind() == Problem.Kind.CANCELLED
                ? message(Feather.SLASH, Kit.WORDS.get("state.cancelled"), "")
                : message(Feather.ALERT_TRIANGLE, Kit.WORDS.get("state.failed"), error.getMessage());
        parts.add(Nodes.button(Kit.WORDS.get("retry"), loader::refresh));
        return parts;
    }

    private static List<Node> message(Ikon icon, String title, String text) {
        var parts = new ArrayList<Node>(List.of(new FontIcon(icon), Nodes.paragraph(title, "state-title")));
        if (!text.isEmpty()) {
            parts.add(Nodes.paragraph(text, "muted", "state-text"));
        }
        return parts;
    }

    public void setEmpty(Ikon icon, String title, String text) {
        emptyIcon = icon;
        emptyTitle = title;
        emptyText = text;
        update.run();
    }

    public @Nullable Node getContent() {
        return holder.getChildren().isEmpty() ? null : holder.getChildren().get(0);
    }

    public void setContent(Node content) {
        holder.getChildren().setAll(content);
    }
}
