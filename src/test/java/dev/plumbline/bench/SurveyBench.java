package dev.plumbline.bench;

import static dev.plumbline.testing.Fixtures.use;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.accounts.Disputes;
import dev.plumbline.app.accounts.EntryFilter;
import dev.plumbline.app.accounts.EntryOrder;
import dev.plumbline.app.accounts.OwnSource;
import dev.plumbline.app.audit.AuditLog;
import dev.plumbline.app.drift.DriftRecord;
import dev.plumbline.app.messages.Claim;
import dev.plumbline.app.messages.ClaimFilter;
import dev.plumbline.app.messages.Messages;
import dev.plumbline.app.requests.Corrections;
import dev.plumbline.app.requests.Requests;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.cli.Cli;
import dev.plumbline.db.Database;
import dev.plumbline.ledger.DayRange;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.YearMonth;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Every feature that reads, once on each of the three ledgers: as a command, and as the call that a screen makes. */
final class SurveyBench {

    private static final int PAGE = 200;
    private static final int AUDIT_ROWS = 500_000;

    /** A is an account, E one of its entries, DAYS the last 30 days, and MONTH the last whole month. */
    private static final Map<String, String> COMMANDS = new TreeMap<>(Map.ofEntries(
            entry("account", "account A DAYS"),
            entry("account_evidence", "account A DAYS --evidence FILE.xlsx"),
            entry("accounts_by_balance", "accounts list --sort balance --limit 20"),
            entry("accounts_search", "accounts list --search billing15000@"),
            entry("statement", "statement A DAYS"),
            entry("bill_change", "bill-change A DAYS"),
            entry("cut_off", "cut-off A --month MONTH"),
            entry("days", "days A --zone Asia/Tokyo DAYS"),
            entry("reverse", "reverse E --dry-run"),
            entry("credit", "credit A 1 --dry-run"),
            entry("reprice", "reprice --model swift-2 --currency USD YESTERDAY --set input_price=2 --dry-run"),
            entry("suspects", "suspects DAYS"),
            entry("incident", "incident DAYS"),
            entry("drift", "drift DAYS"),
            entry("drift_report", "drift DAYS --report FILE.xlsx"),
            entry("rebuild", "rebuild DAYS --dry-run"),
            entry("month_list", "month list"),
            entry("month_show", "month show MONTH"),
            entry("provider_bill", "provider-bill BILL.csv"),
            entry("queues", "queues"),
            entry("dead_letters", "dead-letters groups"),
            entry("health_quick", "health --quick"),
            entry("health", "health")));

    private final Bench bench;
    private final SkewedLedger ledger;
    private final Db db;

    private SurveyBench(Bench bench, SkewedLedger ledger) {
        this.bench = bench;
        this.ledger = ledger;
        this.db = ledger.db();
    }

    static void run(Bench bench) {
        List<String> chosen =
                List.of(System.getProperty("bench.ledgers", "small,large,wide").split(","));
        Map<String, Supplier<SkewedLedger>> ledgers =
                Map.of("small", bench::small, "large", bench::large, "wide", bench::wide);
        chosen.forEach(size -> new SurveyBench(bench, ledgers.get(size).get()).survey());
    }

    private void survey() {
        db.run("""
                INSERT INTO plumbline.audit_log (at, actor, action, subject, reason, effect)
                SELECT now() - n * interval '1 minute', 'agent-' || n %% 40, 'note', 'SUP-' || n, 'Benchmark', ''
                FROM generate_series((SELECT count(*) FROM plumbline.audit_log), %d) n;
                ANALYZE plumbline.audit_log""".formatted(AUDIT_ROWS));
        figure("check", ledger.check() * 1000);
        String[] busiest = db.value("SELECT account_id || ' ' || min(id) FROM plumbline.ledger_entry WHERE day = '"
                        + ledger.days().to() + "' GROUP BY account_id ORDER BY count(*) DESC, account_id LIMIT 1")
                .split(" ", -1);
        screens(busiest[0]);
        commands(busiest[0], busiest[1]);
    }

