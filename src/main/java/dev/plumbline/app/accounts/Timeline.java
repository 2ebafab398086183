package dev.plumbline.app.accounts;

import dev.plumbline.app.audit.AuditEntry;
import dev.plumbline.app.audit.AuditedAction;
import dev.plumbline.app.audit.Login;
import dev.plumbline.app.audit.Permission;
import dev.plumbline.app.audit.UseCase;
import dev.plumbline.app.tables.Column;
import dev.plumbline.app.tables.Keyset;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.db.Database;
import dev.plumbline.internal.Sql;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An account's notes, rebuilds, requeues and other actions, in one sequence. */
public record Timeline(Database database, Login login) implements UseCase {

    /**
     * One thing that was done.
     *
     * @param id for a rebuild, the rebuild's id
     * @param subject the ticket of a note or case, or a request in words; empty for anything else
     * @param text the note, or the reason given
     * @param items how many of this account's messages or differences it took
     * @param shownBefore what the days that a rebuild changed showed together before it; null if it changed none
     */
    public record Event(
            long id,
            Instant at,
            String actor,
            AuditEntry.Action action,
            String subject,
            String text,
            long items,
            @Nullable BigDecimal shownBefore,
            @Nullable BigDecimal shownAfter) {}

    public static final Column<Event> AT = Column.time("at", "When (UTC)", Event::at);
    public static final Column<Event> ACTOR = Column.text("actor", "By", Event::actor);
    public static final Column<Event> TEXT = Column.text("text", "Note or reason", Event::text);
    public static final List<Column<Event>> COLUMNS = List.of(
            AT,
            ACTOR,
            TEXT,
            Column.amount("shownBefore", "Shown before", Event::shownBefore),
            Column.amount("shownAfter", "Shown after", Event::shownAfter));

    /** Newest first. */
    public Rows<Event> of(String accountId) {
        Sql query = Sql.file(Timeline.class, "events").with("account", accountId);
        return new Keyset<>(database, query, List.of(new Keyset.Key("id", "bigint")), true, Event.class);
    }

    /** Why this login may not add a note. */
    public Optional<String> denial() {
        return login.denial(Permission.WRITE_NOTES);
    }

    public void addNote(String accountId, String ticket, String text) {
        login.require(Permission.WRITE_NOTES);
        AuditedAction.run(
                database,
                Sql.of("SELECT plumbline.add_note(:account, :ticket, :text)")
                        .with("account", accountId)
                        .with("ticket", ticket)
                        .with("text", text)::number);
    }
}
