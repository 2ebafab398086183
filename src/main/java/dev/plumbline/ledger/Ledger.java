package dev.plumbline.ledger;

import dev.plumbline.db.Problem;
import dev.plumbline.db.Row;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Writes to the ledger on the caller's own connection, inside whatever transaction is open there. The database adds
 * each entry's outbox message and moves the budget counter in the same statement.
 */
public final class Ledger {

    private static final String COLUMNS = "id, account_id, kind, amount, currency, used_at, model, feature, api_key,"
            + " input_tokens, output_tokens, input_price, output_price, corrects";
    private static final String GIVEN = """
            unnest(?::text[], ?::text[], ?::plumbline.entry_kind[], ?::numeric[], ?::text[], ?::timestamptz[], ?::text[],
                   ?::text[], ?::text[], ?::bigint[], ?::bigint[], ?::numeric[], ?::numeric[], ?::text[])""";
    private static final List<Function<Entry, @Nullable Object>> VALUES = List.of(
            Entry::id,
            Entry::accountId,
            entry -> entry.kind().key(),
            entry -> entry.amount().amount(),
            entry -> entry.amount().currency(),
            Entry::usedAt,
            entry -> entry.usage().model(),
            entry -> entry.usage().feature(),
            entry -> entry.usage().apiKey(),
            entry -> entry.usage().tokens(TokenClass.INPUT),
            entry -> entry.usage().tokens(TokenClass.OUTPUT),
            entry -> entry.usage().price(TokenClass.INPUT),
            entry -> entry.usage().price(TokenClass.OUTPUT),
            Entry::corrects);

    private Ledger() {}

    /** Creates the account, or updates all but its currency, which never changes. */
    public static void save(Connection connection, Account account) throws SQLException {
        try (var statement = connection.prepareStatement("""
                INSERT INTO plumbline.account AS a (id, name, email, tenant, currency, monthly_cap, internal)
                VALUES (?, ?, ?, ?, ?, ?, ?)
                ON CONFLICT (id) DO UPDATE
                    SET name = excluded.name, email = excluded.email, tenant = excluded.tenant,
                        monthly_cap = excluded.monthly_cap, internal = excluded.internal
                    WHERE a.currency = excluded.currency""")) {
            statement.setString(1, account.id());
            statement.setString(2, account.name());
            statement.setString(3, account.email());
            statement.setString(4, account.tenant());
            statement.setString(5, account.currency());
            statement.setBigDecimal(6, account.monthlyCap());
            statement.setBoolean(7, account.internal());
            if (statement.executeUpdate() == 0) {
                throw Problem.badInput("Account " + account.id() + " exists in another currency.");
            }
        }
    }

    /**
     * Returns false if this very entry was already there.
     *
     * @throws Problem if its id belongs to an entry with other content
     */
    public static boolean append(Connection connection, Entry entry) throws SQLException {
        return append(connection, List.of(entry)) == 1;
    }

    /**
     * Appends in one statement, and returns how many entries were new.
     *
     * @throws Problem if an id belongs to an entry with other content; roll back to withdraw the others too
     */
    public static int append(Connection connection, List<Entry> entries) throws SQLException {
        int added;
        try (var statement = connection.prepareStatement("INSERT INTO plumbline.ledger_entry (" + COLUMNS
                + ") SELECT * FROM " + GIVEN + " ON CONFLICT (id) DO NOTHING")) {
            for (int i = 0; i < VALUES.size(); i++) {
                statement.setObject(i + 1, texts(entries, VALUES.get(i)));
            }
            added = statement.executeUpdate();
        }
        if (added < entries.size()) {
            requireSameContent(connection, entries);
        }
        return added;
    }

    private static void requireSameContent(Connection connection, List<Entry> entries) throws SQLException {
        try (var statement = connection.prepareStatement("""
                SELECT e.*, given.n FROM unnest(?::text[]) WITH ORDINALITY given (id, n)
                JOIN plumbline.ledger_entry e USING (id)""")) {
            statement.setObject(1, texts(entries, Entry::id));
            try (var result = statement.executeQuery()) {
                while (result.next()) {
                    Entry stored = Entry.read(Row.of(result));
                    if (!stored.equals(entries.get(result.getInt("n") - 1))) {
                        throw Problem.badInput("Entry " + stored.id() + " is already in the ledger with other content ("
                                + stored.amount() + " for " + stored.accountId() + " at " + stored.usedAt()
                                + "). Append a correction under a new id instead.");
                    }
                }
            }
        }
    }

    private static @Nullable String[] texts(List<Entry> entries, Function<Entry, @Nullable Object> value) {
        @Nullable String[] texts = new String[entries.size()];
        int i = 0;
        for (Entry entry : entries) {
            Object one = value.apply(entry);
            texts[i++] =
                    one instanceof BigDecimal decimal ? decimal.toPlainString() : one == null ? null : one.toString();
        }
        return texts;
    }
}
