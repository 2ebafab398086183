package dev.plumbline.app.messages;

import dev.plumbline.app.accounts.OwnSource;
import dev.plumbline.app.audit.Login;
import dev.plumbline.app.audit.Permission;
import dev.plumbline.app.tables.Keyset;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.db.Database;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.Entry;
import dev.plumbline.messaging.MessageKey;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Plumbline's own outbox and inboxes, whose workers record their activity. */
public record OwnMessages(Database database, Login login) implements Messages {

    private static final Keyset.Key KEY = new Keyset.Key("message_key", "text");

    /** Nearly every claim was done at its first delivery. The indexes inbox_due and inbox_unusual hold the others. */
    private static final List<String> USUAL_OR_NOT = List.of(
            "NOT is_open AND attempts = 0 AND deliveries = 1",
            "NOT is_open AND (attempts <> 0 OR deliveries <> 1)",
            "is_open");

    private static final String OUTBOX =
            "SELECT message_key, message_key AS key_value, topic, tenant, created_at, relayed_at, relayed_at IS NULL AS waiting FROM plumbline.outbox";

    @Override
    public Parts parts() {
        return new Parts(true, true, true, true, true, true);
    }

    @Override
    public Queues queues() {
        return database.read(handle -> {
            List<Queues.Group> groups = Sql.file(OwnMessages.class, "groups").list(handle, Queues.Group.class);
            List<Queues.Heartbeat> workers = Sql.of("""
                    SELECT name, started_at, seen_at, id IN (SELECT id FROM plumbline.live_worker) AS live,
                           ARRAY(SELECT g.name FROM plumbline.consumer_group g WHERE g.name = ANY (groups) ORDER BY 1) AS groups
                    FROM plumbline.worker ORDER BY seen_at DESC""").list(handle, Queues.Heartbeat.class);
            List<Topic> topics =
                    Sql.of("SELECT * FROM plumbline.topic_state ORDER BY topic").list(handle, Topic.class);
            return Sql.of("SELECT now(), count(*), min(created_at) FROM plumbline.outbox WHERE relayed_at IS NULL")
                    .one(
                            handle,
                            row -> new Queues(
                                    row.instant("now"),
                                    row.number("count"),
                                    row.instantOrNull("min"),
                                    groups,
                                    workers,
                                    topics));
        });
    }

    /** Of one group or, with null, of all together. It reads no message, so it costs the same however many there are. */
    public Activity activity(@Nullable String group, Activity.Period period) {
        Sql query = Sql.file(OwnMessages.class, "activity")
                .with("group", group)
                .with("step", period.step())
                .with("steps", period.steps());
        return new Activity(group, period, database.read(handle -> query.list(handle, Activity.Step.class)));
    }

    /** Of each group that is not retired, at one instant. */
    public List<Activity> activityByGroup(Activity.Period period) {
        return database.inOneSnapshot(() ->
                queues().names().stream().map(group -> activity(group, period)).toList());
    }

    /** In the order of the claim key. */
    @Override
    public Rows<Claim> claims(ClaimFilter filter) {
        return new Keyset<>(
                        database,
                        filter.select(Claim.COLUMNS + ", i.state = 'pending' AS is_open"),
                        List.of(KEY, new Keyset.Key("consumer_group", "text")),
                        false,
                        Claim.class)
                .sortableInParts("attempts", "int", USUAL_OR_NOT)
                .sortableInParts("deliveries", "int", USUAL_OR_NOT)
                .sortable("openedAt", "opened_at", "timestamptz");
    }

    @Override
    public long count(ClaimFilter filter) {
        return database.read(
                filter.select("1").within("SELECT count(*) FROM (", "LIMIT " + COUNT_LIMIT + ") counted")::number);
    }

    @Override
    public Rows<OutboxMessage> outbox(boolean relayed) {
        return new Keyset<>(
                database,
                Sql.of(OUTBOX + " WHERE relayed_at IS " + (relayed ? "NOT NULL" : "NULL")),
                List.of(new Keyset.Key(relayed ? "relayed_at" : "created_at", "timestamptz"), KEY),
                relayed,
                OutboxMessage.class);
    }

    @Override
    public Optional<Trail> trail(MessageKey key) {
        return database.read(handle -> {
            Optional<OutboxMessage> outbox = Sql.of(OUTBOX + " WHERE message_key = :key")
                    .with("key", key.value())
                    .map(handle, OutboxMessage.class)
                    .findOne();
            List<Claim> claims = ClaimFilter.ALL
                    .select(Claim.COLUMNS)
                    .then("AND i.message_key = :key ORDER BY i.consumer_group")
                    .with("key", key.value())
                    .list(handle, Claim.class);
            String details =
                    login.may(Permission.READ_PAYLOADS) ? "error, stack_trace" : "NULL AS error, NULL AS stack_trace";
            List<Trail.Event> events = Sql.of(
                            "SELECT consumer_group AS group, at, kind, attempt, cause, actor, " + details)
                    .then(", (SELECT reason FROM plumbline.message_action a WHERE a.id = audit_id) AS reason")
                    .then("FROM plumbline.inbox_event WHERE message_key = :key ORDER BY id")
                    .with("key", key.value())
                    .list(handle, Trail.Event.class);
            return outbox.isEmpty() && claims.isEmpty()
                    ? Optional.empty()
                    : Optional.of(new Trail(key, outbox.orElse(null), claims, events, outbox.isEmpty()));
        });
    }

    @Override
    public Optional<Trail> trailOf(Entry entry) {
        return trail(entry.messageKey());
    }

    @Override
    public MessageDetail detail(MessageKey key, @Nullable String group) {
        return database.inOneSnapshot(() -> {
            Optional<Trail> trail = trail(key);
            String holder = Optional.ofNullable(group)
                    .or(() -> trail.flatMap(
                            found -> found.claims().stream().map(Claim::group).findFirst()))
                    .orElse("");
            Optional<String> denial = login.denial(Permission.READ_PAYLOADS);
            return new MessageDetail(
                    key,
                    trail,
                    denial.isEmpty() ? payload(holder, key) : Optional.empty(),
                    denial.isEmpty() ? original(holder, key) : Optional.empty(),
                    denial,
                    Entry.idIn(key).flatMap(new OwnSource(database)::entry),
                    denial.isPresent());
        });
    }

    private Optional<String> original(String group, MessageKey key) {
        Sql query = Sql.of("""
                SELECT coalesce(m.payload_before, '') FROM plumbline.inbox_event v JOIN plumbline.message_edit m USING (audit_id)
                WHERE v.message_key = :key AND v.consumer_group = :group ORDER BY v.id LIMIT 1""");
        return database.read(query.with("group", group).with("key", key.value())::texts).stream()
                .findFirst();
    }

    /** The body as the group gets it, if it has one. The database refuses this to a role that may not read payloads. */
    public Optional<String> payload(String group, MessageKey key) {
        Sql query = Sql.file(OwnMessages.class, "payload").with("group", group).with("key", key.value());
        return database.read(query::texts).stream()
                .limit(1)
                .filter(Objects::nonNull)
                .findFirst();
    }
}
