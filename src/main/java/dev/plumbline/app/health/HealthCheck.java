package dev.plumbline.app.health;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** The checks that a worker repeats for the webhook and the metrics, each at its own pace. */
public enum HealthCheck {
    /** Rests least, since a new dead letter should be posted within seconds. */
    QUEUES(10, Duration.ofSeconds(2), Duration.ofMinutes(1)),
    /** Reads the recorded comparison, and compares nothing. */
    DRIFT(50, Duration.ofSeconds(10), Duration.ofMinutes(10)),
    /** Before the counters, because it brings the remembered sums up to date for them too. */
    CHARGES(50, Duration.ofMinutes(1), Duration.ofMinutes(30)),
    COUNTERS(50, Duration.ofMinutes(1), Duration.ofMinutes(30)),
    MONTHS(50, Duration.ofMinutes(1), Duration.ofMinutes(30));

    private final int restPerWork;

    private final Duration shortestRest;
    private final Duration longestRest;

    HealthCheck(int restPerWork, Duration shortestRest, Duration longestRest) {
        this.restPerWork = restPerWork;
        this.shortestRest = shortestRest;
        this.longestRest = longestRest;
    }

    /** As the database and the metrics name it. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    Duration restAfter(Duration work) {
        return Collections.min(
                List.of(longestRest, Collections.max(List.of(shortestRest, work.multipliedBy(restPerWork)))));
    }

    Duration longestRest() {
        return longestRest;
    }
}
