package dev.plumbline.messaging;

import java.time.Duration;

/** How often a failing message is tried before it is dead. The delay doubles each time, up to the longest. */
public record Retries(int attempts, Duration firstDelay, Duration longestDelay) {

    public static final Retries DEFAULT = new Retries(8, Duration.ofSeconds(2), Duration.ofMinutes(5));

    public static Retries atOnce(int attempts) {
        return new Retries(attempts, Duration.ZERO, Duration.ZERO);
    }
}
