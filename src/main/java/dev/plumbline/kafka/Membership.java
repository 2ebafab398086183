package dev.plumbline.kafka;

import dev.plumbline.db.Problem;
import dev.plumbline.internal.Cancellation;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One consumer in Kafka's group. A partition that it is given, or fails to write, is paused until {@link #place} says
 * where to go on. Polling goes on meanwhile, so it stays a member for however long the database is away.
 */
final class Membership implements ConsumerRebalanceListener, AutoCloseable {

    private static final Logger LOG = LoggerFactory.getLogger(Membership.class);
    private static final Duration POLL = Duration.ofMillis(100);

    private final Source source;
    private final Destination destination;
    private final Executor threads;
    private final Duration timeout;
    private final String topicId;
    private final Consumer<byte[], byte[]> consumer;
    private final Map<TopicPartition, PartitionWriter> writers = new HashMap<>();

    private final Map<TopicPartition, String> commitMetadata = new HashMap<>();

    /** Offsets whose records the database has. */
    private final Map<TopicPartition, OffsetAndMetadata> uncommitted = new HashMap<>();

    Membership(Clients clients, Executor threads, Source source, Destination destination, String topicId) {
        this.source = source;
        this.destination = destination;
        this.threads = threads;
        this.timeout = clients.timeout();
        this.topicId = topicId;
        this.consumer = clients.consumer(source);
    }

    String topicId() {
        return topicId;
    }

    /** Writes what a poll brings, the partitions side by side, and then commits. Returns whether there was anything. */
    boolean read(java.util.function.Consumer<TopicReader.Counts> onCommit) {
        if (consumer.subscription().isEmpty()) {
            consumer.subscribe(List.of(source.topic()), this);
        }
        ConsumerRecords<byte[], byte[]> records = consumer.poll(POLL);
        Cancellation cancellation = Cancellation.current();
        var writing = new HashMap<TopicPartition, CompletableFuture<OffsetAndMetadata>>();
        records.nextOffsets().forEach((partition, next) -> {
            PartitionWriter writer = Objects.requireNonNull(writers.get(partition));
            String metadata = commitMetadata.get(partition);
            writing.put(
                    partition,
                    CompletableFuture.supplyAsync(
                            () -> cancellation.run(() -> {
                                writer.write(records.records(partition), next.offset(), onCommit);
                                return new OffsetAndMetadata(next.offset(), next.leaderEpoch(), metadata);
                            }),
                            threads));
        });

        Problem failure = null;
        for (var each : writing.entrySet()) {
            try {
                uncommitted.put(each.getKey(), each.getValue().join());
            } catch (CompletionException failed) {
                pause(List.of(each.getKey()));
                failure = Problem.of(failed);
            }
        }
        commit();
        if (failure != null) {
            throw failure;
        }
        return !writing.isEmpty();
    }

    private void commit() {
        try {
            if (!uncommitted.isEmpty()) {
                consumer.commitSync(Map.copyOf(uncommitted), timeout);
                uncommitted.clear();
            }
        } catch (RebalanceInProgressException | CommitFailedException rebalanced) {
            // The next round commits for the partitions that stay. The new reader of any other repeats some records.
        }
    }

    boolean needsPlacing() {
        return !consumer.paused().isEmpty();
    }

    /** Whether it has written each of its partitions up to the end that the snapshot has. */
    boolean hasReached(Positions.Snapshot target) {
        return writers.entrySet().stream().allMatch(each -> each.getValue().stored() >= target.end(each.getKey()));
    }

    /** Resumes the paused partitions, and goes back in those of which the database has lost records. */
    void place(Positions.Snapshot snapshot) {
        snapshot.partitions().forEach((partition, position) -> {
            PartitionWriter writer = writers.get(partition);
            if (!consumer.assignment().contains(partition)
                    || (writer != null && writer.stored() <= position.stored())) {
                return;
            }
            if (position.missed() > 0) {
                LOG.warn(
                        "Kafka deleted up to {} records of {} before they were read. Send them again",
                        position.missed(),
                        partition);
            }
            uncommitted.remove(partition);
            writers.put(
                    partition,
                    new PartitionWriter(source, destination, topicId, partition.partition(), position.stored()));
            commitMetadata.put(partition, position.next().metadata());
            consumer.seek(partition, position.next());
            consumer.resume(List.of(partition));
        });
    }

    private void pause(Collection<TopicPartition> partitions) {
        consumer.pause(partitions);
        partitions.forEach(writers::remove);
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
        pause(partitions);
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
        partitions.forEach(writers::remove);
        partitions.forEach(uncommitted::remove);
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(Duration.ofSeconds(2)));
    }
}
