package dev.plumbline.app.demo;

import dev.plumbline.app.accounts.Timeline;
import dev.plumbline.app.audit.Login;
import dev.plumbline.app.months.AccountCodes;
import dev.plumbline.app.months.Closings;
import dev.plumbline.app.requests.Request;
import dev.plumbline.app.requests.Requests;
import dev.plumbline.db.Database;
import dev.plumbline.db.Endpoint;
import dev.plumbline.internal.ScheduledRebuild;
import dev.plumbline.ledger.Account;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Entry;
import dev.plumbline.ledger.Ledger;
import dev.plumbline.ledger.Summary;
import dev.plumbline.worker.Worker;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Plays sixty days through the real ledger, relay, consumers and rebuild, and the incident through the faulty inbox. */
final class DemoHistory {

    private static final long SEED = 2_400;
    private static final String LATE_CALL = "call_late0batch";
    private static final Map<String, String> ACCOUNT_CODES = Map.of(
            "wallets",
            "2400",
            "usage",
            "4000",
            "top_up",
            "1100",
            "credit",
            "4900",
            "tax",
            "2200",
            "rounding",
            "6990",
            "internal.wallets",
            "1900",
            "internal.usage",
            "4990");
    private static final int INTERNAL_BAD_DAY = 9;
    private static final int NEGLIGIBLE_BAD_DAY = 6;

    private final Database database;
    private final Endpoint owner;
    private final DemoDatabase stage;
    private final TenantKeyedInbox faulty;
    private final Random random = new Random(SEED);
    private final List<Account> accounts = Customers.generate(random);
    private final Traffic traffic;
    private final TicketCustomers tickets;

    DemoHistory(Database database, Endpoint owner) {
        this.database = database;
        this.owner = owner;
        this.stage = new DemoDatabase(database);
        this.faulty = new TenantKeyedInbox(database);
        Instant now = database.now();
        this.traffic = new Traffic(random, now);
        this.tickets = new TicketCustomers(new Random(SEED + 1), now);
    }

    void play() {
        save(Stream.concat(accounts.stream(), Stream.of(Customers.WORST, Customers.INTERNAL))
                .toList());
        SampleConsumers.install(database);
        SampleConsumers.ALL.forEach(subscriber -> subscriber.subscribe(database));
        ordinaryDays();
        customersWithTickets();
        outages();
        scheduledRebuildsHideTheFault();
        // The incident keeps one core busy, touches only recent days and writes no audit row, so the close runs beside
        // it.
        CompletableFuture<Void> closed = CompletableFuture.runAsync(this::firstMonthIsClosed);
        theIncident();
        closed.join();
        aCallComesLate();
        aTicketComesIn();
        stage.backdate();
        stage.finish(traffic.day(0));
    }

    private void ordinaryDays() {
        var entries = new ArrayList<Entry>();
        for (int rank = 0; rank < accounts.size(); rank++) {
            List<Entry> history = traffic.history(accounts.get(rank), rank);
            entries.addAll(history);
            entries.add(traffic.topUp(accounts.get(rank), Traffic.DAYS - 1, Math.round(cost(history) / 50 + 3) * 50));
        }
        entries.addAll(traffic.history(Customers.INTERNAL, 3));
        entries.add(traffic.topUp(Customers.WORST, 13, 250));
        for (int daysAgo : List.of(12, 11, 8, 5, 2)) {
            entries.addAll(traffic.spending(Customers.WORST, daysAgo, 0.4));
        }
        // Two accounts whose charges really are wrong, so that support sees that verdict too.
        Entry retried = traffic.calls(accounts.get(20), 4, 1).get(0);
        entries.addAll(List.of(
                retried, traffic.repeat(retried, Duration.ofMillis(320)), traffic.mispriced(accounts.get(21), 3)));
        append(entries);
        stage.analyze();
        deliverAll();
    }

    private void customersWithTickets() {
        save(TicketCustomers.ALL);
        append(tickets.entries());
        deliverAll();
    }

    /** The month of the first day is over on any date, and ends before every incident. */
    private void firstMonthIsClosed() {

        try (Database finance = Database.open(Demo.Role.FINANCE.login(stage, owner), Database.Use.COMMAND);
                Database admin = Database.open(Demo.Role.ADMIN.login(stage, owner), Database.Use.COMMAND)) {
            Login farid = Login.of(finance);
            var codes = new AccountCodes(finance, farid);
            codes.set(codes.preview(ACCOUNT_CODES), "Our chart of accounts");
            var closings = new Closings(finance, farid);
            Request request = closings.submit(closings.preview(YearMonth.from(firstDay()), share -> {}), "Month end");
            new Requests(admin, Login.of(admin)).approve(request.id(), "Agrees with the bank");
        }
    }

