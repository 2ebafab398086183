package dev.plumbline.app.demo;

import dev.plumbline.ledger.Account;
import dev.plumbline.ledger.Entry;
import dev.plumbline.ledger.Kind;
import dev.plumbline.ledger.Usage;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.IntFunction;

/** The demo's customers who each have one of the ordinary tickets, about something in the last thirty days. */
public final class TicketCustomers {

    /** A call of 15 USD, billed twice at one instant, six days ago. */
    public static final Account CHARGED_TWICE = customer("acct_tw1c3e", "Pinecrest Tutors", "us-east", "USD");

    /** Makes three calls a day. Five days ago one of them was billed again two seconds later. */
    public static final Account RETRIED = customer("acct_r3try2", "Quillon Notary", "us-east", "USD");

    /** Nine calls at ten times the price that others paid, from twelve to ten days ago. */
    public static final Account OVERPRICED = customer("acct_pr1c3a", "Saltmarsh Foods", "us-east", "USD");

    /** The same, on the same days. */
    public static final Account ALSO_OVERPRICED = customer("acct_pr1c3b", "Tinderbox Audio", "us-east", "USD");

    /** A new key, batch-new, ran on a dearer model from nine to three days ago. */
    public static final Account BILL_JUMPED = customer("acct_jmp7b4", "Windlass Freight", "us-east", "USD");

    /** A top-up of 100 EUR, tax of 19 and a credit of 5, on top of an earlier balance. */
    public static final Account BALANCE_DOUBTED = customer("acct_ba1nc5", "Lindenhof Verlag", "eu-west", "EUR");

    /** Calls on both sides of midnight in Tokyo, and of midnight UTC. */
    public static final Account IN_TOKYO = customer("acct_t0ky09", "Kitsune Translation", "ap-south", "JPY");

    /** A new customer who reached the cap within a day, in the current month. */
    public static final Account CAP_REACHED =
            customer("acct_cap20x", "Foxglove Clinic", "us-east", "USD").withMonthlyCap(BigDecimal.valueOf(20));

    static final List<Account> ALL = List.of(
            CHARGED_TWICE, RETRIED, OVERPRICED, ALSO_OVERPRICED, BILL_JUMPED, BALANCE_DOUBTED, IN_TOKYO, CAP_REACHED);

    private static final int RECENT_DAYS = 30;
    private static final int YEN_PER_DOLLAR = 150;

    private final Random random;
    private final Traffic traffic;
    private final List<Entry> entries = new ArrayList<>();

    TicketCustomers(Random random, Instant now) {
        this.random = random;
        this.traffic = new Traffic(random, now);
    }

    /** Call it once. */
    List<Entry> entries() {
        billedAgain(
                CHARGED_TWICE,
                6,
                Traffic.REASONING
                        .usage("summaries", "production", 1_100_000)
                        .output(100_000, Traffic.REASONING.outputPrice()),
                Duration.ZERO);
        billedAgain(RETRIED, 5, ordinary(Traffic.LARGE), Duration.ofSeconds(2));
        for (Account account : List.of(OVERPRICED, ALSO_OVERPRICED)) {
            steady(account, RECENT_DAYS, 150, daysAgo -> Traffic.LARGE.times(daysAgo >= 10 && daysAgo <= 12 ? 10 : 1));
        }
        billJumps();
        balanceMoves();
        callsAroundMidnight();
        capIsReached();
        return entries;
    }

    private void billedAgain(Account account, int daysAgo, Usage usage, Duration later) {
        steady(account, RECENT_DAYS, 150, any -> Traffic.LARGE);
        Entry call = traffic.call(account, at(daysAgo, "10:41:07Z"), usage);
        entries.addAll(List.of(call, traffic.repeat(call, later)));
    }

    private void billJumps() {
        steady(BILL_JUMPED, Traffic.DAYS, 250, any -> Traffic.LARGE);
        for (int daysAgo = 9; daysAgo >= 3; daysAgo--) {
            for (int call = 0; call < 4; call++) {
                entries.add(traffic.call(
                        BILL_JUMPED,
                        daysAgo,
                        Traffic.REASONING.usage("chat", "batch-new", random.nextInt(100_000, 200_000))));
            }
        }
    }

    private void balanceMoves() {
        steady(BALANCE_DOUBTED, Traffic.DAYS, 60, any -> Traffic.LARGE);
        Entry topUp = traffic.topUp(BALANCE_DOUBTED, 20, 100);
        entries.add(topUp);
        entries.add(Entry.of(
                topUp.id() + "-tax",
                topUp.accountId(),
                Kind.TAX,
                BALANCE_DOUBTED.money(BigDecimal.valueOf(19)),
                topUp.usedAt()));
        entries.add(traffic.movement(BALANCE_DOUBTED, 8, Kind.CREDIT, -5));
    }

    private void callsAroundMidnight() {
        entries.add(traffic.topUp(IN_TOKYO, RECENT_DAYS - 1, 20_000));
        for (int daysAgo = RECENT_DAYS - 2; daysAgo > 0; daysAgo--) {
            // Midnight in Tokyo is 15:00 UTC.
            for (String time : List.of("00:20Z", "14:40Z", "15:10Z", "23:35Z")) {
                entries.add(traffic.call(
                        IN_TOKYO,
                        at(daysAgo, time).plusSeconds(random.nextInt(600)),
                        ordinary(Traffic.LARGE.times(YEN_PER_DOLLAR))));
            }
        }
    }

    /** The call that reaches the cap is the last, as the cap check refuses any after it. */
    private void capIsReached() {
        int daysAgo = Math.min(2, traffic.day(0).getDayOfMonth() - 1);
        var calls = new ArrayList<Usage>();
        BigDecimal left = Objects.requireNonNull(CAP_REACHED.monthlyCap());
        while (left.signum() > 0) {
            Usage usage = ordinary(Traffic.REASONING);
            calls.add(usage);
            left = left.subtract(usage.cost().orElseThrow());
        }
        List<Instant> times =
                calls.stream().map(any -> traffic.time(daysAgo)).sorted().toList();
        entries.add(traffic.topUp(CAP_REACHED, daysAgo + 1, 100));
        for (int i = 0; i < calls.size(); i++) {
            entries.add(traffic.call(CAP_REACHED, times.get(i), calls.get(i)));
        }
    }

    /** A top-up, and then three calls a day until yesterday. */
    private void steady(Account account, int days, long topUp, IntFunction<Traffic.Model> modelOfDay) {
        entries.add(traffic.topUp(account, days - 1, topUp));
        for (int daysAgo = days - 2; daysAgo > 0; daysAgo--) {
            for (int call = 0; call < 3; call++) {
                entries.add(traffic.call(account, daysAgo, ordinary(modelOfDay.apply(daysAgo))));
            }
        }
    }

    private Usage ordinary(Traffic.Model model) {
        return model.usage(random.nextInt(3) == 0 ? "search" : "chat", "production", random.nextInt(40_000, 140_000));
    }

    private Instant at(int daysAgo, String time) {
        return traffic.day(daysAgo).atTime(OffsetTime.parse(time)).toInstant();
    }

    private static Account customer(String id, String name, String tenant, String currency) {
        return Account.of(id, name, currency).withEmail(Customers.emailOf(name)).withTenant(tenant);
    }
}
