package dev.plumbline.app.messages;

import dev.plumbline.messaging.MessageKey;
import java.time.Instant;
import org.jdbi.v3.core.mapper.Nested;
import org.jspecify.annotations.Nullable;

/** A row of the outbox, without its payload. */
public record OutboxMessage(
        @Nested("key") MessageKey key,
        String topic,
        @Nullable String tenant,
        Instant createdAt,
        @Nullable Instant relayedAt) {}