    /** In this process, so without a start of Java. A command that fails, with exit code 2, fails the benchmark. */
    private void commands(String account, String entry) {
        Cli cli = Cli.on(db.endpoint(), bench.folder().resolve("home"));
        DayRange window = ledger.window();
        Map<String, List<String>> words = Map.of(
                "A",
                List.of(account),
                "E",
                List.of(entry),
                "YESTERDAY",
                List.of("--from", window.to().toString(), "--to", window.to().toString()),
                "DAYS",
                List.of("--from", window.from().toString(), "--to", window.to().toString()),
                "MONTH",
                List.of(YearMonth.from(window.to().plusDays(1)).minusMonths(1).toString()),
                "BILL.csv",
                List.of(bill(window).toString()),
                "FILE.xlsx",
                List.of(bench.folder().resolve("export.xlsx").toString()));
        COMMANDS.forEach((name, command) -> {
            String[] arguments = Stream.of(command.split(" ", -1))
                    .flatMap(word -> words.getOrDefault(word, List.of(word)).stream())
                    .toArray(String[]::new);
            figure(
                    "command." + name,
                    1000
                            * Timing.seconds(() -> {
                                Cli.Result result = cli.run(arguments);
                                assertThat(result.code())
                                        .as("%s: %s", command, result.err())
                                        .isLessThan(2);
                            }));
        });
    }

    private Path bill(DayRange days) {
        try {
            return Files.writeString(
                    bench.folder().resolve("bill.csv"),
                    days.from()
                            .datesUntil(days.to().plusDays(1))
                            .map(day -> day + ",swift-2,1000,10,USD")
                            .collect(Collectors.joining("\n", "time,model,requests,amount,currency\n", "\n")));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private void screens(String account) {
        Database database = db.database();
        var source = new OwnSource(database);
        time(
                "search",
                () -> assertThat(source.matching("customer 15000").first(8)).isNotEmpty());
        for (String column : List.of("name", "balance", "month_usage")) {
            sorted("accounts", source.lines(""), column);
        }
        EntryFilter entries = EntryFilter.of(account, ledger.window());
        time(
                "entries",
                () -> assertThat(
                                source.entries(entries, EntryOrder.NEWEST_FIRST).first(PAGE))
                        .isNotEmpty());
        time("entry_totals", () -> assertThat(source.totals(entries).entries()).isPositive());
        var disputes = new Disputes(
                database, source, use(Requests.class, database).login(), Optional.of(use(Corrections.class, database)));
        time("verdict", () -> disputes.review(account, ledger.window()).verdict());
        time("wallet", () -> db.value("SELECT plumbline.wallet_of('" + account + "')"));
        for (String function : List.of("wallet", "budget")) {
            figure(
                    "sql." + function,
                    Timing.millis(5, () -> db.value("SELECT plumbline." + function + "('" + account + "')")));
        }
        Rows<Claim> claims = use(Messages.class, database).claims(ClaimFilter.ALL);
        for (String column : List.of("attempts", "deliveries", "openedAt")) {
            sorted("claims", claims, column);
        }
        AuditLog audit = use(AuditLog.class, database);
        time(
                "audit",
                () -> assertThat(audit.entries(AuditLog.Filter.ALL).first(PAGE)).hasSize(PAGE));
        time("audit_count", () -> assertThat(audit.count(AuditLog.Filter.ALL)).isGreaterThan(AUDIT_ROWS));
        time("audit_actors", () -> assertThat(audit.actors()).contains("agent-1"));
        for (String column : List.of("at", "actor", "action")) {
            sorted("audit", audit.entries(AuditLog.Filter.ALL), column);
        }
        time("recorded_drift", () -> new DriftRecord(database).asRecorded().scan(DayRange.ALL_TIME, null, cell -> {}));
    }

    private <T> void sorted(String table, Rows<T> rows, String column) {
        Rows<T> sorted = rows.orderedBy(column, Comparator.comparing(Object::toString), true)
                .orElseThrow();
        time(table + "_by_" + column, () -> sorted.first(PAGE));
    }

    private void time(String name, Runnable work) {
        figure("screen." + name, Timing.millis(1, work));
    }

    private void figure(String name, double millis) {
        bench.results().figure("survey." + ledger.size() + "." + name, millis, "ms");
    }
}
