package dev.plumbline.kafka;

import static java.util.stream.Collectors.toMap;

import dev.plumbline.db.Problem;
import dev.plumbline.internal.Sql;
import dev.plumbline.internal.Timeouts;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Where the readers of a topic stand, by what Kafka and the database each say. */
final class Positions implements AutoCloseable {

    /**
     * Begins the metadata of Plumbline's own commits; an offset without it was set by a person. The topic's id follows,
     * and the offset at which a person had the first reading begin.
     */
    private static final String OWN_COMMIT = "plumbline ";

    /**
     * @param next where reading goes on, with the metadata for its commits
     * @param stored how far the database has got
     * @param missed offsets that Kafka deleted before they were read
     */
    record Position(OffsetAndMetadata next, long stored, long end, long missed) {}

    /** @param topicId another one once the topic has been deleted and made again */
    record Snapshot(String topicId, Map<TopicPartition, Position> partitions) {

        long lag() {
            return lagBehind(this);
        }

        /** How far the readers still are from the ends that an earlier snapshot had. */
        long lagBehind(Snapshot earlier) {
            return partitions.entrySet().stream()
                    .mapToLong(each -> Math.max(
                            0,
                            Math.min(earlier.end(each.getKey()), each.getValue().end())
                                    - each.getValue().next().offset()))
                    .sum();
        }

        long end(TopicPartition partition) {
            Position position = partitions.get(partition);
            return position == null ? 0 : position.end();
        }
    }

    private record Stored(int partition, long nextOffset) {}

    private final Clients clients;
    private final Source source;
    private final Admin admin;

    Positions(Clients clients, Source source) {
        this.clients = clients;
        this.source = source;
        this.admin = clients.admin();
    }

    /** Reads the positions, and records their lag. */
    Snapshot measure() {
        requireUtf8();
        TopicDescription topic = describe();
        String topicId = topic.topicId().toString();
        List<TopicPartition> partitions = topic.partitions().stream()
                .map(partition -> new TopicPartition(topic.name(), partition.partition()))
                .toList();

        // Each of these three only grows, and is at most the next. Read in this order, none seems to be ahead.
        var committed =
                clients.answer(admin.listConsumerGroupOffsets(source.groupId()).partitionsToOffsetAndMetadata());
        Map<Integer, Long> stored = stored(topicId);
        var ends = offsets(partitions, OffsetSpec.latest());

        var positions = new HashMap<TopicPartition, Position>();
        offsets(partitions, OffsetSpec.earliest())
                .forEach((partition, first) -> positions.put(
                        partition,
                        position(
                                topicId,
                                committed.get(partition),
                                stored.getOrDefault(partition.partition(), 0L),
                                first.offset(),
                                ends.getOrDefault(partition, first).offset())));
        var snapshot = new Snapshot(topicId, positions);
        source.database()
                .write(
                        Timeouts.SHORT,
                        Sql.of("SELECT plumbline.record_lag(:topic, :reader, :lag)")
                                .with("topic", source.topic())
                                .with("reader", source.reader())
                                .with("lag", snapshot.lag())::run);
        return snapshot;
    }

    TopicDescription describe() {
        return clients.answer(admin.describeTopics(List.of(source.topic())).allTopicNames())
                .values()
                .iterator()
                .next();
    }

    /** Plumbline's own commit counts only as far as this database has the records: it may have been restored since. */
    private static Position position(
            String topicId, @Nullable OffsetAndMetadata committed, long stored, long first, long end) {
        String mark = OWN_COMMIT + topicId + " ";
        long start = 0;
        long next;
        if (committed == null) {
            // Kafka forgets the offsets of a group that has been empty for a week.
            next = stored <= end ? stored : 0;
        } else if (!committed.metadata().startsWith(OWN_COMMIT)) {
            next = committed.offset();
            start = stored == 0 ? next : 0;
        } else if (committed.metadata().startsWith(mark) && committed.offset() <= end) {
            start = Long.parseLong(committed.metadata().substring(mark.length()));
            next = Math.max(start, Math.min(stored, committed.offset()));
        } else {
            next = 0;
        }
        // The leader's epoch lets the consumer notice that the log was cut back below its own last commit.
        Optional<Integer> epoch = committed != null && committed.offset() == next && next >= first
                ? committed.leaderEpoch()
                : Optional.empty();
        return new Position(
                new OffsetAndMetadata(Math.max(first, next), epoch, mark + start),
                stored,
                end,
                stored > 0 ? Math.max(0, first - Math.max(stored, next)) : 0);
    }

    /** In another encoding, one record with a character that it lacks would block its partition. */
    private void requireUtf8() {
        String encoding = source.database()
                .write(Timeouts.SHORT, handle -> Sql.of("SHOW server_encoding").one(handle, String.class));
        if (!encoding.equals("UTF8")) {
            throw Problem.badInput("Reading from Kafka needs a database in UTF8, and this one is in " + encoding + ".");
        }
    }

    private Map<Integer, Long> stored(String topicId) {
        Sql query = Sql.of("""
                        SELECT partition, next_offset FROM plumbline.topic_position
                        WHERE reader = :reader AND topic_id = :topic""").with("reader", source.reader()).with("topic", topicId);
        return source.database().write(Timeouts.SHORT, handle -> query.list(handle, Stored.class)).stream()
                .collect(toMap(Stored::partition, Stored::nextOffset));
    }

    private Map<TopicPartition, ListOffsetsResultInfo> offsets(List<TopicPartition> partitions, OffsetSpec which) {
        return clients.answer(admin.listOffsets(
                        partitions.stream().collect(toMap(partition -> partition, partition -> which)),
                        new ListOffsetsOptions(IsolationLevel.READ_COMMITTED))
                .all());
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
    }
}
