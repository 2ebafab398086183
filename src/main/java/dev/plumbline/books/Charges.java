package dev.plumbline.books;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.YearMonth;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The money side of an account, and the checks on it.
 *
 * @param wallet what the customer has paid in, less all charges, over the whole ledger
 * @param counters the period's months that have usage or a counter
 * @param priced usage entries of the period that have a price snapshot to be checked against
 * @param mispriced those whose amount disagrees with it; the amount is charged minus due
 * @param repeated entries that look like one call billed twice
 * @param redelivered messages of the differing days that a summary's consumer was handed more than once
 * @param lastRepair each day's latest correction of the account's daily totals in the period
 */
public record Charges(
        BigDecimal wallet,
        Counter thisMonth,
        List<Counter> counters,
        long priced,
        Suspects mispriced,
        Suspects repeated,
        long redelivered,
        @Nullable Repair lastRepair) {

    /** A month's budget counter beside the ledger's usage. */
    public record Counter(YearMonth month, BigDecimal counted, BigDecimal ledger) {
        public boolean agrees() {
            return counted.compareTo(ledger) == 0;
        }
    }

    public record Suspects(long entries, BigDecimal amount) {}

    /** What the corrected days showed together, before and after. */
    public record Repair(Instant at, BigDecimal before, BigDecimal after) {}

    public List<Counter> wrongCounters() {
        return counters.stream().filter(counter -> !counter.agrees()).toList();
    }

    public boolean needALook() {
        return mispriced.entries() > 0
                || repeated.entries() > 0
                || !wrongCounters().isEmpty();
    }
}
