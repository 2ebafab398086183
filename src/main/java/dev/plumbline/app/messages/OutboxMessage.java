package dev.plumbline.app.messages;

import dev.plumbline.messaging.MessageKey;
import java.time.Instant;
import org.jdbi.v3.core.mapper.Nested;
import org.jspecify.annotations.Nullable;

/**
 * A row of the outbox, without its payload.
 *
 * @param waiting whether it is known to wait for the relay. A third party's outbox may not tell
 */
public record OutboxMessage(
        @Nested("key") MessageKey key,
        String topic,
        @Nullable String tenant,
        Instant createdAt,
        @Nullable Instant relayedAt,
        boolean waiting) {}
