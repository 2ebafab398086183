package dev.plumbline.app.health;

import dev.plumbline.app.accounts.Suspect;
import dev.plumbline.app.accounts.Suspects;
import dev.plumbline.app.audit.Login;
import dev.plumbline.app.audit.UseCase;
import dev.plumbline.app.drift.Drift;
import dev.plumbline.app.drift.DriftRecord;
import dev.plumbline.app.drift.DriftReport;
import dev.plumbline.app.drift.OwnSummaries;
import dev.plumbline.app.messages.Messages;
import dev.plumbline.app.messages.OwnMessages;
import dev.plumbline.app.months.LateEntries;
import dev.plumbline.app.months.Month;
import dev.plumbline.app.tables.Column;
import dev.plumbline.db.Database;
import dev.plumbline.internal.RebuildSteps;
import dev.plumbline.internal.Timeouts;
import dev.plumbline.ledger.DayRange;
import java.time.YearMonth;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Looks for the faults that raise no error. A healthy system has no finding, under any load. */
public final class Health implements UseCase {

    public static final List<Column<Finding>> COLUMNS = List.of(
            Column.constant("kind", "Kind", Finding::kind),
            Column.flag("critical", "Critical", Finding::critical),
            Column.text("title", "Finding", Finding::title),
            Column.text("seen", "What was seen", Finding::seen),
            Column.text("whyItMatters", "Why it matters", Finding::whyItMatters),
            Column.text("whatToDo", "What to do", Finding::whatToDo));

    private final Database database;
    private final Messages messages;
    private final Suspects suspects;
    private final LateEntries late;

    /**
     * The outcome of reading the ledger.
     *
     * @param drift the totals that the findings came from; it lists no cells
     */
    public record Deep(List<Finding> findings, DriftReport drift) {}

    public Health(Database database, Login login) {
        this.messages = new OwnMessages(database, login);
        this.suspects = new Suspects(database, login);
        this.late = new LateEntries(database, login);
        this.database = database;
    }

    /** The findings about messages, workers and rebuilds. They cost the same at any size of ledger. */
    public List<Finding> quick() {
        return inOrder(database.read(handle -> new MessagingChecks(database, handle, messages).findings()), List.of());
    }

    private List<Finding> closedMonths() {
        List<LateEntries.Count> counts = late.counts();
        return Stream.concat(
                        ofMonths(Finding.Kind.REPORTED_ENTRIES_MISSING, counts, LateEntries.Count::missing).stream(),
                        ofMonths(Finding.Kind.LATE_ENTRIES, counts, LateEntries.Count::unseen).stream())
                .toList();
    }

    private static Optional<Finding> ofMonths(
            Finding.Kind kind, List<LateEntries.Count> counts, ToLongFunction<LateEntries.Count> entries) {
        List<YearMonth> months = counts.stream()
                .filter(count -> entries.applyAsLong(count) > 0)
                .map(LateEntries.Count::month)
                .toList();
        return months.stream()
                .findFirst()
                .map(first -> Finding.of(
                        kind,
                        new Finding.Evidence.ClosedMonth(first),
                        counts.stream().mapToLong(entries).sum(),
                        Month.name(first),
                        months.size() - 1));
    }

    /** The findings about drift and cap counters as of now, and about all closed months. This reads every summary row of the period. */
    public Deep deep(DayRange period) {
        return withOthers(drift(new Drift(new OwnSummaries(database)), period));
    }

    /** The findings about drift alone, from one of {@link DriftRecord}'s comparisons. */
    public Deep drift(Drift comparison, DayRange period) {
        return new LedgerChecks(database).drift(comparison, period);
    }

    /** Adds the findings about the period's cap counters, and about all closed months. */
    public Deep withOthers(Deep drift) {
        List<Finding> others =
                inOrder(new LedgerChecks(database).counters(drift.drift().period()), closedMonths());
        return new Deep(inOrder(drift.findings(), others), drift.drift());
    }

    /** The finding about suspect charges, if any is open. */
    public List<Finding> charges(DayRange period) {
        List<Suspect> open = suspects.open(period);
        if (open.isEmpty()) {
            return List.of();
        }
        var days = new DayRange(
                Collections.min(open.stream().map(Suspect::firstDay).toList()),
                Collections.max(open.stream().map(Suspect::lastDay).toList()));
        return List.of(Finding.of(
                Finding.Kind.SUSPECT_CHARGES,
                new Finding.Evidence.Suspects(days),
                open.stream().mapToLong(Suspect::entries).sum(),
                open.stream().map(Suspect::accountId).distinct().count(),
                days.toString()));
    }

    /** One check of the whole database, for a worker. Empty if there is nothing to go by yet. */
    Optional<List<Finding>> run(HealthCheck check) {
        return switch (check) {
            case QUEUES -> queuesAsAWorker();
            case DRIFT -> recordedDrift();
            case CHARGES -> Optional.of(charges(DayRange.ALL_TIME));
            case COUNTERS -> Optional.of(new LedgerChecks(database).counters(DayRange.ALL_TIME));
            case MONTHS -> Optional.of(closedMonths());
        };
    }

    /** A worker that finds no worker has a late heartbeat, and so may the others. */
    private Optional<List<Finding>> queuesAsAWorker() {
        List<Finding> found = database.read(handle -> {
            // A connection that has gone silent must not end the watch.
            handle.getConnection().setNetworkTimeout(Runnable::run, (int) Timeouts.LONG.toMillis());
            return quick();
        });
        return found.stream().anyMatch(finding -> finding.kind() == Finding.Kind.NO_WORKER)
                ? Optional.empty()
                : Optional.of(found);
    }

    /** The record is whole only once every day has been compared. */
    private Optional<List<Finding>> recordedDrift() {
        var record = new DriftRecord(database);
        boolean whole = record.checkedAt(DayRange.ALL_TIME).isPresent()
                || database.read(RebuildSteps.daysWithData(DayRange.ALL_TIME.from(), DayRange.ALL_TIME.to()))
                        .isEmpty();
        return whole ? Optional.of(drift(record.asRecorded(), DayRange.ALL_TIME).findings()) : Optional.empty();
    }

    public List<Finding> all(DayRange period) {
        // First, because it brings the remembered sums up to date for the comparison too.
        List<Finding> charges = charges(period);
        return inOrder(quick(), inOrder(deep(period).findings(), charges));
    }

    /** Causes before their symptoms. */
    public static List<Finding> inOrder(List<Finding> some, List<Finding> more) {
        return Stream.concat(some.stream(), more.stream())
                .sorted(Comparator.comparing(Finding::kind))
                .toList();
    }
}
