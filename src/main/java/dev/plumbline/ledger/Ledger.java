package dev.plumbline.ledger;

import dev.plumbline.db.Problem;
import dev.plumbline.internal.Row;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Optional;

/**
 * Writes to the ledger on the caller's own connection, inside whatever transaction is open there. The database adds
 * each entry's outbox message and moves the cap counter in the same statement. The rules are in the SQL functions that
 * services in other languages reach too.
 */
public final class Ledger {

    private Ledger() {}

    /** The stored account, to change and {@link #save}. */
    public static Optional<Account> account(Connection connection, String id) throws SQLException {
        try (var statement =
                connection.prepareStatement("SELECT *, id AS account_id FROM plumbline.account WHERE id = ?")) {
            statement.setString(1, id);
            try (var result = statement.executeQuery()) {
                return result.next() ? Optional.of(Account.read(Row.of(result))) : Optional.empty();
            }
        }
    }

    /**
     * Creates the account, or updates all but its currency, which never changes.
     *
     * @throws Problem if the stored account has a cap, email, tenant or internal mark that this one lacks
     */
    public static void save(Connection connection, Account account) throws SQLException {
        store(connection, account, false);
    }

    /** As {@link #save}, and removes what this account lacks. */
    public static void replace(Connection connection, Account account) throws SQLException {
        store(connection, account, true);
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
        try (var statement = connection.prepareStatement(
                "SELECT added, conflict FROM plumbline.add_entries(?::plumbline.new_entry[])")) {
            statement.setObject(1, EntryLiteral.arrayOf(entries), Types.OTHER);
            try (var result = statement.executeQuery()) {
                result.next();
                String conflict = result.getString("conflict");
                if (conflict != null) {
                    throw Problem.badInput(conflict);
                }
                return result.getInt("added");
            }
        }
    }

    private static void store(Connection connection, Account account, boolean mayRemove) throws SQLException {
        try (var statement = connection.prepareStatement("""
                SELECT kept_in, removed FROM plumbline.store_account(jsonb_build_object(
                    'id', ?::text, 'name', ?::text, 'email', ?::text, 'tenant', ?::text, 'currency', ?::text,
                    'monthly_cap', ?::numeric, 'internal', ?::boolean), ?)""")) {
            statement.setString(1, account.id());
            statement.setString(2, account.name());
            statement.setString(3, account.email());
            statement.setString(4, account.tenant());
            statement.setString(5, account.currency());
            statement.setBigDecimal(6, account.monthlyCap());
            statement.setBoolean(7, account.internal());
            statement.setBoolean(8, mayRemove);
            try (var result = statement.executeQuery()) {
                result.next();
                if (result.getString("kept_in") != null) {
                    throw Problem.badInput("Account " + account.id() + " exists in another currency.");
                }
                String removed = result.getString("removed");
                if (removed != null) {
                    throw Problem.badInput(
                            "Saving account " + account.id() + " would remove its " + removed
                                    + ". Change the account that Ledger.account returns, or call Ledger.replace to remove them.");
                }
            }
        }
    }
}
