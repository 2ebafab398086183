package dev.plumbline.ui.trail;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.plumbline.app.messages.Claim;
import dev.plumbline.app.messages.OutboxMessage;
import dev.plumbline.app.messages.Trail;
import dev.plumbline.app.text.Words;
import dev.plumbline.ui.kit.display.Formats;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.display.Tone;
import dev.plumbline.ui.kit.navigation.Place;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** What happened to one message, as a timeline: the outbox, then each consumer group with its attempts. */
public final class TrailView extends VBox {

    private static final Words WORDS = Words.beside(TrailView.class);

    /** The whole trail. A dead letter in it leads to its group through the consumer. */
    public TrailView(Trail trail, Consumer<Place> go) {
        this();
        OutboxMessage outbox = trail.outbox();
        if (outbox != null) {
            addOutbox(outbox);
        } else if (trail.fromBroker()) {
            getChildren().add(Nodes.paragraph(WORDS.get("outside"), "muted"));
        }
        for (Claim claim : trail.claims()) {
            VBox steps = stepsOf(trail, claim);
            if (claim.state() == Claim.State.DEAD) {
                steps.getChildren()
                        .add(Nodes.link(
                                WORDS.get("toDeadLetters"),
                                () -> go.accept(new Place.DeadLetters(claim.group(), claim.cause(), null))));
            }
            addSection(claim.group(), badge(claim.state()), steps);
        }
    }

    /** One consumer group's part of it. */
    public TrailView(Trail trail, Claim claim) {
        this();
        addSection(claim.group(), badge(claim.state()), stepsOf(trail, claim));
    }

    private TrailView() {
        getStyleClass().add("trail");
        getStylesheets()
                .add(requireNonNull(TrailView.class.getResource("trail.css")).toExternalForm());
    }

    public static Label badge(Claim.State state) {
        Tone tone =
                switch (state) {
                    case WAITING -> Tone.INFO;
                    case RETRYING -> Tone.WARNING;
                    case DONE -> Tone.SUCCESS;
                    case DEAD -> Tone.DANGER;
                    case DISCARDED -> Tone.NEUTRAL;
                };
        return Nodes.badge(tone, name(state));
    }

    public static String name(Claim.State state) {
        return WORDS.name("state", state);
    }

    private void addOutbox(OutboxMessage outbox) {
        var steps = new VBox(step(WORDS.get("written"), outbox.createdAt()));
        Instant relayed = outbox.relayedAt();
        if (relayed != null) {
            steps.getChildren().add(step(WORDS.get("relayed"), relayed));
        }
        addSection(
                WORDS.get("outbox"),
                outbox.waiting()
                        ? badge(Claim.State.WAITING)
                        : Nodes.badge(
                                relayed == null ? Tone.NEUTRAL : Tone.SUCCESS,
                                WORDS.get(relayed == null ? "written" : "relayed")),
                steps);
    }

    private void addSection(String title, Label state, VBox steps) {
        HBox head = Nodes.styled(new HBox(Nodes.label(title, "strong"), Nodes.spacer(), state), "bar-row");
        getChildren().add(new VBox(6, head, Nodes.styled(steps, "steps")));
    }

    private static VBox stepsOf(Trail trail, Claim claim) {
        var steps = new VBox();
        List<Node> lines = steps.getChildren();
        String lastError = "";
        for (Trail.Event event : trail.eventsOf(claim.group())) {
            String who = requireNonNullElse(event.actor(), "");
            lines.add(
                    step(WORDS.get("event." + event.kind(), requireNonNullElse(event.attempt(), 0L), who), event.at()));
            Optional.ofNullable(event.reason())
                    .ifPresent(why -> lines.add(Nodes.paragraph(WORDS.get("reason", why), "muted")));
            String error = event.errorOrCause();
            if (error != null && !error.equals(lastError)) {
                lastError = error;
                lines.add(Tone.DANGER.paint(Nodes.paragraph(error, "toned", "error")));
                Optional.ofNullable(event.stackTrace())
                        .map(TrailView::stackTrace)
                        .ifPresent(lines::add);
            }
        }
        if (claim.deliveries() > claim.attempts() + 1) {
            lines.add(Tone.WARNING.paint(
                    Nodes.paragraph(WORDS.get("redelivered", claim.deliveries(), claim.attempts()), "toned", "error")));
        }
        if (claim.state() == Claim.State.WAITING || claim.state() == Claim.State.RETRYING) {
            lines.add(step(WORDS.get("open"), claim.openedAt()));
            lines.add(step(WORDS.get("due"), claim.dueAt()));
        } else if (claim.state() == Claim.State.DONE && claim.settledBy() == null) {
            lines.add(step(WORDS.get("done"), claim.closedAt()));
        }
        if (lines.isEmpty() && claim.settledBy() == null) {
            lines.add(step(WORDS.get("received"), claim.openedAt()));
        }
        if (claim.settledBy() != null) {
            lines.add(Nodes.paragraph(WORDS.get("settled", String.valueOf(claim.settledBy()))));
        }
        return steps;
    }

    private static Node step(String what, @Nullable Instant when) {
        Label time = Nodes.label(when == null ? "" : Formats.time(when), "hint");
        time.setMinWidth(USE_PREF_SIZE);
        return new HBox(8, Nodes.paragraph(what), Nodes.spacer(), time);
    }

    private static Node stackTrace(String trace) {
        var box = new VBox(6);
        box.getChildren().add(Nodes.link(WORDS.get("stackTrace"), () -> {
            if (box.getChildren().size() > 1) {
                box.getChildren().remove(1);
            } else {
                box.getChildren().add(Nodes.code(WORDS.get("stackTrace"), trace));
            }
        }));
        return box;
    }
}
