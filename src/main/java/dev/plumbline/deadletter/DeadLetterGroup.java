package dev.plumbline.deadletter;

import dev.plumbline.ledger.Money;
import dev.plumbline.projection.Projection;
import java.time.Instant;
import java.util.List;

/**
 * The dead letters of one consumer group and cause.
 *
 * @param covered how many of them a rebuild has counted already
 * @param heldBack the amounts of the others' entries, per currency: what a requeue adds to a summary
 */
public record DeadLetterGroup(
        String group,
        String cause,
        long messages,
        long covered,
        long accounts,
        Instant firstSeen,
        Instant lastSeen,
        List<Money> heldBack) {

    public boolean feedsASummary() {
        return Projection.ofGroup(group).isPresent();
    }
}
