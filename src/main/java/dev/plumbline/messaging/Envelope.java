package dev.plumbline.messaging;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A message with its body.
 *
 * @param sentAt when it was first sent; a redelivery carries the same time
 */
public record Envelope(
        MessageKey key, String topic, @Nullable String tenant, String payload, Instant sentAt) {}
