package dev.plumbline.messaging;

import dev.plumbline.db.Problem;
import java.nio.charset.StandardCharsets;

/** Names a message across all tenants. With a consumer group, it is the whole identity of a claim. */
public record MessageKey(String value) {

    private static final int MAX_BYTES = 1_024;

    public MessageKey {
        if (value.isEmpty() || value.getBytes(StandardCharsets.UTF_8).length > MAX_BYTES) {
            throw Problem.badInput("A message key must have 1 to 1,024 bytes.");
        }
    }

    @Override
    public String toString() {
        return value;
    }
}
