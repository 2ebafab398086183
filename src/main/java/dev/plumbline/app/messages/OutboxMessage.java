package dev.plumbline.app.messages;

import dev.plumbline.internal.Row;
import dev.plumbline.messaging.MessageKey;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A row of the outbox, without its payload. */
public record OutboxMessage(
        MessageKey key,
        String topic,
        @Nullable String tenant,
        Instant createdAt,
        @Nullable Instant relayedAt) {

    static final String SELECT = "SELECT message_key, topic, tenant, created_at, relayed_at FROM plumbline.outbox";

    static OutboxMessage read(Row row) {
        return new OutboxMessage(
                new MessageKey(row.text("message_key")),
                row.text("topic"),
                row.textOrNull("tenant"),
                row.instant("created_at"),
                row.instantOrNull("relayed_at"));
    }
}
