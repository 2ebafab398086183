package dev.plumbline.messaging;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A message with its body.
 *
 * @param payload null only where an outside broker sent none
 * @param sentAt when it was first sent; a redelivery carries the same time
 */
public record Envelope(
        MessageKey key,
        String topic,
        @Nullable String tenant,
        @Nullable String payload,
        Instant sentAt) {}
