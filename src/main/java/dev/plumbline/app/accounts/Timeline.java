package dev.plumbline.app.accounts;

import dev.plumbline.app.audit.AuditEntry;
import dev.plumbline.app.audit.AuditedAction;
import dev.plumbline.app.tables.Keyset;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.db.Database;
import dev.plumbline.internal.Row;
import dev.plumbline.internal.Sql;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An account's notes, rebuilds, requeues and other actions, in one sequence. */
public final class Timeline {

    /**
     * One thing that was done.
     *
     * @param id for a rebuild, the rebuild's id
     * @param ticket a note's reference; empty for anything else
     * @param text the note, or the reason given
     * @param items how many of this account's messages or differences it took
     * @param shownBefore what the days that a rebuild changed showed together before it; null if it changed none
     */
    public record Event(
            long id,
            Instant at,
            String actor,
            AuditEntry.Action action,
            String ticket,
            String text,
            long items,
            @Nullable BigDecimal shownBefore,
            @Nullable BigDecimal shownAfter) {}

    private final Database database;

    public Timeline(Database database) {
        this.database = database;
    }

    /** Newest first. */
    public Rows<Event> of(String accountId) {
        Sql query = Sql.of("""
                        SELECT a.*, c.before, c.after FROM plumbline.account_activity a, LATERAL (
                            SELECT sum(amount_before) AS before, sum(amount_after) AS after FROM plumbline.rebuild_cell
                            WHERE rebuild_id = a.id AND account_id = a.account_id AND projection = 'account') c
                        WHERE a.account_id = :account""").with("account", accountId);
        return new Keyset<>(database, query, List.of(new Keyset.Key("id", "bigint")), true, Timeline::read);
    }

    public void addNote(String accountId, String ticket, String text) {
        AuditedAction.run(
                database,
                Sql.of("SELECT plumbline.add_note(:account, :ticket, :text)")
                        .with("account", accountId)
                        .with("ticket", ticket)
                        .with("text", text)::number);
    }

    private static Event read(Row row) {
        AuditEntry.Action action = row.constant("action", AuditEntry.Action.class);
        return new Event(
                row.number("id"),
                row.instant("at"),
                row.text("actor"),
                action,
                action == AuditEntry.Action.NOTE ? row.text("subject") : "",
                row.text("reason"),
                row.number("items"),
                row.decimalOrNull("before"),
                row.decimalOrNull("after"));
    }
}
