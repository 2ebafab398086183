package dev.plumbline.ui.account;

import dev.plumbline.app.accounts.Timeline;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.db.Problem;
import dev.plumbline.ledger.Account;
import dev.plumbline.ui.kit.loading.Background;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** An account's timeline, and the note that is being written. */
final class ActivityModel {

    final StringProperty ticket = new SimpleStringProperty("");
    final StringProperty note = new SimpleStringProperty("");
    final BooleanProperty saving = new SimpleBooleanProperty();

    private final Background background;
    private final Timeline timeline;
    private @Nullable Account account;

    ActivityModel(Background background, Timeline timeline) {
        this.background = background;
        this.timeline = timeline;
    }

    /** A half-written note stays with its account, so that it is never added to another. */
    Rows<Timeline.Event> show(Account shown) {
        if (account == null || !account.id().equals(shown.id())) {
            ticket.set("");
            note.set("");
        }
        account = shown;
        return timeline.of(shown.id());
    }

    Account account() {
        return Objects.requireNonNull(account, "show comes first");
    }

    Optional<String> denial() {
        return timeline.denial();
    }

    /** A note that could not be saved keeps its text. */
    void addNote(Runnable onAdded, Consumer<Problem> onFailure) {
        String accountId = account().id();
        String reference = ticket.get();
        String text = note.get();
        saving.set(true);
        background.run(
                () -> {
                    timeline.addNote(accountId, reference, text);
                    return true;
                },
                added -> {
                    saving.set(false);
                    note.set("");
                    onAdded.run();
                },
                problem -> {
                    saving.set(false);
                    onFailure.accept(problem);
                });
    }
}
