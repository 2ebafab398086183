package dev.plumbline.kafka;

import static dev.plumbline.testing.RefusedRecords.call;
import static dev.plumbline.testing.TestKafka.PASSWORD;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.cli.Cli;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.testing.TestKafka;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The worker's options, over TLS and SASL. Kafka's own log is on here, as it may be in a service. */
class KafkaCommandIT {

    private static final String LOGIN =
            "sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required username=\"billing\" ";

    private final TestKafka broker = TestKafka.shared();
    private final String topic = broker.topic(1);

    @AutoClose
    private final TestDatabase test = TestDatabase.migrated();

    @AutoClose
    private final Logged log = new Logged();

    @TempDir
    Path folder;

    private Cli cli;

    @BeforeEach
    void logIn() {
        cli = Cli.on(test.login("plumbline_service"), folder);
    }

    @Test
    void drainsAndPublishesOverTlsAndSasl() throws IOException {
        String second = broker.topic(1);
        String out = broker.topic(1);
        broker.send(topic, call("a", "acme", "1"), "{", call("a", "acme", "1"));
        broker.send(second, call("b", "acme", "2"));
        Path secret = Files.writeString(folder.resolve("secret.properties"), "login=" + PASSWORD);
        String lines =
                "config.providers=file\nconfig.providers.file.class=org.apache.kafka.common.config.provider.FileConfigProvider\n"
                        + LOGIN + "password=\"${file:" + secret.toString().replace('\\', '/') + ":login}\";";

        assertThat(worker(lines, "--drain", "--consume", second, "--publish", out)
                        .exits(0)
                        .out())
                .startsWith(
                        "Read 4 records; 2 appended, 1 refused, 1 seen before. Delivered 10 messages; 0 open, 1 dead.");
        assertThat(worker(lines, "--drain", "--format", "json").exits(0).out())
                .containsIgnoringWhitespaces("\"records\":0,\"appended\":0,\"refused\":0,\"deliveries\":0");
        assertThat(broker.readAll(out)).hasSize(2);
        assertThat(broker.committed("plumbline", topic)).isEqualTo(3);
        assertThat(log.text()).contains("ConsumerConfig values").doesNotContain(PASSWORD);
    }

    @Test
    void noMistakeInALoginShowsThePassword() throws IOException {
        String wrong = "hunter2x";
        String right = LOGIN + "password=\"" + PASSWORD + "\";\n";
        var mistakes = Map.of(
                LOGIN + "password=\"" + wrong + "\";", "Invalid username or password",
                LOGIN + "password=\"" + wrong + "\"", "sasl.jaas.config is missing or malformed",
                LOGIN + "password=my " + wrong + ";", "sasl.jaas.config is missing or malformed",
                LOGIN + "password=\"a\"" + wrong + "\";", "sasl.jaas.config is missing or malformed",
                "sasl.jaas.config=billing " + wrong + ";", "sasl.jaas.config is missing or malformed",
                LOGIN + "\npassword=\"" + wrong + "\";", "end its line with a backslash",
                right + wrong, "end its line with a backslash",
                "client.id=a \\\n" + right, "The value of client.id holds a login",
                right + "bootstrap.servers=billing:" + wrong + "@127.0.0.1", "only hosts and ports",
                right + "ssl.truststore.password=" + wrong, "password was incorrect");
        for (var mistake : mistakes.entrySet()) {
            // Without --drain too, a worker does not start with a login that cannot work.
            assertThat(worker(mistake.getKey()).exits(2).err())
                    .contains(mistake.getValue())
                    .doesNotContain("hunter2");
        }
        assertThat(log.text()).doesNotContain("hunter2");
        assertThat(test.count("plumbline.worker")).isZero();
    }

    @Test
    void refusesWhatCouldLoseARecordAndSaysWhatIsMissing() throws IOException {
        String login = LOGIN + "password=\"" + PASSWORD + "\";\n";
        for (String unsafe : List.of(
                "enable.auto.commit=true",
                "auto.offset.reset=latest",
                "isolation.level=read_uncommitted",
                "acks=1",
                "transactional.id=billing",
                "partitioner.ignore.keys=true",
                "value.deserializer=io.confluent.kafka.serializers.KafkaAvroDeserializer")) {
            assertThat(worker(login + unsafe, "--drain").exits(2).err())
                    .startsWith("Remove " + unsafe.substring(0, unsafe.indexOf('=')));
        }
        worker(
                        login
                                + "acks=all\nenable.auto.commit=FALSE \nvalue.deserializer=org.apache.kafka.common.serialization.StringDeserializer",
                        "--drain")
                .exits(0);

        assertThat(worker(login + "max.poll.records=many").exits(2).err()).contains("max.poll.records");
        assertThat(worker(login + "bootstrap.servers=").exits(2).err()).contains("need bootstrap.servers");
        assertThat(worker(login, "--drain", "--consume", "absent").exits(2).err())
                .contains("Kafka has no topic absent.");
        assertThat(worker(login, "--consume", "a b").exits(2).err()).contains("A topic's name");
        assertThat(worker(login, "--publish", topic).exits(2).err()).contains("another topic");
        assertThat(cli.run("worker", "--consume", topic).exits(2).err()).contains("need --kafka");
        assertThat(cli.run("worker", "--kafka", "absent").exits(2).err()).contains("Name a topic");
        assertThat(cli.run("worker", "--kafka", "absent", "--consume", topic)
                        .exits(2)
                        .err())
                .contains("no file absent");
        try (var silent = new ServerSocket(0, 10, InetAddress.getLoopbackAddress())) {
            String away = "default.api.timeout.ms=200\nbootstrap.servers=127.0.0.1:" + silent.getLocalPort();
            assertThat(worker(login + away, "--drain").exits(2).err()).startsWith("Kafka does not answer");
        }
    }

    private Cli.Result worker(String lines, String... more) throws IOException {
        Path file = Files.writeString(folder.resolve("kafka.properties"), broker.secureClient() + lines);
        var arguments = new ArrayList<>(List.of("worker", "--kafka", file.toString(), "--consume", topic));
        arguments.addAll(List.of(more));
        return cli.run(arguments.toArray(String[]::new));
    }
}
