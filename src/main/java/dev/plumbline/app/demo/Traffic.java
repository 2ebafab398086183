package dev.plumbline.app.demo;

import dev.plumbline.ledger.Account;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Entry;
import dev.plumbline.ledger.Kind;
import dev.plumbline.ledger.Usage;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Makes plausible entries. The same seed gives the same amounts on any date and at any hour. */
final class Traffic {

    static final int DAYS = 60;

    record Model(String name, BigDecimal inputPrice, BigDecimal outputPrice) {

        Model(String name, String inputPrice, String outputPrice) {
            this(name, new BigDecimal(inputPrice), new BigDecimal(outputPrice));
        }

        Model times(long factor) {
            BigDecimal by = BigDecimal.valueOf(factor);
            return new Model(name, inputPrice.multiply(by), outputPrice.multiply(by));
        }

        Usage usage(String feature, String key, int inputTokens) {
            return Usage.of(name, feature, key).input(inputTokens, inputPrice).output(inputTokens / 10, outputPrice);
        }
    }

    static final Model LARGE = new Model("atlas-large", "3", "15");
    private static final Model SMALL = new Model("atlas-small", "0.25", "1.25");
    static final Model REASONING = new Model("atlas-reasoning", "10", "40");
    private static final List<Model> MODELS = List.of(LARGE, LARGE, LARGE, SMALL, SMALL, REASONING);
    private static final List<String> FEATURES = List.of("chat", "chat", "search", "summaries", "code-review");
    private static final List<String> KEYS = List.of("production", "production", "production", "staging", "ci");

    private final Random random;
    private final Instant now;

    Traffic(Random random, Instant now) {
        this.random = random;
        this.now = now;
    }

    LocalDate day(int daysAgo) {
        return DayRange.dayOf(now).minusDays(daysAgo);
    }

    /** Sixty days of calls, with a weekly rhythm, fewer the further down the account ranks. */
    List<Entry> history(Account account, int rank) {
        var entries = new ArrayList<Entry>();
        for (int daysAgo = DAYS - 1; daysAgo >= 0; daysAgo--) {
            double rate = 24 / Math.pow(rank + 1, 0.75) * (daysAgo % 7 == 3 || daysAgo % 7 == 4 ? 0.5 : 1.1);
            entries.addAll(calls(account, daysAgo, (int) (rate * random.nextDouble(0.7, 1.3) + random.nextDouble())));
        }
        return entries;
    }

    List<Entry> calls(Account account, int daysAgo, int count) {
        var calls = new ArrayList<Entry>();
        for (int i = 0; i < count; i++) {
            calls.add(call(account, daysAgo, any(MODELS), any(FEATURES), random.nextInt(20_000, 260_000)));
        }
        return calls;
    }

    /** Calls that cost this much together, to within a fraction of a cent. */
    List<Entry> spending(Account account, int daysAgo, double amount) {
        var calls = new ArrayList<Entry>();
        double left = amount;
        while (left > 4) {
            Entry call = call(account, daysAgo, any(MODELS), any(FEATURES), random.nextInt(20_000, 260_000));
            calls.add(call);
            left -= call.amount().amount().doubleValue();
        }
        calls.add(call(account, daysAgo, LARGE, "chat", (int) (left / 4.5 * 1e6)));
        return calls;
    }

    Entry batchJob(Account account, int daysAgo) {
        return call(account, daysAgo, REASONING, "batch", random.nextInt(1_900_000, 2_600_000));
    }

    Entry tinyCall(Account account, int daysAgo) {
        return call(account, daysAgo, SMALL, "search", 90);
    }

    Entry topUp(Account account, int daysAgo, long amount) {
        return movement(account, daysAgo, Kind.TOP_UP, -amount);
    }

    /** An entry that is no usage. A positive amount is charged to the customer. */
    Entry movement(Account account, int daysAgo, Kind kind, long amount) {
        return Entry.of(id("pay_"), account.id(), kind, account.money(BigDecimal.valueOf(amount)), time(daysAgo));
    }

    /** A client's retry that was billed under a new id. */
    Entry repeat(Entry call, Duration later) {
        return new Entry(
                id("call_"),
                call.accountId(),
                call.kind(),
                call.amount(),
                call.usedAt().plus(later),
                call.usage(),
                null);
    }

    /** A call charged at ten times its own price snapshot. */
    Entry mispriced(Account account, int daysAgo) {
        Entry call = call(account, daysAgo, SMALL, "chat", 400_000);
        var tenfold = account.money(call.amount().amount().movePointRight(1));
        return new Entry(call.id(), call.accountId(), call.kind(), tenfold, call.usedAt(), call.usage(), null);
    }

    private Entry call(Account account, int daysAgo, Model model, String feature, int inputTokens) {
        return call(account, daysAgo, model.usage(feature, any(KEYS), inputTokens));
    }

    Entry call(Account account, int daysAgo, Usage usage) {
        return Entry.call(id("call_"), account, time(daysAgo), usage);
    }

    Entry call(Account account, Instant time, Usage usage) {
        return Entry.call(id("call_"), account, time, usage);
    }

    /** Today's entries are spread over the part of it that has passed. */
    Instant time(int daysAgo) {
        Instant start = DayRange.of(day(daysAgo)).start();
        Duration span =
                daysAgo == 0 ? Duration.between(start, now) : Duration.ofDays(1).minusSeconds(1);
        return start.plusMillis((long) (random.nextDouble() * (double) span.toMillis()));
    }

    private String id(String prefix) {
        return prefix + random.nextInt(10) + Long.toString(random.nextLong(1L << 52, 1L << 56), 36);
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
