package dev.plumbline.app.outside;

import static java.util.Objects.requireNonNull;

import dev.plumbline.app.drift.Comparison;
import dev.plumbline.app.drift.Measures;
import dev.plumbline.app.drift.Outlook;
import dev.plumbline.app.drift.SummaryCell;
import dev.plumbline.ledger.Account;
import dev.plumbline.ledger.DayRange;
import java.util.ArrayList;
import java.util.Map;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Compares every summary of a source, and says of each difference no more than which side is higher. */
record OutsideCells(CheckedMapping source, OutsideAccounts accounts, Coverage coverage) {
    Comparison read(Handle handle, DayRange period, @Nullable String accountId, boolean agreeing) {
        Measures ledger = Measures.ZERO;
        var cells = new ArrayList<SummaryCell>();
        for (SummaryTable summary : source.summaries()) {
            CellQuery.Result result = new CellQuery(source, summary, period, accountId).run(handle, agreeing);
            ledger = result.ledger();
            Map<String, Account> named = accounts.named(
                    handle,
                    result.cells().stream()
                            .map(CellQuery.Sums::accountId)
                            .distinct()
                            .toList());
            for (CellQuery.Sums sums : result.cells()) {
                cells.add(new SummaryCell(
                        summary.definition(),
                        requireNonNull(named.get(sums.accountId())),
                        sums.day(),
                        sums.dimension(),
                        sums.ledger(),
                        sums.summary(),
                        Measures.ZERO,
                        Measures.ZERO,
                        Measures.ZERO,
                        outlook(sums),
                        null));
            }
        }
        return new Comparison(ledger.isZero() ? Map.of() : Map.of(source.currency(), ledger), cells, 1);
    }

    private Outlook outlook(CellQuery.Sums sums) {
        if (sums.day().isBefore(coverage.from())) {
            return Outlook.NOT_COVERED;
        }
        if (sums.notANumber()) {
            return Outlook.NOT_A_NUMBER;
        }
        if (sums.direction() == 0) {
            return Outlook.AGREES;
        }
        if (!sums.day().isBefore(coverage.openFrom())) {
            return Outlook.POSSIBLY_LAG;
        }
        return sums.direction() > 0 ? Outlook.SUMMARY_HIGHER : Outlook.LOG_HIGHER;
    }
}
