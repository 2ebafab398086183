package dev.plumbline.app.demo;

import dev.plumbline.db.Database;
import dev.plumbline.internal.Sql;
import dev.plumbline.messaging.Batch;
import dev.plumbline.messaging.Envelope;
import dev.plumbline.messaging.Inbox;
import dev.plumbline.messaging.Subscriber;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;

/**
 * The faulty inbox, kept to stage the demo and to show that the tests can fail. It stores a claim with no tenant, and
 * then looks it up by tenant and key. The lookup never matches, so the claim is neither finished nor failed, and its
 * message is delivered again every 45 seconds, with no error anywhere.
 */
public final class TenantKeyedInbox implements Inbox {

    private static final String BY_TENANT =
            " WHERE tenant = :tenant AND message_key = ANY (:keys) AND consumer_group = :group";

    private final Database database;

    /** What the broker would hand over with each redelivery. */
    private final Map<String, String> tenants = new ConcurrentHashMap<>();

    public TenantKeyedInbox(Database database) {
        this.database = database;
    }

    @Override
    public Receipt accept(Connection connection, String group, Envelope envelope) throws SQLException {
        if (envelope.tenant() != null) {
            tenants.put(envelope.key().value(), envelope.tenant());
        }
        try (var statement = connection.prepareStatement("""
                INSERT INTO plumbline.inbox (consumer_group, message_key, topic, payload, sent_at) VALUES (?, ?, ?, ?, ?)
                ON CONFLICT DO NOTHING""")) {
            statement.setString(1, group);
            statement.setString(2, envelope.key().value());
            statement.setString(3, envelope.topic());
            statement.setString(4, envelope.payload());
            statement.setObject(5, envelope.sentAt().atOffset(ZoneOffset.UTC));
            return statement.executeUpdate() == 1 ? Receipt.ACCEPTED : Receipt.DUPLICATE;
        }
    }

    /** Takes in all that waits in the outbox, dropping the tenant as {@link #accept} does. */
    public void relay() {
        database.execute(
                handle -> Sql.of("""
                        WITH relayed AS (
                            UPDATE plumbline.outbox SET relayed_at = now() WHERE relayed_at IS NULL RETURNING *),
                        claimed AS (
                            INSERT INTO plumbline.inbox (consumer_group, message_key, event_day)
                            SELECT consumer_group, message_key, event_day FROM relayed JOIN plumbline.subscription USING (topic))
                        SELECT message_key, tenant FROM relayed WHERE tenant IS NOT NULL""").stream(handle, row -> tenants.put(row.text("message_key"), row.text("tenant"))));
    }

    @Override
    public int deliver(Subscriber subscriber) {
        return deliver(subscriber, key -> key);
    }

    /** The same, with all of a tenant's messages in one batch. */
    int deliverInBatches(Subscriber subscriber) {
        return deliver(subscriber, key -> tenants.getOrDefault(key, ""));
    }

    private int deliver(Subscriber subscriber, UnaryOperator<String> batchOf) {
        return database.write(handle -> {
            List<String> due = Sql.of("""
                            UPDATE plumbline.inbox SET deliveries = deliveries + 1, due_at = now() + interval '45 seconds'
                            WHERE consumer_group = :group AND state = 'pending' AND due_at <= now() RETURNING message_key""").with("group", subscriber.group()).texts(handle);
            due.stream()
                    .collect(Collectors.groupingBy(batchOf, LinkedHashMap::new, Collectors.toList()))
                    .values()
                    .forEach(keys -> handle(handle, subscriber, keys));
            return due.size();
        });
    }

    private void handle(Handle handle, Subscriber subscriber, List<String> due) {
        List<String> done = byTenant("SELECT message_key FROM plumbline.inbox", subscriber, due)
                .then("AND state = 'done'")
                .texts(handle);
        List<String> keys = due.stream().filter(key -> !done.contains(key)).toList();
        if (keys.isEmpty()) {
            return;
        }
        handle.savepoint("message");
        try {
            subscriber.handler().handle(handle.getConnection(), new Batch(subscriber.group(), keys));
            byTenant("UPDATE plumbline.inbox SET state = 'done', due_at = NULL, closed_at = now()", subscriber, keys)
                    .run(handle);
            handle.releaseSavepoint("message");
        } catch (Exception thrown) {
            handle.rollbackToSavepoint("message");
            byTenant("UPDATE plumbline.inbox SET attempts = attempts + 1, cause = :cause", subscriber, keys)
                    .with("cause", thrown.getClass().getSimpleName())
                    .run(handle);
        }
    }

    private Sql byTenant(String statement, Subscriber subscriber, List<String> keys) {
        return Sql.of(statement + BY_TENANT)
                .with("tenant", tenants.get(keys.get(0)))
                .with("keys", keys)
                .with("group", subscriber.group());
    }
}
