package dev.plumbline.deadletter;

import dev.plumbline.ledger.Money;
import dev.plumbline.projection.Projection;
import java.time.Instant;
import java.util.List;

/**
 * The dead letters of one consumer group and cause.
 *
 * @param covered how many of them a rebuild has counted already
 * @param firstSeen when one of them first failed with this cause, whatever was done with it since
 * @param heldBack what a requeue adds to a summary, per currency; empty for a group that keeps no summary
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
