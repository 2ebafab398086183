package dev.plumbline.app.deadletters;

import dev.plumbline.ledger.Money;
import dev.plumbline.ledger.Summary;
import dev.plumbline.worker.Intake;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The dead letters of one consumer group and cause.
 *
 * @param error the errors' first line with # for its values; null for a login that may not read payloads, and where the
 *     cause says it all
 * @param covered how many of them a rebuild has counted already
 * @param firstSeen when one of them first failed with this cause, whatever was done with it since
 * @param heldBack what a requeue adds to a summary, per currency; empty for a group that keeps no summary
 * @param notBilled the amounts that can be read of usage records that the ledger refused
 */
public record DeadLetterGroup(
        String group,
        String cause,
        @Nullable String error,
        long messages,
        long covered,
        long accounts,
        Instant firstSeen,
        Instant lastSeen,
        List<Money> heldBack,
        List<Money> notBilled) {

    /** Whether they are usage records that have not reached the ledger. */
    public boolean isUnbilled() {
        return group.equals(Intake.GROUP);
    }

    public String errorOrCause() {
        return error == null ? cause : error;
    }

    public boolean feedsASummary() {
        return Summary.ofGroup(group).isPresent();
    }
}
