package dev.plumbline.kafka;

import dev.plumbline.db.Problem;
import dev.plumbline.internal.Sql;
import dev.plumbline.internal.Timeouts;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Writes one partition's records, each batch in one transaction with the position after it. */
final class PartitionWriter {

    private static final int BATCH_RECORDS = 5_000;
    private static final int BATCH_BYTES = 4 * 1024 * 1024;
    private static final String DEADLOCK = "40P01";

    private final Source source;
    private final Destination destination;
    private final String topicId;
    private final int partition;
    private long stored;

    PartitionWriter(Source source, Destination destination, String topicId, int partition, long stored) {
        this.source = source;
        this.destination = destination;
        this.topicId = topicId;
        this.partition = partition;
        this.stored = stored;
    }

    /** How far the database has said that it is. */
    long stored() {
        return stored;
    }

    /** @param next the offset after the records, and after any markers of transactions that follow them */
    void write(List<ConsumerRecord<byte[], byte[]>> records, long next, Consumer<TopicReader.Counts> onCommit) {
        int from = 0;
        do {
            int to = from;
            for (long bytes = 0; to < records.size() && to - from < BATCH_RECORDS && bytes < BATCH_BYTES; to++) {
                bytes += records.get(to).serializedValueSize();
            }
            long after = to < records.size() ? records.get(to).offset() : next;
            onCommit.accept(writeBatch(records.subList(from, to), after));
            stored = Math.max(stored, after);
            from = to;
        } while (from < records.size());
    }

    /** A batch with a refused record is appended in parts, so two that share ids or new accounts can deadlock. */
    private TopicReader.Counts writeBatch(List<ConsumerRecord<byte[], byte[]>> batch, long after) {
        Sql advance = Sql.of("SELECT plumbline.advance_position(:reader, :topic, :partition, :stored, :after)")
                .with("reader", source.reader())
                .with("topic", topicId)
                .with("partition", partition)
                .with("stored", stored)
                .with("after", after);
        while (true) {
            try {
                return source.database().write(Timeouts.LONG, handle -> {
                    if (!advance.one(handle, Boolean.class)) {
                        throw new Problem(
                                Problem.Kind.UNEXPECTED,
                                "The database has lost records that it had taken, as after a failover.");
                    }
                    return batch.isEmpty() ? TopicReader.Counts.NONE : destination.take(handle.getConnection(), batch);
                });
            } catch (Problem problem) {
                if (!(problem.getCause() instanceof SQLException sql && DEADLOCK.equals(sql.getSQLState()))) {
                    throw problem;
                }
            }
        }
    }
}