    private void aCallComesLate() {
        append(List.of(Entry.call(
                LATE_CALL,
                accounts.get(50),
                DayRange.of(firstDay()).start().plus(Duration.ofHours(14)),
                Traffic.REASONING.usage("batch", "production", 900_000))));
        deliverAll();
    }

    private LocalDate firstDay() {
        return traffic.day(Traffic.DAYS - 1);
    }

    /** Causes of dead letters that have since been mended. Accounts with no email address have not been. */
    private void outages() {
        SampleConsumers.setWorking(database, false);
        stage.limitDailyTotals(true);
        var entries = new ArrayList<Entry>();
        for (int rank = 30; rank < 78; rank++) {
            entries.add(traffic.topUp(accounts.get(rank), 2, 50L * (1 + rank % 4)));
        }
        for (int rank : List.of(14, 17, 25)) {
            entries.add(traffic.batchJob(accounts.get(rank), NEGLIGIBLE_BAD_DAY));
        }
        append(entries);
        deliverAll();
        stage.limitDailyTotals(false);
        SampleConsumers.setWorking(database, true);
    }

    private void scheduledRebuildsHideTheFault() {
        for (int hour = 0; hour < 3; hour++) {
            var entries = new ArrayList<Entry>();
            for (int rank = 0; rank < 4; rank++) {
                entries.addAll(traffic.calls(accounts.get(rank), 0, 1));
            }
            append(entries);
            faulty.relay();
            deliverFaultily(entries);
            stage.nextScheduledRebuildIn(Duration.ZERO);
            ScheduledRebuild.runIfDue(database);
        }
    }

    /** Each message is applied once by the faulty consumer, some of them again, and once more after the fix. */
    private void theIncident() {
        var entries = new ArrayList<Entry>();
        var again = new ArrayList<Entry>();
        for (int daysAgo = 0; daysAgo < 2; daysAgo++) {
            List<Entry> goLive = traffic.spending(Customers.WORST, daysAgo, daysAgo == 0 ? 24 : 32);
            List<Entry> repeated = traffic.spending(Customers.WORST, daysAgo, daysAgo == 0 ? 18.5 : 23.5);
            again.addAll(repeated);
            entries.addAll(goLive);
            entries.addAll(repeated);
            for (int rank = 0; rank < 12; rank++) {
                entries.addAll(traffic.calls(accounts.get(rank), daysAgo, 1 + (12 - rank) / 3));
            }
        }
        entries.addAll(traffic.calls(Customers.INTERNAL, INTERNAL_BAD_DAY, 9));
        List<Entry> stuck =
                List.of(traffic.tinyCall(accounts.get(40), NEGLIGIBLE_BAD_DAY), traffic.tinyCall(accounts.get(0), 0));
        entries.addAll(stuck);

        append(entries);
        faulty.relay();
        deliverFaultily(entries);
        deliverFaultily(again);
        for (int round = 0; round < 12; round++) {
            deliverFaultily(stuck);
        }
        deliverAll();
    }

    private void aTicketComesIn() {
        try (Database support = Database.open(Demo.Role.SUPPORT.login(stage, owner), Database.Use.COMMAND)) {
            new Timeline(support, Login.of(support))
                    .addNote(
                            Demo.WORST_ACCOUNT,
                            "SUP-4821",
                            "Went live yesterday. Says the usage page shows 240, but their own logs have 100.");
        }
    }

    private void save(List<Account> customers) {
        database.execute(handle -> {
            for (Account account : customers) {
                Ledger.save(handle.getConnection(), account);
            }
        });
    }

    private void append(List<Entry> entries) {
        database.execute(handle -> Ledger.append(handle.getConnection(), entries));
    }

    private void deliverFaultily(List<Entry> entries) {
        stage.comeRoundAgain(entries);
        Summary.OWN.forEach(summaryType -> faulty.deliverInBatches(summaryType.subscriber()));
    }

    private void deliverAll() {
        do {
            Worker.drain(database, SampleConsumers.ALL);
        } while (stage.skipWaits());
    }

    private static double cost(List<Entry> entries) {
        return entries.stream()
                .mapToDouble(entry -> entry.amount().amount().doubleValue())
                .sum();
    }
}
