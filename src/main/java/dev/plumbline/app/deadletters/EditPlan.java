package dev.plumbline.app.deadletters;

import dev.plumbline.app.text.Words;
import dev.plumbline.ledger.Kind;
import dev.plumbline.ledger.Money;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The preview of an edit of a dead letter.
 *
 * @param obstacle why it cannot be carried out, such as the ledger's refusal of the edited record
 * @param billing what the ledger would do with an edited usage record that it accepts; null for any other message
 */
public record EditPlan(
        DeadLetterEdits.Editable letter,
        String payload,
        @Nullable String obstacle,
        @Nullable Billing billing) {

    static final Words WORDS = Words.of(EditPlan.class);

    /**
     * The entry that a record stands for.
     *
     * @param isNew false if the ledger has it already, so that nothing more is billed
     * @param warnings that the original id is billed already, or that the month is closed
     */
    public record Billing(
            String entryId,
            String accountId,
            Kind kind,
            Money amount,
            LocalDate day,
            boolean isNew,
            boolean opensAccount,
            List<String> warnings) {}

    public String headline() {
        return WORDS.get(obstacle != null ? "blocked" : billing == null ? "retried" : "accepted");
    }

    /** What it is known to do, or why it cannot be done, in sentences. */
    public List<String> effects() {
        if (obstacle != null) {
            return List.of(obstacle);
        }
        var effects = new ArrayList<String>();
        if (billing == null) {
            effects.add(WORDS.get("unknown", letter.group()));
        } else {
            effects.add(WORDS.get(
                    !billing.isNew() ? "repeat" : billing.amount().amount().signum() < 0 ? "gives" : "bills",
                    billing.amount().abs().exact(Locale.ENGLISH),
                    billing.accountId(),
                    billing.entryId(),
                    billing.kind().key().replace('_', '-'),
                    billing.day()));
            if (billing.opensAccount()) {
                effects.add(
                        WORDS.get("opens", billing.accountId(), billing.amount().currency()));
            }
            effects.addAll(billing.warnings());
        }
        effects.add(WORDS.get("kept"));
        return effects;
    }
}
