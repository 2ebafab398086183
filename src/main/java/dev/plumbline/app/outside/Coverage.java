package dev.plumbline.app.outside;

import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Summary;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/**
 * The days for which a source has both its log and its summaries.
 *
 * @param starts for each summary, the first day that it and the log both hold in full; {@link LocalDate#MAX} if there is none
 * @param skippedStrayRows whether the log has rows on earlier days, too few for a log that is on
 * @param openFrom the first day to which either side may still be adding
 */
record Coverage(Map<Summary, LocalDate> starts, boolean skippedStrayRows, LocalDate openFrom) {

    /** So many days in a row with some log rows, just before the log is whole, are a log that lost rows. */
    private static final int LONGEST_STRAY_RUN = 3;

    /** A call is written when it ends and the next batch is flushed, which can be after its day has ended. */
    static final Duration WRITE_DELAY = Duration.ofMinutes(15);

    /** On a replica, the current time is that of its last replayed transaction. */
    private static final String PRESENT =
            "SELECT least(now(), CASE WHEN pg_is_in_recovery() THEN pg_last_xact_replay_timestamp() END) AS present";

    static Instant present(Handle handle) {
        return Sql.of(PRESENT).one(handle, row -> row.instant("present"));
    }

    static Coverage of(Handle handle, CheckedMapping source) {
        var present = present(handle).atZone(source.ledger().times().dayZone());
        LocalDate openFrom = present.minus(WRITE_DELAY).toLocalDate();
        Optional<LocalDate> firstRow = source.ledger().days(handle).map(DayRange::from);
        Optional<LocalDate> oldest = firstRow;
        while (oldest.isPresent() && holdsOnlyStrayRows(handle, source, oldest.get())) {
            oldest = source.ledger().firstDayAfter(handle, oldest.get());
        }
        oldest = oldest.map(whole -> includingThinDaysBefore(handle, source.ledger(), whole));
        LocalDate from = oldest.map(first -> isCutByPruning(handle, source, first) ? first.plusDays(1) : first)
                .orElse(LocalDate.MAX);
        var starts = new HashMap<Summary, LocalDate>();
        source.summaries().forEach(summary -> starts.put(summary.definition(), startOf(handle, source, summary, from)));
        return new Coverage(starts, !oldest.equals(firstRow), openFrom);
    }

    private static LocalDate includingThinDaysBefore(Handle handle, Side log, LocalDate whole) {
        int days = 0;
        while (log.hasRows(handle, whole.minusDays(days + 1L), 1)) {
            days++;
        }
        return days < LONGEST_STRAY_RUN ? whole : whole.minusDays(days);
    }

    /**
     * A summary that is younger than the log was created in the middle of its first day, if it falls short on that day
     * and is nowhere higher. An empty one has no start, so that all it lacks is a difference.
     */
    private static LocalDate startOf(Handle handle, CheckedMapping source, SummaryTable summary, LocalDate covered) {
        LocalDate first = summary.side().days(handle).map(DayRange::from).orElse(covered);
        if (!first.isAfter(covered)) {
            return covered;
        }
        var differing = new CellQuery(source, summary, DayRange.of(first), null)
                .run(handle, false)
                .cells();
        boolean cut = !differing.isEmpty() && differing.stream().allMatch(cell -> cell.direction() < 0);
        return cut ? first.plusDays(1) : first;
    }

    /**
     * A log that is switched off can still get the odd row, which does not mean that logging began then. A log that is
     * on has enough rows, and continues to the summary's next day. Neither sign depends on
     * the summary's amounts, so an inflated summary cannot pass for a log that is off.
     */
    private static boolean holdsOnlyStrayRows(Handle handle, CheckedMapping source, LocalDate day) {
        if (!hasEnoughRows(handle, source, day)) {
            return true;
        }
        Side summary = source.accountSummary().side();
        boolean goesOn = summary.firstDayAfter(handle, day)
                .map(next -> hasEnoughRows(handle, source, next))
                .orElse(true);
        return !goesOn && (!summary.hasRows(handle, day, 1) || hasExcess(handle, source, day));
    }

    /** A log that is on has a row for each of the summary's accounts. Half of that allows for rows that it lost. */
    private static boolean hasEnoughRows(Handle handle, CheckedMapping source, LocalDate day) {
        return source.ledger()
                .hasRows(handle, day, (source.accountSummary().side().accountsOn(handle, day) + 1) / 2);
    }

    private static boolean hasExcess(Handle handle, CheckedMapping source, LocalDate day) {
        return new CellQuery(source, source.accountSummary(), DayRange.of(day), null).hasExcess(handle);
    }

    /**
     * Pruning by age stops in the middle of a day. Its signs are a summary that reaches further back than the log, and
     * is higher on the log's oldest day. A log that starts at midnight sharp has lost nothing of that day.
     */
    private static boolean isCutByPruning(Handle handle, CheckedMapping source, LocalDate oldest) {
        Side summary = source.accountSummary().side();
        if (summary.days(handle).filter(days -> days.from().isBefore(oldest)).isEmpty()) {
            return false;
        }
        TimeColumn times = source.ledger().times();
        boolean fromMidnight = Sql.of("SELECT EXISTS (SELECT FROM "
                        + source.ledger().table().from() + " WHERE "
                        + times.column().sql() + " = "
                        + times.startOf(oldest) + ") AS found")
                .one(handle, row -> row.flag("found"));
        return !fromMidnight && hasExcess(handle, source, oldest);
    }

    /** The first day on which any summary can be compared. */
    LocalDate from() {
        return Collections.min(starts.values());
    }

    LocalDate from(SummaryTable summary) {
        return Objects.requireNonNull(starts.get(summary.definition()));
    }

    /** The part of a period on or after a start. */
    static Optional<DayRange> since(LocalDate start, DayRange period) {
        return start.isAfter(period.to())
                ? Optional.empty()
                : Optional.of(new DayRange(start.isAfter(period.from()) ? start : period.from(), period.to()));
    }

    /** Sentences on what is left out, beyond the days before {@link #from()}. */
    Stream<String> limits(CheckedMapping source) {
        Stream<String> later = source.summaries().stream()
                .filter(summary -> from(summary).isAfter(from()))
                .map(summary -> summary.side().table().name() + " is compared only from " + from(summary)
                        + ", when it starts.");
        return skippedStrayRows
                ? Stream.concat(
                        later,
                        Stream.of(
                                "The log has stray rows on days when it seems to have been switched off. Those days were not compared."))
                : later;
    }
}
