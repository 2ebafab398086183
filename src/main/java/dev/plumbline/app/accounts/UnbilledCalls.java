package dev.plumbline.app.accounts;

import dev.plumbline.internal.Sql;
import java.math.BigDecimal;
import org.jdbi.v3.core.Handle;

/**
 * An account's records that the ledger refused, and that nobody has billed or discarded yet. Of any time, since a
 * record's time may be what is wrong with it.
 *
 * @param amount of those that state one in the account's currency
 * @param withoutAmount the others
 */
public record UnbilledCalls(long calls, BigDecimal amount, long withoutAmount) {

    static UnbilledCalls of(Handle handle, String accountId) {
        return Sql.of("""
                        SELECT count(*) AS calls, coalesce(sum(amount), 0) AS amount, count(*) - count(amount) AS without_amount
                        FROM (SELECT CASE WHEN u.currency = a.currency THEN u.amount END AS amount
                              FROM plumbline.unbilled_call u JOIN plumbline.account a ON a.id = u.account_id
                              WHERE a.id = :account) unbilled""").with("account", accountId).one(handle, UnbilledCalls.class);
    }
}
