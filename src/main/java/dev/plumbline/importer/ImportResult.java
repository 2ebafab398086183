package dev.plumbline.importer;

import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Money;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an import did or, in a dry run, would do. Each row read is one of added, duplicate, corrected and kept.
 *
 * @param corrected revised rows whose difference was appended
 * @param kept revised rows that were left out
 * @param outdated those of the duplicates whose entry has since been corrected to other figures
 * @param totalRows a spreadsheet's own sums, which do not count as read
 * @param totals of all rows read, one for each currency
 * @param period the days of all rows read; null if there were none
 */
public record ImportResult(
        long read,
        long added,
        long duplicates,
        long corrected,
        long kept,
        long outdated,
        long totalRows,
        long newAccounts,
        List<Money> totals,
        @Nullable DayRange period) {}
