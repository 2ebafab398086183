package dev.plumbline.app.drift;

import dev.plumbline.internal.Row;
import dev.plumbline.ledger.DayRange;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A rebuild that ran or is running.
 *
 * @param targeted whether it was limited to selected cells
 * @param messagesSettled open or dead messages that it counted in their consumers' place
 * @param cellsChanged all cells that it wrote to, as its preview and its history list them
 * @param cellsCorrected those that held an unexplained difference
 */
public record Rebuild(
        long id,
        String actor,
        String reason,
        boolean scheduled,
        DayRange period,
        @Nullable String accountId,
        boolean targeted,
        boolean removesUncovered,
        Status status,
        Instant startedAt,
        Instant lastStepAt,
        long messagesSettled,
        long cellsChanged,
        long cellsCorrected) {

    public enum Status {
        RUNNING,
        FINISHED,
        CANCELLED,
        FAILED,
        /** Its process died. The days that it reached are repaired. */
        INTERRUPTED
    }

    static final String SELECT = """
            SELECT r.*, CASE WHEN status = 'running' AND stepped_at < now() - interval '10 minutes'
                             THEN 'interrupted' ELSE status END AS seen_status
            FROM plumbline.rebuild r WHERE true""";

    static Rebuild read(Row row) {
        return new Rebuild(
                row.number("id"),
                row.text("actor"),
                row.text("reason"),
                row.flag("scheduled"),
                new DayRange(row.day("from_day"), row.day("to_day")),
                row.textOrNull("account_id"),
                row.flag("targeted"),
                row.flag("removes_uncovered"),
                row.constant("seen_status", Status.class),
                row.instant("started_at"),
                row.instant("stepped_at"),
                row.number("messages_settled"),
                row.number("cells_changed"),
                row.number("cells_corrected"));
    }
}
