package dev.plumbline.torture;

import dev.plumbline.ledger.Account;
import dev.plumbline.ledger.Entry;
import dev.plumbline.ledger.Kind;
import dev.plumbline.ledger.Quantity;
import dev.plumbline.ledger.TokenClass;
import dev.plumbline.ledger.Usage;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Makes entries from a seed. Few accounts and labels, so that everyone competes for the same cells. */
record Entries(Instant today) {

    static final List<Account> ACCOUNTS = IntStream.range(0, 40)
            .mapToObj(n -> Account.of("account-" + n, "Account " + n, n % 3 == 0 ? "EUR" : "USD")
                    .withTenant(n % 4 == 0 ? null : "tenant-" + n % 4))
            .toList();

    /** The account that gets the most calls. */
    static final Account HOT = ACCOUNTS.get(0);

    private static final List<String> LABELS = List.of("", "İı", "I,\"x\"");

    /** The last microsecond of a day and the first of the next are the places where a zone would show. */
    List<Instant> midnights() {
        return List.of(Instant.parse("2024-03-01T00:00:00Z"), Instant.parse("2025-01-01T00:00:00Z"), today);
    }

    Entry usage(String id, Random random) {
        return usage(id, ACCOUNTS.get(random.nextInt(1 + random.nextInt(ACCOUNTS.size()))), label(random), random);
    }

    Entry usage(String id, Account account, String model, Random random) {
        Instant midnight = midnights().get(random.nextInt(midnights().size()));
        long day = Duration.ofDays(1).toNanos();
        Instant time = midnight.plusNanos(random.nextBoolean() ? random.nextLong(-1, 1) : random.nextLong(-day, day));
        // One in ten is a correction, and the scales reach the thirtieth decimal place.
        var amount = BigDecimal.valueOf(random.nextLong(-100_000, 900_000), random.nextInt(2, 31));
        var usage = Usage.of(model, label(random), label(random))
                .with(Quantity.of(TokenClass.INPUT, random.nextInt(9_000), null))
                .with(Quantity.of(TokenClass.OUTPUT, random.nextInt(900), null));
        return new Entry(id, account.id(), Kind.USAGE, account.money(amount), time, usage, null);
    }

    Entry topUp(String id, Random random) {
        Account account = ACCOUNTS.get(random.nextInt(ACCOUNTS.size()));
        return Entry.of(
                id, account.id(), Kind.TOP_UP, account.money(BigDecimal.valueOf(-1 - random.nextInt(50))), today);
    }

    private static String label(Random random) {
        return LABELS.get(random.nextInt(LABELS.size()));
    }
}
