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
        // With no account the function is not called, and its error does not end the caller's transaction.
        try (var statement = connection.prepareStatement(
                "SELECT b.cap, b.spent FROM plumbline.account a, plumbline.budget(a.id) b WHERE a.id = ?")) {
            statement.setString(1, accountId);
            try (var result = statement.executeQuery()) {
                if (!result.next()) {
                    throw Problem.badInput("There is no account " + accountId + ".");
                }
                return new Budget(result.getBigDecimal(1), result.getBigDecimal(2));
            }
        }
    }

    /** Whether this much more still fits under the cap. */
    public boolean allows(BigDecimal amount) {
        return cap == null || spent.add(amount).compareTo(cap) <= 0;
    }
}
