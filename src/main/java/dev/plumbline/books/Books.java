package dev.plumbline.books;

import dev.plumbline.db.Rows;
import dev.plumbline.ledger.Account;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.projection.Projection;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A ledger and its daily summaries, read-only. The account and drift screens read through this alone. */
public interface Books {

    /** The first is the one that the customer's usage page totals. */
    List<Projection> projections();

    /** By name. The text is looked for in names, emails and ids, in any letter case; empty finds all. */
    Rows<Account> accounts(String text);

    Optional<Account> account(String id);

    /** Also finds an account that is known only from its entries in the period. */
    default Optional<Account> account(String id, DayRange period) {
        return account(id);
    }

    /** The other accounts whose ids differ from this one only in letter case, where the source can tell. */
    default List<String> idsInOtherCase(String id) {
        return List.of();
    }

    /** The zone in which the summaries' days start. */
    default ZoneId dayZone() {
        return Basis.OWN.dayZone();
    }

    /** What a comparison of one account, or of all, rests on. */
    default Basis basis(@Nullable String accountId) {
        return Basis.OWN;
    }

    Optional<LedgerLine> entry(String id);

    Rows<LedgerLine> entries(EntryFilter filter, EntryOrder order);

    EntryTotals totals(EntryFilter filter);

    /** The first to the last day with an entry or a summary cell, of one account or of all. */
    Optional<DayRange> extent(@Nullable String accountId);

    /** The first to the last day of the period on which something is left out, because only one side reaches it. */
    Optional<DayRange> notCovered(DayRange period, @Nullable String accountId);

    /** Every cell of one account, agreeing or not, in order of projection, day and dimension. */
    List<Cell> cells(String accountId, DayRange period);

    /** Compares a period piece by piece, newest days first. Each piece is one snapshot, and comes on this thread. */
    void compare(DayRange period, @Nullable String accountId, Consumer<Comparison> pieces);

    /**
     * Checks the charges themselves. Empty where the ledger is not Plumbline's own, and so is not known to be the
     * right side of a difference.
     *
     * @param differingDays the days on which to look for the reason of a difference
     */
    Optional<Charges> charges(String accountId, DayRange period, List<LocalDate> differingDays);
}
