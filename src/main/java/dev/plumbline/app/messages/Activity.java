package dev.plumbline.app.messages;

import dev.plumbline.app.tables.Column;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Deliveries, failures and backlog over time. A null figure is unknown, because no worker was running.
 *
 * @param group null for all groups together, where a message counts once for each group that gets it
 * @param steps oldest first; the last is under way
 */
public record Activity(@Nullable String group, Period period, List<Step> steps) {

    public static final List<Column<Step>> STEPS = List.of(
            Column.time("start", "From (UTC)", Step::start),
            Column.count("delivered", "Delivered", Step::delivered),
            Column.count("failed", "Failed", Step::failed),
            Column.count("backlog", "Highest backlog", Step::backlog),
            Column.count("unknownMinutes", "Minutes with no worker", Step::unknownMinutes));

    public static final List<Column<Activity>> TOTALS = List.of(
            Column.text("group", "Consumer group", Activity::group),
            Column.count("delivered", "Delivered", Activity::delivered),
            Column.count("failed", "Failed", Activity::failed),
            Column.count("backlog", "Highest backlog", Activity::backlog),
            Column.count("unknownMinutes", "Minutes with no worker", Activity::unknownMinutes));

    /** How far back to look. */
    public enum Period {
        HOUR(Duration.ofMinutes(1), 60),
        DAY(Duration.ofMinutes(30), 48),
        WEEK(Duration.ofHours(3), 56);

        private final Duration step;
        private final int steps;

        Period(Duration step, int steps) {
            this.step = step;
            this.steps = steps;
        }

        public Duration step() {
            return step;
        }

        int steps() {
            return steps;
        }
    }

    /**
     * One bar of a chart.
     *
     * @param failed attempts that failed, and messages that became dead letters on arrival
     * @param backlog the most that were seen open or unrelayed
     * @param unknownMinutes those in which no worker looked at the queues
     */
    public record Step(
            Instant start,
            @Nullable Long delivered,
            @Nullable Long failed,
            @Nullable Long backlog,
            int unknownMinutes) {}

    public @Nullable Long delivered() {
        return known(Step::delivered).reduce(Long::sum).orElse(null);
    }

    public @Nullable Long failed() {
        return known(Step::failed).reduce(Long::sum).orElse(null);
    }

    public @Nullable Long backlog() {
        return known(Step::backlog).reduce(Long::max).orElse(null);
    }

    public int unknownMinutes() {
        return steps.stream().mapToInt(Step::unknownMinutes).sum();
    }

    /** Whether nothing at all is known of the period. */
    public boolean isUnknown() {
        return delivered() == null;
    }

    private Stream<Long> known(Function<Step, @Nullable Long> figure) {
        return steps.stream().map(figure).filter(Objects::nonNull);
    }
}
