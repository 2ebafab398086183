package dev.plumbline.app.drift;

import dev.plumbline.ledger.Summary;

/**
 * One summary in one currency, over a whole period.
 *
 * @param customers differences that alarm, on customers' accounts
 * @param internal those on internal accounts
 * @param accepted those that someone has accepted
 * @param possiblyLag how many are on an outside source's open day
 */
public record DriftTotal(
        Summary summaryType,
        String currency,
        Measures ledger,
        Measures summary,
        Measures inFlight,
        Measures deadLettered,
        DifferenceTotals customers,
        DifferenceTotals internal,
        DifferenceTotals accepted,
        long possiblyLag)
        implements Compared {

    public long alarmingCells() {
        return customers.cells() + internal.cells();
    }
}
