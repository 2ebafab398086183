package dev.plumbline.app.health;

import dev.plumbline.app.drift.Drift;
import dev.plumbline.app.drift.DriftReport;
import dev.plumbline.app.drift.Outlook;
import dev.plumbline.app.drift.OwnSummaries;
import dev.plumbline.app.drift.SummaryCell;
import dev.plumbline.app.health.Finding.Evidence;
import dev.plumbline.db.Database;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Money;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jdbi.v3.core.Handle;

/** The checks that sum the ledger: drift, and the budget counters. */
record LedgerChecks(Database database) {

    private static final int COUNTERS_NAMED = 5;
    private static final Map<Outlook, Finding.Kind> KINDS = Map.of(
            Outlook.RETURNED, Finding.Kind.DRIFT_RETURNED,
            Outlook.NEXT_REBUILD, Finding.Kind.DRIFT_INSIDE_WINDOW,
            Outlook.OUTSIDE_WINDOW, Finding.Kind.DRIFT_OUTSIDE_WINDOW);

    private static final class Seen {
        final Set<String> accounts = new HashSet<>();
        final TreeSet<LocalDate> days = new TreeSet<>();
        long cells;

        void add(SummaryCell cell) {
            cells++;
            accounts.add(cell.account().id());
            days.add(cell.day());
        }
    }

    Health.Deep check(DayRange period) {
        var seen = new EnumMap<Outlook, Seen>(Outlook.class);
        DriftReport report = new Drift(new OwnSummaries(database))
                .scan(
                        period,
                        null,
                        cell -> seen.computeIfAbsent(cell.outlook(), outlook -> new Seen())
                                .add(cell));
        var findings = new ArrayList<Finding>();
        KINDS.forEach((outlook, kind) -> {
            Seen those = seen.get(outlook);
            if (those != null) {
                var days = new DayRange(those.days.first(), those.days.last());
                findings.add(Finding.of(
                        kind,
                        new Evidence.Differences(days, outlook),
                        those.cells,
                        those.accounts.size(),
                        those.days.size(),
                        days.toString()));
            }
        });
        return new Health.Deep(Health.inOrder(findings, counters(period)), report);
    }

    /** Entry and counter commit together, so in one snapshot they are equal whatever the load. */
    private List<Finding> counters(DayRange period) {
        Sql query = Sql.file(LedgerChecks.class, "wrong-counters")
                .with("from", period.from().withDayOfMonth(1))
                .with("to", YearMonth.from(period.to()).atEndOfMonth())
                .with("limit", COUNTERS_NAMED);
        return database.read(handle -> query.list(inPageOrder(handle), row -> {
            YearMonth month = YearMonth.from(row.day("month"));
            return Finding.of(
                    Finding.Kind.COUNTER_DIFFERS,
                    new Evidence.Counter(row.text("account_id"), month),
                    row.text("name"),
                    month.toString(),
                    new Money(row.decimal("spent"), row.text("currency")).exact(Locale.ENGLISH),
                    new Money(row.decimal("used"), row.text("currency")).exact(Locale.ENGLISH),
                    row.number("wrong"));
        }));
    }

    /** The index by day is in order of account, so following it would visit each page of a day many times. */
    private static Handle inPageOrder(Handle handle) {
        handle.execute("SET LOCAL enable_indexscan = off");
        return handle;
    }
}
