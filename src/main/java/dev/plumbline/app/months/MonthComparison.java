package dev.plumbline.app.months;

import dev.plumbline.app.drift.DayByDay;
import dev.plumbline.app.drift.DifferenceSums;
import dev.plumbline.app.drift.Drift;
import dev.plumbline.app.drift.DriftTotal;
import dev.plumbline.app.drift.Measures;
import dev.plumbline.app.drift.OwnSummaries;
import dev.plumbline.db.Database;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Summary;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.DoubleConsumer;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;

/**
 * The checklist's comparison of a month's summaries with its entries.
 *
 * @param open differences that are unexplained or dead-lettered, and that nobody has accepted
 * @param days a digest of each day's summaries, open messages and acceptances, by which a later look can tell which days have changed
 * @param usage of the days that were compared, by currency, as it was summed from their entries
 */
record MonthComparison(long open, long accepted, Map<String, String> days, Map<String, Measures> usage) {
    /** Compares the whole month, or only the days that have changed since a comparison that left nothing open. */
    static MonthComparison of(
            Database database, YearMonth month, Map<String, String> earlier, DoubleConsumer progress) {
        var summaries = new OwnSummaries(database);
        var days = new HashMap<String, String>();
        var changed = new TreeSet<LocalDate>();

        // The digests come first, so a change during the comparison makes the next look compare that day again.
        DayByDay.run(
                summaries.daysWithData(DayRange.of(month)),
                day -> Map.entry(day, digest(database, day)),
                (found, share) -> {
                    days.put(found.getKey().toString(), found.getValue());
                    if (!found.getValue().equals(earlier.get(found.getKey().toString()))) {
                        changed.add(found.getKey());
                    }
                });
        if (changed.isEmpty()) {
            return new MonthComparison(0, 0, days, Map.of());
        }
        List<DriftTotal> totals = new Drift(summaries)
                .full()
                .report(new DayRange(changed.first(), changed.last()), null, soFar -> progress.accept(soFar.progress()))
                .totals();
        return new MonthComparison(
                totals.stream().mapToLong(DriftTotal::alarmingCells).sum(),
                DifferenceSums.of(totals, DriftTotal::accepted).cells(),
                days,
                totals.stream()
                        .filter(total -> total.summaryType().equals(Summary.ACCOUNT))
                        .collect(Collectors.toMap(DriftTotal::currency, DriftTotal::ledger)));
    }

    /** The totals of a month that was compared whole, without reading its usage again. */
    List<Total> totals(Handle handle, YearMonth month) {
        List<String> currencies = List.copyOf(usage.keySet());
        return Total.byKind(Sql.file(MonthComparison.class, "totals"))
                .with("month", month.atDay(1))
                .with("currencies", currencies)
                .with(
                        "entries",
                        currencies.stream()
                                .map(usage::get)
                                .map(Measures::entries)
                                .toList())
                .with(
                        "amounts",
                        currencies.stream()
                                .map(usage::get)
                                .map(Measures::amount)
                                .toList())
                .list(handle, Total::read);
    }

    private static String digest(Database database, LocalDate day) {
        return database.read(handle -> {
            // Two days are read at once already, and a bitmap scan reads each page once.
            handle.execute("SET LOCAL max_parallel_workers_per_gather = 0");
            handle.execute("SET LOCAL enable_indexscan = off");
            return Sql.file(MonthComparison.class, "day").with("day", day).one(handle, String.class);
        });
    }
}
