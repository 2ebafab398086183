package dev.plumbline.app.drift;

import dev.plumbline.app.audit.UseCase;
import dev.plumbline.app.tables.Column;
import dev.plumbline.db.Database;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.DayRange;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** The comparison that the workers keep current for everyone, with when each difference appeared and went. */
public record DriftRecord(Database database) implements UseCase {
    /** How many of a period's differences were open at some time of one day, and how many appeared and went that day. */
    public record TrendDay(LocalDate day, long open, long appeared, long went) {}

    public static final List<Column<TrendDay>> TREND = List.of(
            Column.day("day", "Checked on (UTC)", TrendDay::day),
            Column.count("open", "Open that day", TrendDay::open),
            Column.count("appeared", "Appeared", TrendDay::appeared),
            Column.count("went", "Went", TrendDay::went));

    /** When the day that was checked longest ago was. Empty if the period has no data, or a day that never was. */
    public Optional<Instant> checkedAt(DayRange period) {
        return database.read(handle -> Sql.of("""
                        SELECT min(checked_at) FROM unnest(plumbline.days_with_data(:from, :to)) d (day)
                        LEFT JOIN plumbline.checked_day USING (day) HAVING bool_and(checked_at IS NOT NULL)""")
                .with("from", period.from())
                .with("to", period.to())
                .map(handle, Instant.class)
                .findOne());
    }

    /** The database's clock, by which checks are dated. */
    public Instant now() {
        return database.now();
    }

    public Duration age(Instant checkedAt) {
        return Duration.between(checkedAt, Collections.max(List.of(checkedAt, database.now())));
    }

    /** Reads the record, and compares nothing. It is whole only if {@link #checkedAt} says so. */
    public Drift asRecorded() {
        return new Drift(new RecordedSummaries(database, false));
    }

    /** Compares now, and records what it finds unless the connection is read-only. */
    public Drift confirming() {
        return new Drift(canRecord() ? new RecordedSummaries(database, true) : new OwnSummaries(database));
    }

    /** Hands over the recorded result at once, if there is one, and returns the confirmed one. */
    public DriftView open(DayRange period, Consumer<DriftView> soFar) {
        return view(check(period).open(part -> soFar.accept(view(part))));
    }

    public DriftView confirm(DayRange period, Consumer<DriftView> soFar) {
        return view(check(period).confirm(part -> soFar.accept(view(part))));
    }

    /** For an automatic refresh: the record, if someone has renewed it since that view, and otherwise a new check. */
    public DriftView after(DayRange period, Instant lastChecked) {
        return view(check(period).after(lastChecked));
    }

    public List<TrendDay> trend(DayRange period) {
        return database.read(handle -> Sql.file(DriftRecord.class, "trend")
                .with("from", period.from())
                .with("to", period.to())
                .list(handle, TrendDay.class));
    }

    /** The recorded differences that no scheduled rebuild will repair, and nobody has accepted. */
    public long outsideWindow() {
        return new ServerDifferences(database, DayRange.ALL_TIME).outsideWindow();
    }

    private RecordedCheck<DriftView> check(DayRange period) {
        Function<DriftReport, DriftView> listed =
                report -> new DriftView(report, new ServerDifferences(database, period), null, Duration.ZERO, false);
        return new RecordedCheck<>(
                this,
                period,
                (drift, anew, soFar) -> anew && !canRecord()
                        ? DriftView.compare(drift, period, soFar)
                        : listed.apply(drift.compare(period, null, (piece, part) -> soFar.accept(listed.apply(part)))));
    }

    /** Differences that are kept in memory are in no record, and have no date. */
    private static DriftView view(RecordedCheck.Dated<DriftView> dated) {
        DriftView found = dated.found();
        return found.differences() instanceof KeptDifferences
                ? found
                : new DriftView(
                        found.report(), found.differences(), dated.checkedAt(), dated.age(), dated.confirming());
    }

    private boolean canRecord() {
        return database.write(
                handle -> Sql.of("SELECT plumbline.can_remember()").one(handle, Boolean.class));
    }
}
