package dev.plumbline.ledger;

import dev.plumbline.db.Problem;
import dev.plumbline.internal.Row;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads and writes accounts for {@link Ledger}. */
record StoredAccounts(Connection connection) {

    Optional<Account> find(String id) throws SQLException {
        return select(id, "");
    }

    void save(Account account, boolean mayClear) throws SQLException {
        // An unchanged account is not locked, so a service may save it before every call.
        if (write("""
                INSERT INTO plumbline.account (name, email, tenant, monthly_cap, internal, id, currency)
                VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO NOTHING""", account)
                || (!mayClear && find(account.id()).orElseThrow().equals(account))) {
            return;
        }
        Account stored = select(account.id(), " FOR NO KEY UPDATE").orElseThrow();
        if (!stored.currency().equals(account.currency())) {
            throw Problem.badInput("Account " + account.id() + " exists in another currency.");
        }
        List<String> cleared = cleared(stored, account);
        if (!mayClear && !cleared.isEmpty()) {
            throw Problem.badInput("Saving account " + account.id() + " would remove its " + String.join(", ", cleared)
                    + ". Change the account that Ledger.account returns, or call Ledger.replace to remove them.");
        }
        write("""
                UPDATE plumbline.account SET name = ?, email = ?, tenant = ?, monthly_cap = ?, internal = ?
                WHERE id = ? AND currency = ?""", account);
    }

    private static List<String> cleared(Account stored, Account given) {
        var cleared = new ArrayList<String>();
        if (stored.monthlyCap() != null && given.monthlyCap() == null) {
            cleared.add("monthly cap");
        }
        if (stored.email() != null && given.email() == null) {
            cleared.add("email");
        }
        if (stored.tenant() != null && given.tenant() == null) {
            cleared.add("tenant");
        }
        if (stored.internal() && !given.internal()) {
            cleared.add("internal mark");
        }
        return cleared;
    }

    private Optional<Account> select(String id, String lock) throws SQLException {
        try (var statement =
                connection.prepareStatement("SELECT *, id AS account_id FROM plumbline.account WHERE id = ?" + lock)) {
            statement.setString(1, id);
            try (var result = statement.executeQuery()) {
                return result.next() ? Optional.of(Account.read(Row.of(result))) : Optional.empty();
            }
        }
    }

    private boolean write(String sql, Account account) throws SQLException {
        try (var statement = connection.prepareStatement(sql)) {
            statement.setString(1, account.name());
            statement.setString(2, account.email());
            statement.setString(3, account.tenant());
            statement.setBigDecimal(4, account.monthlyCap());
            statement.setBoolean(5, account.internal());
            statement.setString(6, account.id());
            statement.setString(7, account.currency());
            return statement.executeUpdate() == 1;
        }
    }
}
