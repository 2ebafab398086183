package dev.plumbline.app.messages;

import dev.plumbline.app.audit.AuditedAction;
import dev.plumbline.app.audit.Permission;
import dev.plumbline.app.tables.Keyset;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.db.Database;
import dev.plumbline.internal.Sql;
import dev.plumbline.messaging.MessageKey;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** What staff see of the outbox and the inboxes, and the pausing of a consumer group. */
public final class Messages {

    /** Counts stop here, so that they cost the same however many done claims there are. */
    public static final long COUNT_LIMIT = 100_000;

    private static final Keyset.Key KEY = new Keyset.Key("message_key", "text");

    private final Database database;

    public Messages(Database database) {
        this.database = database;
    }

    public Queues queues() {
        return database.read(handle -> {
            List<Queues.Group> groups = Sql.of("""
                    WITH unrelayed AS (SELECT topic, count(*) FROM plumbline.outbox WHERE relayed_at IS NULL GROUP BY 1)
                    SELECT g.name, g.paused, o.oldest_open, o.oldest_due,
                           (g.name, '') IN (SELECT * FROM plumbline.served) AS served,
                           ARRAY(SELECT topic FROM plumbline.subscription s
                                 WHERE consumer_group = g.name AND (g.name, topic) NOT IN (SELECT * FROM plumbline.served)
                                 ORDER BY 1) AS unserved_topics,
                           (SELECT coalesce(sum(count), 0) FROM unrelayed JOIN plumbline.subscription USING (topic)
                            WHERE consumer_group = g.name) AS unrelayed,
                           ARRAY(SELECT topic FROM plumbline.subscription WHERE consumer_group = g.name ORDER BY 1) AS topics,
                           coalesce(o.waiting, 0) AS waiting, coalesce(o.retrying, 0) AS retrying,
                           coalesce(d.dead, 0) AS dead, coalesce(d.discarded, 0) AS discarded
                    FROM plumbline.consumer_group g
                    LEFT JOIN (SELECT consumer_group, count(*) FILTER (WHERE attempts = 0) AS waiting,
                                      count(*) FILTER (WHERE attempts > 0) AS retrying, min(opened_at) AS oldest_open,
                                      min(due_at) FILTER (WHERE due_at <= now()) AS oldest_due
                               FROM plumbline.inbox WHERE state = 'pending' GROUP BY 1) o ON o.consumer_group = g.name
                    LEFT JOIN (SELECT consumer_group, count(*) FILTER (WHERE state = 'dead') AS dead,
                                      count(*) FILTER (WHERE state = 'discarded') AS discarded
                               FROM plumbline.inbox WHERE state IN ('dead', 'discarded') GROUP BY 1) d
                        ON d.consumer_group = g.name
                    WHERE NOT g.retired ORDER BY g.name""")
                    .list(
                            handle,
                            row -> new Queues.Group(
                                    row.text("name"),
                                    row.texts("topics"),
                                    row.flag("paused"),
                                    row.flag("served"),
                                    row.texts("unserved_topics"),
                                    row.number("unrelayed"),
                                    row.number("waiting"),
                                    row.number("retrying"),
                                    row.number("dead"),
                                    row.number("discarded"),
                                    row.instantOrNull("oldest_open"),
                                    row.instantOrNull("oldest_due")));
            List<Queues.Heartbeat> workers = Sql.of("""
                    SELECT name, started_at, seen_at, id IN (SELECT id FROM plumbline.live_worker) AS live
                    FROM plumbline.worker ORDER BY seen_at DESC""")
                    .list(
                            handle,
                            row -> new Queues.Heartbeat(
                                    row.text("name"),
                                    row.instant("started_at"),
                                    row.instant("seen_at"),
                                    row.flag("live")));
            return Sql.of("SELECT now(), count(*), min(created_at) FROM plumbline.outbox WHERE relayed_at IS NULL")
                    .one(
                            handle,
                            row -> new Queues(
                                    row.instant("now"),
                                    row.number("count"),
                                    row.instantOrNull("min"),
                                    groups,
                                    workers));
        });
    }

