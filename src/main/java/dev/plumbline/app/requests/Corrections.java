package dev.plumbline.app.requests;

import dev.plumbline.app.audit.UseCase;
import dev.plumbline.db.Database;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.DayRange;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What has been done to an account's charges, for its verdict, its replies and its entries. */
public record Corrections(Database database) implements UseCase {

    /**
     * The requests of one kind and status, together.
     *
     * @param amount the change to the ledger, in which positive is charged to the customer
     */
    public record Total(Request.Kind kind, Request.Status status, long entries, BigDecimal amount) {}

    /** An entry that corrects another, with the request that appended it, if one did. */
    public record Correction(
            String id, BigDecimal amount, @Nullable Long requestId) {}

    /** Those, applied or pending, of the period's calls, and the credits of the period or of today. */
    public List<Total> within(String accountId, DayRange period) {
        return database.read(handle -> Sql.file(Corrections.class, "totals")
                .with("account", accountId)
                .with("start", period.start())
                .with("end", period.end())
                .list(handle, Total.class));
    }

    /** Oldest first. */
    public List<Correction> of(String entryId) {
        return database.read(handle -> Sql.of(
                        "SELECT id, amount, request_id FROM plumbline.ledger_entry WHERE corrects = :id ORDER BY recorded_at, id")
                .with("id", entryId)
                .list(handle, Correction.class));
    }
}
