package dev.plumbline.testing;

import dev.plumbline.db.Database;
import dev.plumbline.ledger.Account;
import dev.plumbline.ledger.Entry;
import dev.plumbline.ledger.Kind;
import dev.plumbline.ledger.Ledger;
import dev.plumbline.ledger.Usage;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;

/** A few accounts and entries to write tests with. */
public final class Fixtures {

    public static final Account ACME = Account.of("acme", "Acme", "USD").withTenant("north");
    public static final Account BIRCH = Account.of("birch", "Birch", "EUR");
    public static final LocalDate DAY = LocalDate.of(2025, 3, 10);

    private Fixtures() {}

    /** A usage entry at noon, with no price snapshot. */
    public static Entry usage(String id, Account account, LocalDate day, String amount) {
        return new Entry(
                id,
                account.id(),
                Kind.USAGE,
                account.money(new BigDecimal(amount)),
                day.atTime(12, 0).toInstant(ZoneOffset.UTC),
                Usage.of("large", "chat", "prod"),
                null);
    }

    /** Saves the two accounts and appends the entries, in one transaction. */
    public static void append(Database database, Entry... entries) {
        database.execute(handle -> {
            Ledger.save(handle.getConnection(), ACME);
            Ledger.save(handle.getConnection(), BIRCH);
            Ledger.append(handle.getConnection(), List.of(entries));
        });
    }
}
