package dev.plumbline.kafka;

import static dev.plumbline.testing.Fixtures.ACME;
import static dev.plumbline.testing.Fixtures.BIRCH;
import static dev.plumbline.testing.Fixtures.DAY;
import static dev.plumbline.testing.Fixtures.usage;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.plumbline.db.Database;
import dev.plumbline.testing.Fixtures;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.testing.TestKafka;
import dev.plumbline.worker.Worker;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class PublisherIT {

    private final TestKafka broker = TestKafka.shared();

    @AutoClose
    private final TestDatabase test = TestDatabase.migrated();

    private final Database service = test.as("plumbline_service");

    @Test
    void everyKindOfEntryIsPublishedUnderItsAccount() {
        String topic = broker.topic(3);
        Fixtures.append(test.database(), usage("a", ACME, DAY, "1.5"), usage("b", BIRCH, DAY, "2"));
        test.sql("""
                SELECT plumbline.append_entries('{"id":"t","account":"acme","kind":"top_up","amount":-9,"currency":"USD"}')""");
        try (Publisher publisher = Kafka.of(broker.client(Map.of())).publisher(topic)) {
            Worker.drain(service, List.of(publisher.subscriber()));
            Worker.drain(service, List.of(publisher.subscriber()));
        }

        var records = broker.readAll(topic);
        assertThat(records)
                .map(record ->
                        String.join(" ", record.key(), header(record, "message_key"), header(record, "message_topic")))
                .containsExactlyInAnyOrder(
                        "acme entry:a ledger.usage", "acme entry:t ledger.top_up", "birch entry:b ledger.usage");
        assertThat(records)
                .anySatisfy(
                        record -> assertThat(header(record, "tenant") + " " + record.value())
                                .isEqualTo(
                                        "north {\"entry\":\"a\",\"account\":\"acme\",\"amount\":\"1.5\",\"currency\":\"USD\"}"));
    }

    @Test
    @SuppressWarnings("try") // A worker works by being open.
    void messagesWaitUntouchedWhileKafkaTakesNone() throws Exception {
        String topic = "not-yet-" + test.name();
        Fixtures.append(test.database(), usage("a", ACME, DAY, "1"));
        String untouched = "plumbline.inbox WHERE state = 'pending' AND lane = 'fresh' AND deliveries = 0";

        try (var silent = new ServerSocket(0, 10, InetAddress.getLoopbackAddress());
                Publisher publisher = Kafka.of(broker.client(Map.of(
                                "bootstrap.servers",
                                "127.0.0.1:" + silent.getLocalPort(),
                                "default.api.timeout.ms",
                                "200")))
                        .publisher(topic)) {
            assertThatThrownBy(() ->
                            Worker.drain(service, List.of(publisher.subscriber().withRetries(Fixtures.atOnce(1)))))
                    .hasMessageContaining("Kafka does not answer");
            assertThat(test.count(untouched)).isOne();
        }

        try (var log = new Logged();
                Publisher publisher = Kafka.of(broker.client(Map.of("default.api.timeout.ms", "800")))
                        .publisher(topic);
                var worker =
                        Worker.start(service, List.of(publisher.subscriber().withRetries(Fixtures.atOnce(1))))) {
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> log.text().contains("The messages of kafka:" + topic + " wait"));
            assertThat(Fixtures.wrongCells(test)).isEmpty();

            broker.create(topic, 1);
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> log.text().contains("kafka:" + topic + " delivers again"));
        }
        assertThat(broker.readAll(topic)).map(ConsumerRecord::key).containsOnly("acme");
        assertThat(test.count("plumbline.inbox_event")).isZero();
    }

    private static String header(ConsumerRecord<String, String> record, String name) {
        var header = record.headers().lastHeader(name);
        return header == null ? "none" : new String(header.value(), UTF_8);
    }
}
