package dev.plumbline.app.accounts;

import dev.plumbline.internal.Sql;
import java.math.BigDecimal;
import org.jdbi.v3.core.Handle;

/**
 * An account's records that the ledger refused, and that nobody has billed or discarded yet. Of any time, since a
 * record's time may be what is wrong with it.
 *
 * @param amount of those that state one in the account's currency
 * @param withoutAmount the other calls
 * @param payments top-ups, credits and refunds, which are not among the calls
 */
public record UnbilledCalls(long calls, BigDecimal amount, long withoutAmount, long payments) {

    static UnbilledCalls of(Handle handle, String accountId) {
        return Sql.file(UnbilledCalls.class, "of-account")
                .with("account", accountId)
                .one(handle, UnbilledCalls.class);
    }
}
