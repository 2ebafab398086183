package dev.plumbline.ledger;

import dev.plumbline.db.Problem;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * An account's monthly cap, and its cap counter. No summary has a part in either.
 *
 * @param cap null for none
 * @param spent the sum of the month's usage entries
 */
public record Budget(@Nullable BigDecimal cap, BigDecimal spent) {

    /**
     * The budget of the current UTC month, by the database's clock. It reserves nothing: calls that are checked at the
     * same moment can together pass the cap by their own cost.
     */
    public static Budget of(Connection connection, String accountId) throws SQLException {
        try (var statement = connection.prepareStatement("""
                SELECT a.monthly_cap, coalesce(c.spent, 0)
                FROM plumbline.account a LEFT JOIN plumbline.budget_counter c
                    ON c.account_id = a.id AND c.month = plumbline.month_of((now() AT TIME ZONE 'UTC')::date)
                WHERE a.id = ?""")) {
            statement.setString(1, accountId);
            try (var result = statement.executeQuery()) {
                if (!result.next()) {
                    throw Problem.badInput("There is no account " + accountId + ".");
                }
                return new Budget(Money.finiteOrNull(result.getString(1)), result.getBigDecimal(2));
            }
        }
    }

    /** Whether this much more still fits under the cap. */
    public boolean allows(BigDecimal amount) {
        return cap == null || spent.add(amount).compareTo(cap) <= 0;
    }
}
