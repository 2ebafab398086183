package dev.plumbline.app.health;


import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** The checks that a worker repeats for the webhook and the metrics, each at its own pace. */
public enum Check {
    QUEUES(Duration.ofSeconds(2), Duration.ofMinutes(1)),
    /** Reads the recorded comparison, and compares nothing. */
    DRIFT(Duration.ofSeconds(10), Duration.ofMinutes(10)),
    /** Before the counters, because it brings the remembered sums up to date for them too. */
    CHARGES(Duration.ofMinutes(1), Duration.ofMinutes(30)),
    COUNTERS(Duration.ofMinutes(1), Duration.ofMinutes(30)),
    MONTHS(Duration.ofMinutes(1), Duration.ofMinutes(30));

    private static final int REST_PER_WORK = 50;

    private final Duration shortestRest;
    private final Duration longestRest;

    Check(Duration shortestRest, Duration longestRest) {
        this.shortestRest = shortestRest;
        this.longestRest = longestRest;
    }

    /** As the database and the metrics name it. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    Duration restAfter(Duration work) {
        return Collections.min(
                List.of(longestRest, Collections.max(List.of(shortestRest, work.multipliedBy(REST_PER_WORK)))));
    }

    Duration longestRest() {
        return longestRest;
    }
}