    /** In the order of the claim key, which is the one order that an index gives at any size. */
    public Rows<Claim> claims(ClaimFilter filter) {
        return new Keyset<>(
                        database,
                        filter.select(Claim.COLUMNS),
                        List.of(new Keyset.Key("consumer_group", "text"), KEY),
                        false,
                        Claim::read)
                .sortable("attempts", "attempts", "int")
                .sortable("deliveries", "deliveries", "int")
                .sortable("opened_at", "opened_at", "timestamptz");
    }

    /** At most {@link #COUNT_LIMIT}. */
    public long count(ClaimFilter filter) {
        return database.read(
                filter.select("1").within("SELECT count(*) FROM (", "LIMIT " + COUNT_LIMIT + ") counted")::number);
    }

    /** Relayed messages, newest first, or those that wait for the relay, oldest first. */
    public Rows<OutboxMessage> outbox(boolean relayed) {
        return new Keyset<>(
                database,
                Sql.of(OutboxMessage.SELECT + " WHERE relayed_at IS " + (relayed ? "NOT NULL" : "NULL")),
                List.of(new Keyset.Key(relayed ? "relayed_at" : "created_at", "timestamptz"), KEY),
                relayed,
                OutboxMessage::read);
    }

    /** Empty if there is no such message, or it has been pruned. */
    public Optional<Trail> trail(MessageKey key) {
        return database.read(handle -> {
            Optional<OutboxMessage> outbox = Sql.of(OutboxMessage.SELECT + " WHERE message_key = :key")
                    .with("key", key.value())
                    .map(handle, OutboxMessage::read)
                    .findOne();
            List<Claim> claims = ClaimFilter.ALL
                    .select(Claim.COLUMNS)
                    .then("AND i.consumer_group = ANY (ARRAY(SELECT name FROM plumbline.consumer_group))")
                    .then("AND i.message_key = :key ORDER BY i.consumer_group")
                    .with("key", key.value())
                    .list(handle, Claim::read);
            String details = Permission.READ_PAYLOADS.isHeld(handle)
                    ? "error, stack_trace"
                    : "NULL AS error, NULL AS stack_trace";
            List<Trail.Event> events = Sql.of("SELECT consumer_group, at, kind, attempt, cause, actor, " + details)
                    .then("FROM plumbline.inbox_event WHERE message_key = :key ORDER BY id")
                    .with("key", key.value())
                    .list(
                            handle,
                            row -> new Trail.Event(
                                    row.text("consumer_group"),
                                    row.instant("at"),
                                    row.constant("kind", Trail.Event.Kind.class),
                                    row.numberOrNull("attempt"),
                                    row.textOrNull("cause"),
                                    row.textOrNull("error"),
                                    row.textOrNull("stack_trace"),
                                    row.textOrNull("actor")));
            return outbox.isEmpty() && claims.isEmpty()
                    ? Optional.empty()
                    : Optional.of(new Trail(key, outbox.orElse(null), claims, events));
        });
    }

    /** The body as the group gets it, if it has one. The database refuses this to a role that may not read payloads. */
    public Optional<String> payload(String group, MessageKey key) {
        return database.read(Sql.of("""
                        SELECT payload FROM plumbline.inbox
                        WHERE consumer_group = :group AND message_key = :key AND sent_at IS NOT NULL
                        UNION ALL SELECT payload FROM plumbline.outbox WHERE message_key = :key""").with("group", group).with("key", key.value())::texts).stream()
                .limit(1)
                .filter(Objects::nonNull)
                .findFirst();
    }

    public Retention retention() {
        return database.read(handle -> Sql.of("""
                        SELECT (extract(epoch FROM keep_for) * 1000)::bigint AS millis, plumbline.interval_in_words(keep_for) AS words
                        FROM plumbline.retention""")
                .one(handle, row -> new Retention(Duration.ofMillis(row.number("millis")), row.text("words"))));
    }

    public GroupChanges changes() {
        return new GroupChanges(database, this);
    }

    /** Pauses or resumes a group, and audits it. Its messages wait meanwhile; a batch under way finishes. */
    public void setPaused(String group, boolean paused, String reason) {
        AuditedAction.run(
                database,
                Sql.of("SELECT plumbline.pause_group(:group, :paused, :reason)")
                        .with("group", group)
                        .with("paused", paused)
                        .with("reason", reason)::number);
    }
}
