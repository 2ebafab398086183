package dev.plumbline.app.accounts;

import dev.plumbline.app.drift.SummarySource;
import dev.plumbline.app.drift.SummaryTotals;
import dev.plumbline.ledger.DayRange;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/** Accounts and their entries, with the summaries of those: Plumbline's own, or a third party's. Read-only. */
public interface BillingSource extends Accounts, SummarySource {

    SummaryTotals summaryTotals();

    /** The other accounts whose ids differ from this one only in letter case, where the source can tell. */
    default List<String> idsInOtherCase(String id) {
        return List.of();
    }

    /**
     * Checks the charges themselves. Empty where the ledger is not Plumbline's own, and so has no prices.
     *
     * @param differingDays the days on which to look for the reason of a difference
     */
    Optional<Charges> charges(String accountId, DayRange period, List<LocalDate> differingDays);
}
