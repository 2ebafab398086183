package dev.plumbline.app.audit;

import dev.plumbline.app.tables.Column;
import dev.plumbline.app.tables.Keyset;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.db.Database;
import dev.plumbline.internal.Sql;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the action log. Only the schema's own functions write to it. */
public record AuditLog(Database database, Login login) implements UseCase {

    /**
     * Null matches everything.
     *
     * @param until the first instant that is left out
     */
    public record Filter(
            @Nullable String actor,
            AuditEntry.@Nullable Action action,
            @Nullable String accountId,
            @Nullable Instant from,
            @Nullable Instant until) {

        public static final Filter ALL = new Filter(null, null, null, null, null);
    }

    public static final Column<AuditEntry> AT = Column.time("at", "When (UTC)", AuditEntry::at);
    public static final Column<AuditEntry> ACTOR = Column.text("actor", "Who", AuditEntry::actor);
    public static final Column<AuditEntry> ACTION = Column.constant("action", "Action", AuditEntry::action);
    public static final Column<AuditEntry> SUBJECT = Column.text("subject", "Subject", AuditEntry::subject);
    public static final Column<AuditEntry> REASON = Column.text("reason", "Reason", AuditEntry::reason);
    public static final Column<AuditEntry> EFFECT = Column.text("effect", "Effect", AuditEntry::effect);
    public static final List<Column<AuditEntry>> COLUMNS =
            List.of(Column.count("id", "Id", AuditEntry::id), AT, ACTOR, ACTION, SUBJECT, REASON, EFFECT);

    public Optional<String> denial() {
        return login.denial(Permission.READ_AUDIT);
    }

    /** Newest first. */
    public Rows<AuditEntry> entries(Filter filter) {
        login.require(Permission.READ_AUDIT);
        return new Keyset<>(
                        database, select("*", filter), List.of(new Keyset.Key("id", "bigint")), true, AuditEntry.class)
                .sortable("at", "at", "timestamptz")
                .sortable("actor", "actor", "text")
                .sortable("action", "action", "text");
    }

    public long count(Filter filter) {
        return database.read(select("count(*)", filter)::number);
    }

    public List<String> actors() {
        return database.read(Sql.of("SELECT DISTINCT actor FROM plumbline.audit_log ORDER BY 1")::texts);
    }

    private static Sql select(String columns, Filter filter) {
        return Sql.of("SELECT " + columns + " FROM plumbline.audit_entry WHERE true")
                .and("actor = :actor", "actor", filter.actor())
                .and("action = :action", "action", filter.action())
                .and(
                        "id IN (SELECT audit_id FROM plumbline.audit_account WHERE account_id = :account)",
                        "account",
                        filter.accountId())
                .and("at >= :from", "from", filter.from())
                .and("at < :until", "until", filter.until());
    }

    /** The accounts that an action touched. */
    public List<String> accounts(long id, int limit) {
        return database.read(
                Sql.of("SELECT account_id FROM plumbline.audit_account WHERE audit_id = :id ORDER BY 1 LIMIT :limit")
                        .with("id", id)
                        .with("limit", limit)::texts);
    }
}
