package dev.plumbline.internal;

import java.time.Duration;

/** Limits on a worker's statements. Past one, the worker gives up on the connection and takes another. */
public final class Timeouts {

    /** For statements that take milliseconds. */
    public static final Duration SHORT = Duration.ofSeconds(20);

    /** For a batch of pruning, and the first try of a scheduled rebuild's step. */
    public static final Duration LONG = Duration.ofMinutes(2);

    private Timeouts() {}
}
