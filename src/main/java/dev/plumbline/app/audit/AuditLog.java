package dev.plumbline.app.audit;

import dev.plumbline.app.tables.Column;
import dev.plumbline.app.tables.Keyset;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.db.Database;
import dev.plumbline.db.Problem;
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

    /**
     * A message that an action was done to.
     *
     * @param state what has become of it since
     */
    public record Message(String group, String key, String state) {}

    /** The two payloads of an edit. The one before is null if the message had none. */
    public record Edit(@Nullable String before, String after) {}

    public static final Column<Message> MESSAGE_KEY = Column.text("key", "Message", Message::key);
    public static final Column<Message> MESSAGE_GROUP = Column.text("group", "Consumer group", Message::group);
    public static final Column<Message> MESSAGE_STATE = Column.text("state", "State now", Message::state);
    public static final List<Column<Message>> MESSAGE_COLUMNS = List.of(MESSAGE_KEY, MESSAGE_GROUP, MESSAGE_STATE);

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

    public AuditEntry entry(long id) {
        login.require(Permission.READ_AUDIT);
        return database.read(handle -> select("*", Filter.ALL)
                        .and("id = :id", "id", id)
                        .map(handle, AuditEntry.class)
                        .findOne())
                .orElseThrow(() -> Problem.badInput("The audit log has no action " + id + "."));
    }

    /** The messages that an action was done to, as long as they are kept. */
    public Rows<Message> messages(long id) {
        return new Keyset<>(
                database,
                Sql.of("""
                        SELECT message_key, consumer_group, message_key AS key, consumer_group AS group, i.state::text
                        FROM plumbline.inbox_event v JOIN plumbline.inbox i USING (consumer_group, message_key)
                        WHERE v.audit_id = :id
                        UNION ALL
                        SELECT DISTINCT m.key, m.group, m.key, m.group, 'outside'
                        FROM plumbline.outside_requeue, unnest(consumer_groups, message_keys) m ("group", key) WHERE audit_id = :id""").with("id", id),
                List.of(new Keyset.Key("message_key", "text"), new Keyset.Key("consumer_group", "text")),
                false,
                Message.class);
    }

    /** Why this login gets no payloads. */
    public Optional<String> payloadDenial() {
        return login.denial(Permission.READ_PAYLOADS);
    }

    /** Empty for any other action, and for a login that may not read payloads. */
    public Optional<Edit> edit(long id) {
        Sql query = Sql.of(
                        "SELECT payload_before AS before, payload_after AS after FROM plumbline.message_edit WHERE audit_id = :id")
                .with("id", id);
        return payloadDenial().isPresent()
                ? Optional.empty()
                : database.read(handle -> query.map(handle, Edit.class).findOne());
    }

    /** The accounts that an action touched. */
    public List<String> accounts(long id, int limit) {
        return database.read(
                Sql.of("SELECT account_id FROM plumbline.audit_account WHERE audit_id = :id ORDER BY 1 LIMIT :limit")
                        .with("id", id)
                        .with("limit", limit)::texts);
    }
}
