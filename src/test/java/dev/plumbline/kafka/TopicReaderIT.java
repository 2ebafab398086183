package dev.plumbline.kafka;

import static dev.plumbline.testing.RefusedRecords.call;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.plumbline.db.Database;
import dev.plumbline.kafka.TopicReader.Counts;
import dev.plumbline.messaging.Handler;
import dev.plumbline.messaging.Subscriber;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.testing.TestKafka;
import dev.plumbline.worker.Worker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.provider.FileConfigProvider;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Topics of a real broker, read into a real database. */
class TopicReaderIT {

    private final TestKafka broker = TestKafka.shared();
    private final String topic = broker.topic(2);
    private final Kafka kafka = Kafka.of(broker.client(Map.of("group.id", topic, "heartbeat.interval.ms", "200")));

    @AutoClose
    private final TestDatabase test = TestDatabase.migrated();

    @AutoClose
    private final Logged log = new Logged();

    private final Database service = test.as("plumbline_service");

    @Test
    void badBytesBecomeDeadLettersAndBlockNothing() {
        String padded = call("big", "acme", "4").replace("}", ",\"prompt\":\"%s\"}");
        broker.send(
                topic,
                1,
                Map.of(),
                Arrays.asList(
                        call("é\uFFFD😀", "acme", "1").getBytes(UTF_8),
                        call("latin", "café", "2").getBytes(ISO_8859_1),
                        call("nul\0", "acme", "3").getBytes(UTF_8),
                        null,
                        padded.formatted("x".repeat(70_000)).getBytes(UTF_8),
                        padded.formatted("x".repeat(2_000_000)).getBytes(UTF_8),
                        call("last", "acme", "5").getBytes(UTF_8)));

        assertThat(drain()).isEqualTo(new Counts(7, 2, 5));

        assertThat(ids()).containsExactly("last", "é\uFFFD😀");
        assertThat(test.column("""
                SELECT concat_ws(' ', partition, record_offset, account_id, amount, u.cause, length(payload))
                FROM plumbline.unbilled_call u JOIN plumbline.inbox USING (message_key) ORDER BY record_offset"""))
                .containsExactly(
                        "1 1 2 The record is not UTF-8 text 94",
                        "1 2 acme 3 The record holds a NUL byte 93",
                        "1 3 The record has no value",
                        "1 4 acme 4 The record is larger than 64 KiB 70101",
                        "1 5 acme 4 The record is larger than 1 MiB, and only that much is kept 1048576");

        broker.resetOffsets(topic, topic, 0);
        assertThat(drain()).isEqualTo(new Counts(7, 0, 0));
        assertThat(broker.committed(topic, topic)).isEqualTo(7);

        // As they are, none of them can be billed: least of all to an account with a garbled name.
        test.sql(
                "SELECT plumbline.act_on_dead_letters('requeue', 'Test', NULL, 'plumbline_intake', NULL, NULL, NULL, NULL, NULL, NULL, NULL)");
        Worker.drain(service, List.of());
        assertThat(test.count("plumbline.unbilled_call WHERE state = 'dead'")).isEqualTo(5);
        assertThat(test.column("SELECT id FROM plumbline.account")).containsExactly("acme");
    }

    @Test
    void anAbortedTransactionIsNotBilledAndItsMarkerIsNoLag() throws Exception {
        try (var producer = broker.producer(Map.of("transactional.id", topic))) {
            producer.initTransactions();
            for (String id : List.of("committed", "aborted")) {
                producer.beginTransaction();
                producer.send(new ProducerRecord<>(
                                topic, 0, null, call(id, "acme", "1").getBytes(UTF_8)))
                        .get();
                if (id.equals("committed")) {
                    producer.commitTransaction();
                } else {
                    producer.abortTransaction();
                }
            }
        }
        eventually(() -> {
            drain();
            assertThat(broker.committed(topic, topic)).isEqualTo(4);
        });
        assertThat(ids()).containsExactly("committed");
        assertThat(lag()).isEqualTo("0");
    }

