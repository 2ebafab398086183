package dev.plumbline.kafka;

import dev.plumbline.db.Problem;
import dev.plumbline.internal.Cancellation;
import dev.plumbline.internal.Threads;
import java.time.Duration;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.RetriableException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads a topic into the database, and commits an offset only after the database has. Any number of readers share the
 * topic's partitions. Call either {@link #start} or {@link #drain}, once.
 */
public final class TopicReader implements AutoCloseable {

    /**
     * What became of the records. Those that are neither added nor refused were repeats.
     *
     * @param refused those that became dead letters
     */
    public record Counts(long read, long added, long refused) {

        public static final Counts NONE = new Counts(0, 0, 0);

        public Counts plus(Counts more) {
            return new Counts(read + more.read, added + more.added, refused + more.refused);
        }
    }

    private static final Logger LOG = LoggerFactory.getLogger(TopicReader.class);
    private static final Duration MEASURE_EVERY = Duration.ofSeconds(5);
    private static final Duration RETRY_AFTER = Duration.ofSeconds(1);
    private static final Duration LONGEST_STANDSTILL = Duration.ofMinutes(2);
    private static final Duration TIME_TO_STOP = Duration.ofSeconds(3);

    private final Clients clients;
    private final Executor writers;
    private final Source source;
    private final Destination destination;
    private final AtomicReference<Counts> counts = new AtomicReference<>(Counts.NONE);
    private final CountDownLatch stop = new CountDownLatch(1);
    private final Cancellation cutOff = new Cancellation();
    private @Nullable Membership membership;
    private @Nullable Thread thread;

    TopicReader(Clients clients, Executor writers, Source source, Destination destination) {
        this.clients = clients;
        this.writers = writers;
        this.source = source;
        this.destination = destination;
    }

    /**
     * Reads on a background thread until it is closed, and waits through any outage of Kafka or the database. Throws
     * {@link Problem} if Kafka refuses the properties or the login.
     */
    public TopicReader start() {
        clients.consumer(source).close();
        var positions = new Positions(clients, source);
        try {
            positions.describe();
        } catch (AuthenticationException | AuthorizationException refused) {
            positions.close();
            throw clients.explain(refused, source.topic());
        } catch (KafkaException away) {
            // The thread finds that too, logs it and waits.
        }
        LOG.info("Reading {} in Kafka's group {}", source.topic(), source.groupId());
        thread = Threads.daemons("kafka-" + source.topic())
                .newThread(() -> cutOff.run(() -> {
                    try (positions) {
                        readUntilStopped(positions);
                    } finally {
                        leave();
                    }
                    return true;
                }));
        thread.start();
        return this;
    }

    /**
     * Reads until this reader and the others have reached the topic's present end. Throws {@link Problem} if Kafka or
     * the database fails.
     */
    public Counts drain() {
        try (var positions = new Positions(clients, source)) {
            Positions.Snapshot target = positions.measure();
            long lag = target.lag();
            long progressedAt = System.nanoTime();
            while (lag > 0) {
                Cancellation.check();
                Membership member = join(target);
                boolean wrote = member.read(this::count);
                long before = lag;
                if (!wrote || member.needsPlacing() || member.hasReached(target)) {
                    Positions.Snapshot now = positions.measure();
                    target = now.topicId().equals(target.topicId()) ? target : now;
                    join(now).place(now);
                    lag = now.lagBehind(target);
                }
                if (wrote || lag != before) {
                    progressedAt = System.nanoTime();
                } else if (System.nanoTime() - progressedAt > LONGEST_STANDSTILL.toNanos()) {
                    throw new Problem(
                            Problem.Kind.TIMEOUT,
                            "Nothing of " + source.topic() + " has been read for two minutes, and its end is " + lag
                                    + " records away. Another member of Kafka's group " + source.groupId()
                                    + " may hold their partitions.");
                }
            }
            return counts();
        } catch (KafkaException failure) {
            throw clients.explain(failure, source.topic());
        } finally {
            leave();
        }
    }

    /** What this reader has taken so far. */
    public Counts counts() {
        return Objects.requireNonNull(counts.get());
    }

    private void count(Counts batch) {
        counts.accumulateAndGet(batch, Counts::plus);
        if (batch.refused() > 0) {
            LOG.warn("New dead letters from {}, in the group {}: {}", source.topic(), source.reader(), batch.refused());
        }
    }

    /** An outage is logged when it begins and when it ends, not at every try. */
    private void readUntilStopped(Positions positions) {
        Set<String> troubles = new HashSet<>();
        long measureAt = System.nanoTime();
        for (Duration pause = Duration.ZERO; !stopsWithin(pause); ) {
            try {
                boolean works = membership != null && membership.read(this::count);
                if (membership == null || membership.needsPlacing() || System.nanoTime() - measureAt >= 0) {
                    Positions.Snapshot now = positions.measure();
                    join(now).place(now);
                    measureAt = System.nanoTime() + MEASURE_EVERY.toNanos();
                    works |= now.lag() == 0;
                }
                if (works && !troubles.isEmpty()) {
                    troubles.clear();
                    LOG.info("Reading {} works again", source.topic());
                }
                pause = Duration.ZERO;
            } catch (RuntimeException | Error failure) { // One that escaped would end the reading for good, unlogged.
                Problem problem = failure instanceof KafkaException kafka
                        ? clients.explain(kafka, source.topic())
                        : Problem.of(failure);
                if (stop.getCount() > 0 && troubles.add(problem.getMessage())) {
                    LOG.warn("Reading {} failed and will be retried: {}", source.topic(), problem.getMessage());
                }
                // After any other failure the consumer may be past records that were not written.
                if (!(failure instanceof Problem || failure instanceof RetriableException)) {
                    leave();
                }
                pause = RETRY_AFTER;
            }
        }
    }

    private boolean stopsWithin(Duration pause) {
        try {
            return stop.await(pause.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException closing) {
            return true;
        }
    }

    /** A consumer would keep its offsets in a topic that was made again, and pass over the new one's first records. */
    private Membership join(Positions.Snapshot snapshot) {
        if (membership == null || !membership.topicId().equals(snapshot.topicId())) {
            leave();
            membership = new Membership(clients, writers, source, destination, snapshot.topicId());
        }
        return membership;
    }

    private void leave() {
        Membership former = membership;
        membership = null;
        try {
            if (former != null) {
                former.close();
            }
        } catch (KafkaException unheard) {
            // The group gives its partitions to the others when its session ends.
        }
    }

    /** Finishes the batches under way, or cuts them off after a few seconds, and leaves the partitions to the others. */
    @Override
    public void close() {
        stop.countDown();
        try {
            if (thread != null) {
                thread.join(TIME_TO_STOP.toMillis());
                cutOff.cancel();
                thread.interrupt();
                thread.join(TIME_TO_STOP.toMillis());
            }
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
