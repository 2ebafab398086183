package dev.plumbline.app.accounts;

import dev.plumbline.app.drift.SummarySource;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.ledger.Account;
import dev.plumbline.ledger.DayRange;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/** Accounts and their entries, with the summaries of those: Plumbline's own, or a third party's. Read-only. */
public interface BillingSource extends SummarySource {

    /** By name. The text is looked for in names, emails and ids, in any letter case; empty finds all. */
    Rows<Account> accounts(String text);

    Optional<Account> account(String id);

    /** The other accounts whose ids differ from this one only in letter case, where the source can tell. */
    default List<String> idsInOtherCase(String id) {
        return List.of();
    }

    Optional<LedgerLine> entry(String id);

    Rows<LedgerLine> entries(EntryFilter filter, EntryOrder order);

    EntryTotals totals(EntryFilter filter);

    /**
     * Checks the charges themselves. Empty where the ledger is not Plumbline's own, and so is not known to be the
     * right side of a difference.
     *
     * @param differingDays the days on which to look for the reason of a difference
     */
    Optional<Charges> charges(String accountId, DayRange period, List<LocalDate> differingDays);
}
