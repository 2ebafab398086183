package dev.plumbline.ui.messages;

import dev.plumbline.app.messages.GroupChange;
import dev.plumbline.app.messages.GroupChanges;
import dev.plumbline.app.messages.Retention;
import dev.plumbline.app.text.Words;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.dialog.Action;
import dev.plumbline.ui.kit.dialog.ActionDialog;
import dev.plumbline.ui.kit.display.Callout;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.display.Tone;
import dev.plumbline.ui.kit.filter.Choices;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Asks before a consumer group, a Kafka topic or the retention is changed. */
record ChangeDialogs(Kit kit, MessagesModel model, Runnable refresh) {

    private static final Words WORDS = Words.beside(ChangeDialogs.class);

    void pause(String group, boolean paused) {
        String verb = paused ? "pause" : "resume";
        new ActionDialog<>(
                        kit,
                        WORDS.get(verb + ".title", group),
                        WORDS.get(verb),
                        model.setPaused(group, paused),
                        queue -> new Callout(
                                paused ? Tone.WARNING : Tone.INFO,
                                WORDS.get("open", queue.open()),
                                WORDS.get(!paused && queue.lacksAWorker() ? "resume.unserved" : verb + ".effect")))
                .onDone(done -> kit.overlay().toast(Tone.SUCCESS, WORDS.get(verb + ".done", done)))
                .afterwards(refresh)
                .open();
    }

    void backfill(String group) {
        dialog("backfill", model.change(changes -> changes.backfill(group)), group)
                .open();
    }

    /** Retires the group or, with a topic, unsubscribes it from that. */
    void remove(String group, @Nullable String topic) {
        var action = model.change(changes -> changes.removal(group, topic));
        (topic == null ? dialog("retire", action, group) : dialog("unsubscribe", action, group, topic))
                .destructive()
                .open();
    }

    void forget(String topic) {
        dialog("forget", model.change(changes -> changes.forget(topic)), topic).open();
    }

    /** Starts on the next longer time, which removes nothing. */
    void retention(Retention present) {
        List<Integer> offered = Stream.of(1, 3, 7, 14, 30, 60, 90, 180, 365, 730, GroupChanges.LONGEST_RETENTION_DAYS)
                .filter(days -> !Duration.ofDays(days).equals(present.time()))
                .toList();
        var chosen = new AtomicInteger(offered.stream()
                .filter(days -> days > present.time().toDays())
                .findFirst()
                .orElse(offered.get(offered.size() - 1)));
        ComboBox<Integer> choice = Choices.box(offered, days -> WORDS.get("retention.days", days));
        choice.setId("retention-days");
        choice.setValue(chosen.get());
        Label label = Nodes.label(WORDS.get("retention.field"), "field-name");
        label.setLabelFor(choice);
        var dialog = dialog("retention", model.change(changes -> changes.retention(chosen.get())))
                .options(new VBox(5, label, choice));
        choice.valueProperty().subscribe((before, now) -> {
            chosen.set(now);
            dialog.previewAgain();
        });
        dialog.open();
    }

    private ActionDialog<GroupChange, GroupChanges.Outcome> dialog(
            String verb, Action<GroupChange, GroupChanges.Outcome> action, Object... names) {
        return new ActionDialog<>(
                        kit, WORDS.get(verb + ".title", names), WORDS.get(verb), action, ChangeDialogs::preview)
                .blockedBy(change -> Optional.ofNullable(change.obstacle()))
                .onDone(outcome -> kit.overlay().toast(Tone.SUCCESS, outcome.sentence()))
                .afterwards(refresh);
    }

    private static Node preview(GroupChange change) {
        return change.obstacle() != null
                ? new VBox()
                : new Callout(
                        change.messages() > 0 ? Tone.WARNING : Tone.INFO,
                        change.headline(),
                        String.join("\n", change.effects()));
    }
}