    @Test
    @SuppressWarnings("try") // A reader works by being open.
    void whileTheDatabaseRefusesNothingIsCommittedAndTheLagShows() {
        test.sql("REVOKE EXECUTE ON FUNCTION plumbline.take_records FROM plumbline_service");
        send("a", "b", "c");
        try (var reader = kafka.toLedger(service, topic).start()) {
            eventually(() -> assertThat(log.text()).contains("Reading " + topic + " failed and will be retried"));
            assertThat(lag()).isEqualTo("3");
            assertThat(broker.committed(topic, topic)).isZero();

            test.sql("GRANT EXECUTE ON FUNCTION plumbline.take_records TO plumbline_service");
            eventually(() -> assertThat(log.text()).contains("Reading " + topic + " works again"));
            assertThat(ids()).containsExactly("a", "b", "c");
            assertThat(broker.committed(topic, topic)).isEqualTo(3);
            assertThat(log.text()).containsOnlyOnce("failed and will be retried");
        }
    }

    @Test
    void aRestoredDatabaseGetsWhatItLacksWhateverKafkaHasCommitted() {
        send("a", "b");
        drain();
        try (var restored = TestDatabase.migrated()) {
            assertThat(kafka.toLedger(restored.database(), topic).drain()).isEqualTo(new Counts(2, 2, 0));
        }
        send("c");
        assertThat(drain()).isEqualTo(new Counts(1, 1, 0));
    }

    @Test
    @SuppressWarnings("try")
    void aReaderGoesBackWhenAFailoverHasLostWhatItWrote() {
        send("a", "b");
        try (var reader = kafka.toLedger(service, topic).start()) {
            eventually(() -> assertThat(broker.committed(topic, topic)).isEqualTo(2));
            test.sql("""
                    SET LOCAL session_replication_role = replica;
                    DELETE FROM plumbline.ledger_entry WHERE id = 'b';
                    DELETE FROM plumbline.outbox WHERE message_key = 'entry:b';
                    UPDATE plumbline.topic_position SET next_offset = 1""");
            send("c");
            eventually(() -> assertThat(ids()).containsExactly("a", "b", "c"));
        }
    }

    @Test
    @SuppressWarnings("try")
    void aTopicThatIsMadeAgainUnderAReaderIsReadFromItsStart() {
        broker.send(topic, "bad", call("old", "acme", "1"));
        // It hears of the new topic only when that has grown past the reader's old position.
        var slow = Kafka.of(
                broker.client(Map.of("group.id", topic, "retry.backoff.ms", "1500", "retry.backoff.max.ms", "1500")));
        drain();
        send("older");
        try (var reader = slow.toLedger(service, topic).start()) {
            eventually(() -> assertThat(broker.committed(topic, topic)).isEqualTo(3));
            TestKafka.get(broker.admin().deleteTopics(List.of(topic)).all());
            broker.create(topic, 2);
            broker.send(topic, "bad", call("1", "acme", "1"), call("2", "acme", "1"), call("3", "acme", "1"));

            eventually(() -> assertThat(ids()).containsExactly("1", "2", "3", "old", "older"));
        }
        assertThat(test.column("SELECT message_key FROM plumbline.unbilled_call ORDER BY 1"))
                .containsExactly("kafka:" + topic + ":0:0", "kafka:" + topic + ":0:0#2");
    }

    @Test
    void anOffsetThatAPersonSetIsKeptAndRecordsThatKafkaDeletedUnreadAreLogged() {
        send("billed elsewhere", "a");
        broker.resetOffsets(topic, topic, 1);
        assertThat(drain()).isEqualTo(new Counts(1, 1, 0));

        send("deleted", "b");
        TestKafka.get(broker.admin()
                .deleteRecords(Map.of(new TopicPartition(topic, 0), RecordsToDelete.beforeOffset(3)))
                .all());
        drain();
        assertThat(ids()).containsExactly("a", "b");
        assertThat(log.text()).contains("Kafka deleted up to 1 records of " + topic + "-0 before they were read");
    }

    @Test
    void recordsThatAPersonSkippedStayUnbilledAfterARestoreAndWhenKafkaForgetsTheGroup() {
        send("billed elsewhere", "a");
        broker.resetOffsets(topic, topic, 1);
        drain();
        try (var restored = TestDatabase.migrated()) {
            kafka.toLedger(restored.database(), topic).drain();
            assertThat(restored.column("SELECT id FROM plumbline.ledger_entry")).containsExactly("a");
        }

        TestKafka.get(broker.admin().deleteConsumerGroups(List.of(topic)).all());
        send("b");
        assertThat(drain()).isEqualTo(new Counts(1, 1, 0));
        assertThat(ids()).containsExactly("a", "b");
    }

