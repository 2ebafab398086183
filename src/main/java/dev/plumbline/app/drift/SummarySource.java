package dev.plumbline.app.drift;

import dev.plumbline.ledger.Account;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Summary;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Daily summaries beside the ledger that they should equal: Plumbline's own, or a third party's. Read-only. */
public interface SummarySource {

    /** The first is the one that the customer's usage page totals. */
    List<Summary> summaries();

    /** Also finds an account that is known only from its entries in the period. */
    Optional<Account> account(String id, DayRange period);

    /** The same source, comparing from the entries and using nothing remembered. */
    default SummarySource full() {
        return this;
    }

    /** Whether the ledger is the right side of any difference. */
    default boolean isAuthoritative() {
        return true;
    }

    /** Whether a difference can be split into what is in flight, dead-lettered and unexplained. */
    default boolean knowsCauses() {
        return true;
    }

    /** The zone in which the summaries' days start. */
    ZoneId dayZone();

    /** What a comparison of one account, or of all, rests on. */
    ComparisonBasis basis(@Nullable String accountId);

    /** The first to the last day with an entry or a summary cell, of one account or of all. */
    Optional<DayRange> extent(@Nullable String accountId);

    /** The first to the last day of the period on which something is left out, because only one side reaches it. */
    Optional<DayRange> notCovered(DayRange period, @Nullable String accountId);

    /** Every cell of one account, agreeing or not, in order of summary, day and dimension. */
    List<SummaryCell> cells(String accountId, DayRange period);

    /** Compares a period piece by piece, newest days first. Each piece is one snapshot, and comes on this thread. */
    void compare(DayRange period, @Nullable String accountId, Consumer<Comparison> pieces);
}
