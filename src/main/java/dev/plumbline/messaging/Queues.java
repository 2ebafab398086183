package dev.plumbline.messaging;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The outbox, every inbox and the workers, at one instant of the database's clock. */
public record Queues(
        Instant asOf, long unrelayed, @Nullable Instant oldestUnrelayed, List<Group> groups, List<Heartbeat> workers) {

    /**
     * A consumer group's inbox. Done claims are not counted, since there are millions.
     *
     * @param oldestOpen since when the oldest waiting or retrying message has been open
     * @param oldestDue since when a message has been due without being delivered
     */
    public record Group(
            String name,
            List<String> topics,
            boolean paused,
            long waiting,
            long retrying,
            long dead,
            long discarded,
            @Nullable Instant oldestOpen,
            @Nullable Instant oldestDue) {

        public long open() {
            return waiting + retrying;
        }
    }

    /** A worker that has reported in the last day. */
    public record Heartbeat(String name, Instant startedAt, Instant seenAt, boolean live) {}

    /** Unrelayed messages and open claims. */
    public long backlog() {
        return unrelayed + groups.stream().mapToLong(Group::open).sum();
    }

    public Optional<Duration> oldestAge() {
        return Stream.concat(Stream.ofNullable(oldestUnrelayed), groups.stream().map(Group::oldestOpen))
                .filter(Objects::nonNull)
                .min(Instant::compareTo)
                .map(since -> Duration.between(since, asOf));
    }

    public long deadLetters() {
        return groups.stream().mapToLong(Group::dead).sum();
    }

    public long liveWorkers() {
        return workers.stream().filter(Heartbeat::live).count();
    }
}
