package dev.plumbline.app.accounts;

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
 * @param priced usage entries of the period that were checked against their price snapshots
 * @param unchecked those that could not be
 * @param mispriced those whose amount disagrees with it; the amount is charged minus due
 * @param oddPrices calls at other prices than the usual ones, by model and time
 * @param repeated entries that look like an earlier call billed again
 * @param firstRepeats the oldest few of those, with their twins
 * @param uncheckedForRepeats charged calls that record too little for that check
 * @param dismissed entries of the period that were suspect, and that a person found right
 * @param wrongSign top-ups, credits and refunds that charge the customer. Of any time, as each is in today's wallet
 * @param unusablePrices entries of the period with a price that is no finite number
 * @param unusableCap whether the cap is no finite number, and so limits nothing
 * @param redelivered messages of the differing days that a summary's consumer was handed more than once
 * @param lastRepair each day's latest correction of the account's daily totals in the period
 */
public record Charges(
        BigDecimal wallet,
        Counter thisMonth,
        List<Counter> counters,
        long priced,
        long unchecked,
        Tally mispriced,
        List<OddPrice> oddPrices,
        Tally repeated,
        List<Repeat> firstRepeats,
        long uncheckedForRepeats,
        long dismissed,
        Tally wrongSign,
        long unusablePrices,
        boolean unusableCap,
        long redelivered,
        @Nullable Repair lastRepair,
        UnbilledCalls unbilled) {

    /** A month's budget counter beside the ledger's usage. */
    public record Counter(YearMonth month, BigDecimal counted, BigDecimal ledger) {
        public boolean agrees() {
            return counted.compareTo(ledger) == 0;
        }
    }

    public record Tally(long entries, BigDecimal amount) {}

    /**
     * What the corrected days showed together, before and after.
     *
     * @param excess what they had too much, leaving aside what was only on its way
     */
    public record Repair(Instant at, BigDecimal before, BigDecimal after, BigDecimal excess, List<String> days) {}

    public List<Counter> wrongCounters() {
        return counters.stream().filter(counter -> !counter.agrees()).toList();
    }

    public boolean needALook() {
        return mispriced.entries() > 0
                || !oddPrices.isEmpty()
                || repeated.entries() > 0
                || wrongSign.entries() > 0
                || unusablePrices > 0
                || unusableCap
                || !wrongCounters().isEmpty();
    }
}
