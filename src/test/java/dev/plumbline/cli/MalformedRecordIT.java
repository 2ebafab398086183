package dev.plumbline.cli;

import static dev.plumbline.testing.RefusedRecords.call;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plumbline.testing.Receiver;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.testing.TestKafka;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** From a real broker to the admin on call, and on to the ledger. */
class MalformedRecordIT {

    @AutoClose
    final TestDatabase test = TestDatabase.migrated();

    @AutoClose
    final Receiver receiver = new Receiver();

    @Test
    void itRaisesAWebhookIsEditedAndIsBilledOnce(@TempDir Path home) {
        TestKafka broker = TestKafka.shared();
        String topic = broker.topic(1);
        String[] worker = {
            "worker",
            "--consume",
            topic,
            "--kafka",
            TestKafka.write(home.resolve("kafka.properties"), broker.client(Map.of("group.id", topic)))
                    .toString()
        };
        Cli service = Cli.on(test.login("plumbline_service"), home);
        var silence = new PrintWriter(new StringWriter());
        Plumbline running = service.with("PLUMBLINE_WEBHOOK", receiver.url()).plumbline(silence, silence);
        var exit = CompletableFuture.supplyAsync(() -> running.run(worker), task -> new Thread(task).start());
        try {
            broker.send(topic, call("c2", "acme", "0,75"), call("c1", "acme", "1.25"));
            await().atMost(Duration.ofMinutes(1)).until(() -> receiver.events().contains("appeared unbilled_calls"));

            Cli.on(test.login("plumbline_admin"), home)
                    .run(
                            "dead-letters",
                            "edit",
                            "kafka:" + topic + ":0:0",
                            "--payload",
                            call("c2", "acme", "0.75"),
                            "--reason",
                            "A comma")
                    .exits(0);
            await().atMost(Duration.ofMinutes(1)).until(() -> receiver.events().contains("cleared unbilled_calls"));
        } finally {
            running.interrupt();
        }
        assertThat(exit.join()).isZero();
        broker.resetOffsets(topic, topic, 0);
        assertThat(service.run(Stream.concat(Stream.of(worker), Stream.of("--drain"))
                                .toArray(String[]::new))
                        .exits(0)
                        .out())
                .startsWith("Read 2 records; 0 appended, 0 refused");

        assertThat(test.column("SELECT id || ' ' || amount FROM plumbline.ledger_entry ORDER BY id"))
                .containsExactly("c1 1.25", "c2 0.75");
        assertThat(receiver.events()).containsOnlyOnce("appeared unbilled_calls", "cleared unbilled_calls");
    }
}
