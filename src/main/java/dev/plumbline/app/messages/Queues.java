package dev.plumbline.app.messages;

import dev.plumbline.db.Problem;
import dev.plumbline.ledger.Summary;
import dev.plumbline.worker.Intake;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The outbox, every inbox and the workers, at one instant of the database's clock. */
public record Queues(
        Instant asOf,
        long unrelayed,
        @Nullable Instant oldestUnrelayed,
        List<Group> groups,
        List<Heartbeat> workers,
        List<Topic> topics) {

    /**
     * A consumer group's inbox. Done claims are not counted, since there are millions.
     *
     * @param served whether a live worker has its handler
     * @param unservedTopics those of its topics that no live worker takes for it
     * @param unrelayed its topics' messages that are still in the outbox
     * @param oldestOpen since when the oldest waiting or retrying message has been open
     * @param oldestDue since when a message has been due without being delivered
     */
    public record Group(
            String name,
            List<String> topics,
            boolean paused,
            boolean served,
            List<String> unservedTopics,
            long unrelayed,
            long waiting,
            long retrying,
            long dead,
            long discarded,
            @Nullable Instant oldestOpen,
            @Nullable Instant oldestDue) {

        public long open() {
            return waiting + retrying;
        }

        /** Every worker serves such a group, and it cannot be retired, unsubscribed or backfilled. */
        public boolean isBuiltIn() {
            return keepsASummary() || name.equals(Intake.GROUP);
        }

        public boolean keepsASummary() {
            return Summary.ofGroup(name).isPresent();
        }

        public boolean lacksAWorker() {
            return !served || !unservedTopics.isEmpty();
        }

        /** Whether all that is due will be delivered without anyone's help. */
        public boolean isDelivering() {
            return !paused && !lacksAWorker();
        }

        public State state() {
            if (!isDelivering()) {
                return paused ? State.PAUSED : State.NO_WORKER;
            }
            if (dead > 0) {
                return State.DEAD_LETTERS;
            }
            return open() + unrelayed > 0 ? State.BUSY : State.IDLE;
        }
    }

    /** What most needs saying of a queue. */
    public enum State {
        PAUSED,
        NO_WORKER,
        DEAD_LETTERS,
        BUSY,
        IDLE
    }

    /** Fails with the names to choose from, so that a mistyped group is not taken for an empty one. */
    public Group requireGroup(String name) {
        return group(name)
                .orElseThrow(() -> Problem.badInput(
                        "There is no consumer group " + name + ". Choose from " + String.join(", ", names()) + "."));
    }

    public List<String> names() {
        return groups.stream().map(Group::name).toList();
    }

    public Optional<Group> group(String name) {
        return groups.stream().filter(group -> group.name().equals(name)).findFirst();
    }

    /** A worker that has reported in the last day and has not said that it stopped, with the groups that it serves. */
    public record Heartbeat(String name, Instant startedAt, Instant seenAt, boolean live, List<String> groups) {}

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
