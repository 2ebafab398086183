package dev.plumbline.app.messages;

import dev.plumbline.messaging.MessageKey;
import java.time.Instant;
import org.jdbi.v3.core.mapper.Nested;
import org.jspecify.annotations.Nullable;

/**
 * One message in one consumer group's inbox.
 *
 * @param topic of an envelope from an outside broker
 * @param attempts failed attempts since it was received or last requeued
 * @param deliveries hand-overs to a handler in the same time
 * @param cause of the latest failure
 * @param settledBy the number of the rebuild that added it to its summary, in place of the consumer
 */
public record Claim(
        String group,
        @Nested("key") MessageKey key,
        @Nullable String tenant,
        @Nullable String topic,
        State state,
        int attempts,
        int deliveries,
        Instant openedAt,
        @Nullable Instant dueAt,
        @Nullable Instant closedAt,
        @Nullable String cause,
        @Nullable Long settledBy) {

    public enum State {
        WAITING,
        RETRYING,
        DONE,
        DEAD,
        DISCARDED
    }

    /** All but the payload, which only some roles may read. */
    static final String COLUMNS = """
            i.consumer_group, i.consumer_group AS group, i.message_key, i.message_key AS key_value,
            i.tenant, i.topic, i.attempts, i.deliveries, i.opened_at, i.due_at, i.closed_at,
            i.cause, (SELECT number FROM plumbline.rebuild r WHERE r.id = i.settled_by) AS settled_by,
            CASE WHEN i.state <> 'pending' THEN i.state::text WHEN i.attempts > 0 THEN 'retrying' ELSE 'waiting' END AS state""";
}
