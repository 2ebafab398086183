package dev.plumbline.torture;

import static dev.plumbline.testing.RefusedRecords.call;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plumbline.internal.Threads;
import dev.plumbline.testing.TestKafka;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;

/** Sends calls, repeats and bad records, each partition with another codec, and remembers what must come of them. */
final class KafkaTraffic implements AutoCloseable {

    static final int PARTITIONS = 8;

    private record Call(String id, int partition, String json) {}

    private record Sent(Future<RecordMetadata> place, boolean bad) {}

    private final String topic;
    private final Random random;
    private final List<KafkaProducer<byte[], byte[]>> producers;
    private final List<Call> calls = new ArrayList<>();
    private final List<Sent> sent = new ArrayList<>();
    private final SortedSet<String> entries = new ConcurrentSkipListSet<>();
    private final SortedSet<String> badRecords = new TreeSet<>();
    private final CompletableFuture<?> sending;
    private volatile boolean stopped;

    KafkaTraffic(TestKafka broker, String topic, long seed, int perSecond) {
        this.topic = topic;
        random = new Random(seed);
        producers = Stream.of("gzip", "snappy", "lz4", "zstd")
                .map(codec -> broker.producer(Map.of("compression.type", codec, "reconnect.backoff.max.ms", "200")))
                .toList();
        sending = CompletableFuture.runAsync(
                () -> {
                    while (!stopped) {
                        for (int i = 0; i < perSecond / 10; i++) {
                            sendOne();
                        }
                        Waits.pause(100);
                    }
                },
                task -> Threads.daemons("traffic").newThread(task).start());
    }

    /** A call that must end in the ledger. */
    String expect(String id) {
        String account = "account-" + Math.floorMod(id.hashCode(), 50);
        String amount = "0." + Math.floorMod(id.hashCode(), 9973) + "1";
        entries.add(id + " " + account + " " + amount);
        return call(id, account, amount);
    }

    private void sendOne() {
        int partition = random.nextInt(PARTITIONS);
        int kind = calls.isEmpty() ? 1_000 : random.nextInt(1_000);
        Call earlier = calls.isEmpty() ? null : calls.get(random.nextInt(calls.size()));
        if (kind < 5) {
            // Behind its original, so that it is known which of the two is refused.
            send(earlier.partition(), call(earlier.id(), "account-1", "7").getBytes(UTF_8), true);
        } else if (kind < 20) {
            send(
                    partition,
                    switch (kind % 5) {
                        case 0 -> null;
                        case 1 -> new byte[] {'{', -1, 0};
                        case 2 -> earlier.json().substring(0, 40).getBytes(UTF_8);
                        case 3 -> (earlier.json() + " ".repeat(70_000)).getBytes(UTF_8);
                        default -> call("bad", "account-1", "1,5").getBytes(UTF_8);
                    },
                    true);
        } else if (kind < 120) {
            // Half of the repeats race their original in another partition.
            send(
                    partition,
                    (kind % 2 == 0 ? earlier : calls.get(calls.size() - 1))
                            .json()
                            .getBytes(UTF_8),
                    false);
        } else {
            String id = "call-" + calls.size();
            calls.add(new Call(id, partition, expect(id)));
            send(partition, calls.get(calls.size() - 1).json().getBytes(UTF_8), false);
        }
    }

    private void send(int partition, byte[] value, boolean bad) {
        var record = new ProducerRecord<byte[], byte[]>(topic, partition, null, value);
        sent.add(new Sent(producers.get(partition % producers.size()).send(record), bad));
    }

    /** Stops, waits until the broker has acknowledged every record, and returns their number. */
    long finish() {
        stopped = true;
        sending.join();
        try {
            for (Sent record : sent) {
                RecordMetadata place = record.place().get();
                if (record.bad()) {
                    badRecords.add("kafka:" + topic + ":" + place.partition() + ":" + place.offset());
                }
            }
        } catch (ExecutionException | InterruptedException unsent) {
            throw new AssertionError(unsent);
        }
        return sent.size();
    }

    /** Id, account and amount, in order. */
    List<String> entries() {
        return List.copyOf(entries);
    }

    /** The keys of their dead letters, in order. */
    List<String> badRecords() {
        return List.copyOf(badRecords);
    }

    @Override
    public void close() {
        stopped = true;
        producers.forEach(producer -> producer.close(Duration.ZERO));
    }
}
