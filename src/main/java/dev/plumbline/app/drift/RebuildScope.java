package dev.plumbline.app.drift;

import dev.plumbline.db.Problem;
import dev.plumbline.ledger.DayRange;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a rebuild may touch.
 *
 * @param accountId null for all accounts
 * @param cells empty for every cell of the period
 * @param removesUncovered whether it takes what was loaded before the ledger covered it, and nothing else
 */
public record RebuildScope(
        DayRange period, @Nullable String accountId, List<SummaryCell> cells, boolean removesUncovered) {

    public static RebuildScope of(DayRange period, @Nullable String accountId) {
        return new RebuildScope(period, accountId, List.of(), false);
    }

    public static RebuildScope ofUncovered(DayRange period, @Nullable String accountId) {
        return new RebuildScope(period, accountId, List.of(), true);
    }

    /** Exactly these cells. */
    public static RebuildScope of(List<SummaryCell> cells) {
        if (cells.isEmpty()) {
            throw Problem.badInput("Select the differences to rebuild.");
        }
        List<LocalDate> days = cells.stream().map(SummaryCell::day).toList();
        List<String> accounts =
                cells.stream().map(cell -> cell.account().id()).distinct().toList();
        return new RebuildScope(
                new DayRange(Collections.min(days), Collections.max(days)),
                accounts.size() == 1 ? accounts.get(0) : null,
                List.copyOf(cells),
                false);
    }
}
