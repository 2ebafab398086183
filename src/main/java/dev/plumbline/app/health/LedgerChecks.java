package dev.plumbline.app.health;

import dev.plumbline.app.drift.Drift;
import dev.plumbline.app.drift.DriftReport;
import dev.plumbline.app.drift.Outlook;
import dev.plumbline.app.health.Finding.Evidence;
import dev.plumbline.db.Database;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Money;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The checks that rest on the ledger's sums: drift, the cap counters, and entries that were edited. */
record LedgerChecks(Database database) {

    private static final int COUNTERS_NAMED = 5;
    private static final Map<Outlook, Finding.Kind> KINDS = Map.of(
            Outlook.RETURNED, Finding.Kind.DRIFT_RETURNED,
            Outlook.NEXT_REBUILD, Finding.Kind.DRIFT_INSIDE_WINDOW,
            Outlook.OUTSIDE_WINDOW, Finding.Kind.DRIFT_OUTSIDE_WINDOW);

    Health.Deep drift(Drift comparison, DayRange period) {
        var seen = new EnumMap<Outlook, SeenCells>(Outlook.class);
        DriftReport report = comparison.scan(
                period,
                null,
                cell -> seen.computeIfAbsent(cell.outlook(), outlook -> new SeenCells())
                        .add(cell));
        var findings = new ArrayList<Finding>();
        KINDS.forEach((outlook, kind) -> {
            SeenCells those = seen.get(outlook);
            if (those != null) {
                DayRange days = those.span().orElseThrow();
                findings.add(Finding.of(
                        kind,
                        new Evidence.Differences(days, outlook),
                        those.cells(),
                        those.accounts(),
                        those.days(),
                        days.toString()));
            }
        });
        return new Health.Deep(Health.inOrder(findings, edits()), report);
    }

    private List<Finding> edits() {
        return database.read(handle -> Sql.of("""
                SELECT c.*, coalesce(a.name, account_id) AS name, coalesce(a.currency, 'XXX') AS currency, count(*) OVER () AS changes,
                       ((entries_before, amount_before) = (entries_after, amount_after))::int AS same_sums
                FROM plumbline.ledger_change c LEFT JOIN plumbline.account a ON a.id = account_id
                WHERE noticed_at > now() - interval '7 days' ORDER BY noticed_at DESC, account_id LIMIT 1""")
                .list(
                        handle,
                        row -> Finding.of(
                                Finding.Kind.LEDGER_CHANGED,
                                new Evidence.Counter(row.text("account_id"), YearMonth.from(row.day("day"))),
                                row.text("name"),
                                row.day("day").toString(),
                                row.number("entries_before"),
                                new Money(row.decimal("amount_before"), row.text("currency")).exact(Locale.ENGLISH),
                                row.number("entries_after"),
                                new Money(row.decimal("amount_after"), row.text("currency")).exact(Locale.ENGLISH),
                                row.number("same_sums"),
                                row.number("changes"))));
    }

    /** Entry and counter commit together, so in one snapshot they are equal whatever the load. */
    List<Finding> counters(DayRange period) {
        Sql query = Sql.file(LedgerChecks.class, "wrong-counters")
                .with("from", period.from().withDayOfMonth(1))
                .with("to", YearMonth.from(period.to()).atEndOfMonth())
                .with("limit", COUNTERS_NAMED);
        return database.read(handle -> query.list(handle, row -> {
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
}
