package dev.plumbline.app.messages;

import dev.plumbline.internal.Row;
import dev.plumbline.messaging.MessageKey;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One message in one consumer group's inbox.
 *
 * @param attempts failures held against it since it was received or last requeued
 * @param deliveries hand-overs to a handler in the same time
 * @param cause of the latest failure
 * @param settledBy the rebuild that counted it in the consumer's place
 */
public record Claim(
        String group,
        MessageKey key,
        @Nullable String tenant,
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
            i.consumer_group, i.message_key, i.tenant, i.attempts, i.deliveries, i.opened_at, i.due_at, i.closed_at,
            i.cause, i.settled_by,
            CASE WHEN i.state <> 'pending' THEN i.state::text WHEN i.attempts > 0 THEN 'retrying' ELSE 'waiting' END AS state""";

    static Claim read(Row row) {
        return new Claim(
                row.text("consumer_group"),
                new MessageKey(row.text("message_key")),
                row.textOrNull("tenant"),
                row.constant("state", State.class),
                row.integer("attempts"),
                row.integer("deliveries"),
                row.instant("opened_at"),
                row.instantOrNull("due_at"),
                row.instantOrNull("closed_at"),
                row.textOrNull("cause"),
                row.numberOrNull("settled_by"));
    }
}