    @Test
    void theGroupsNameMayComeFromAConfigProvider(@TempDir Path folder) throws IOException {
        Path names = Files.writeString(folder.resolve("names.properties"), "group=" + topic);
        var provided = Kafka.of(broker.client(Map.of(
                "config.providers",
                "file",
                "config.providers.file.class",
                FileConfigProvider.class.getName(),
                "group.id",
                "${file:" + names.toString().replace('\\', '/') + ":group}")));
        send("a");

        assertThat(provided.toLedger(service, topic).drain()).isEqualTo(new Counts(1, 1, 0));
        assertThat(broker.committed(topic, topic)).isOne();
    }

    @Test
    void aDatabaseThatCannotHoldEveryCharacterIsRefused() {
        try (var latin = TestDatabase.inEncoding("LATIN1")) {
            assertThatThrownBy(() -> kafka.toLedger(latin.database(), topic).drain())
                    .hasMessageContaining("needs a database in UTF8, and this one is in LATIN1");
        }
    }

    @Test
    void anyTopicFeedsAGroupsInboxOnce() throws Exception {
        var seen = new CopyOnWriteArrayList<String>();
        Subscriber receipts = Subscriber.of(
                "receipts",
                List.of(),
                Handler.each((connection, envelope) ->
                        seen.add(envelope.topic() + " " + envelope.tenant() + " " + envelope.payload())));
        try (var producer = broker.producer(Map.of())) {
            for (int partition : List.of(0, 1)) {
                var record = new ProducerRecord<byte[], byte[]>(topic, partition, null, "keyed".getBytes(UTF_8));
                record.headers()
                        .add("message_key", "order-1".repeat(500).getBytes(UTF_8))
                        .add("tenant", "north".getBytes(UTF_8));
                producer.send(record).get();
            }
        }
        broker.send(
                topic, 0, Map.of(), Arrays.asList("plain".getBytes(UTF_8), "plain".getBytes(UTF_8), null, new byte[] {-1
                }));
        assertThatThrownBy(() -> kafka.toInbox(service, topic, "receipts").drain())
                .hasMessageContaining("There is no consumer group receipts");
        receipts.subscribe(service);

        assertThat(kafka.toInbox(service, topic, "receipts").drain()).isEqualTo(new Counts(6, 4, 1));
        Worker.drain(service, List.of(receipts));
        broker.resetOffsets(topic + "-receipts", topic, 0);
        assertThat(kafka.toInbox(service, topic, "receipts").drain()).isEqualTo(new Counts(6, 0, 0));
        Worker.drain(service, List.of(receipts));

        assertThat(seen)
                .containsExactlyInAnyOrder(
                        topic + " north keyed", topic + " null plain", topic + " null plain", topic + " null null");
        assertThat(test.column("SELECT payload FROM plumbline.inbox WHERE state = 'dead'"))
                .containsExactly("\\xFF");
    }

    @Test
    @SuppressWarnings("try")
    void readersShareThePartitionsAndADrainWaitsForTheOthers() {
        try (var other = kafka.toLedger(service, topic).start()) {
            send("first");
            eventually(() -> assertThat(ids()).hasSize(1));
            try (var second = kafka.toLedger(service, topic).start()) {
                eventually(() -> {
                    for (int partition : List.of(0, 1)) {
                        broker.send(
                                topic,
                                partition,
                                Map.of(),
                                List.of(call("first", "acme", "1").getBytes(UTF_8)));
                    }
                    assertThat(second.counts().read()).isPositive();
                });
            }
            broker.send(
                    topic,
                    1,
                    Map.of(),
                    IntStream.range(0, 5_500)
                            .mapToObj(n -> call("c" + n, "acme", "1").getBytes(UTF_8))
                            .toList());
            drain();
            assertThat(test.count("plumbline.ledger_entry")).isEqualTo(5_501);
        }
    }

    private Counts drain() {
        return kafka.toLedger(service, topic).drain();
    }

    private void send(String... ids) {
        broker.send(topic, Arrays.stream(ids).map(id -> call(id, "acme", "1")).toArray(String[]::new));
    }

    private List<String> ids() {
        return test.column("SELECT id FROM plumbline.ledger_entry ORDER BY id");
    }

    private String lag() {
        return test.value("SELECT lag FROM plumbline.topic_lag WHERE topic = '" + topic + "'");
    }

    private static void eventually(Runnable assertions) {
        await().pollDelay(Duration.ZERO).atMost(Duration.ofSeconds(40)).untilAsserted(assertions::run);
    }
}
