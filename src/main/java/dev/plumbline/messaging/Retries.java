package dev.plumbline.messaging;

import java.time.Duration;

/** How often a failing message is tried before it becomes a dead letter. The delay doubles each time, up to the longest. */
public record Retries(int attempts, Duration firstDelay, Duration longestDelay) {

    /** Eight attempts, with delays from 2 seconds up to 5 minutes. */
    public static final Retries DEFAULT = new Retries(8, Duration.ofSeconds(2), Duration.ofMinutes(5));
}
