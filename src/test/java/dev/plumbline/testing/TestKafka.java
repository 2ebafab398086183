package dev.plumbline.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;

/** The one real Kafka broker that a test run shares, in a process of its own. It has a plain and a SASL_SSL listener. */
public final class TestKafka {

    public static final String PASSWORD = "hunter2-of-kafka";
    private static TestKafka shared;

    private final Path folder;
    private final int plainPort;
    private final int securePort;
    private final Admin admin;
    private volatile Process broker;

    private TestKafka() throws IOException {
        folder = Files.createTempDirectory("plumbline-kafka-");
        InetAddress loopback = InetAddress.getLoopbackAddress();
        int controllerPort;
        try (var plain = new ServerSocket(0, 1, loopback);
                var secure = new ServerSocket(0, 1, loopback);
                var controller = new ServerSocket(0, 1, loopback)) {
            plainPort = plain.getLocalPort();
            securePort = secure.getLocalPort();
            controllerPort = controller.getLocalPort();
        }
        Files.writeString(
                folder.resolve("server.properties"), """
                process.roles=broker,controller
                node.id=1
                controller.quorum.voters=1@127.0.0.1:%3$s
                controller.listener.names=CONTROLLER
                listeners=PLAINTEXT://127.0.0.1:%1$s,SASL_SSL://127.0.0.1:%2$s,CONTROLLER://127.0.0.1:%3$s
                listener.security.protocol.map=PLAINTEXT:PLAINTEXT,SASL_SSL:SASL_SSL,CONTROLLER:PLAINTEXT
                sasl.enabled.mechanisms=PLAIN
                listener.name.sasl_ssl.plain.sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required user_billing="%4$s";
                ssl.keystore.type=PKCS12
                ssl.keystore.location=broker.p12
                ssl.keystore.password=%4$s
                log.dirs=data
                auto.create.topics.enable=false
                message.max.bytes=4000000
                offsets.topic.replication.factor=1
                offsets.topic.num.partitions=1
                transaction.state.log.replication.factor=1
                transaction.state.log.min.isr=1
                transaction.state.log.num.partitions=1
                group.initial.rebalance.delay.ms=0
                group.min.session.timeout.ms=500
                broker.heartbeat.interval.ms=200
                broker.session.timeout.ms=3000
                log.cleaner.dedupe.buffer.size=2000000
                """.formatted(plainPort, securePort, controllerPort, PASSWORD));
        Process keys = run(
                "keytool",
                "-genkeypair",
                "-keyalg",
                "EC",
                "-keystore",
                "broker.p12",
                "-storepass",
                PASSWORD,
                "-dname",
                "CN=broker",
                "-ext",
                "san=ip:127.0.0.1");
        Process format = java(
                "kafka.tools.StorageTool", "format", "-t", Uuid.randomUuid().toString(), "-c", "server.properties");
        for (Process step : List.of(keys, format)) {
            assertThat(step.onExit().join().exitValue()).as(output()).isZero();
        }
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            kill();
            FileUtils.deleteQuietly(folder.toFile());
        }));
        admin = Admin.create(client(Map.of()));
        start();
    }

    public static synchronized TestKafka shared() {
        try {
            if (shared == null) {
                shared = new TestKafka();
            }
            return shared;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Starts the broker again after a {@link #kill}, and waits until it serves. */
    public void start() {
        broker = java("kafka.Kafka", "server.properties");
        await().atMost(Duration.ofMinutes(2))
                .ignoreExceptions()
                .until(() -> !broker.isAlive()
                        || !get(admin.describeCluster().nodes()).isEmpty());
        assertThat(broker.isAlive()).as(output()).isTrue();
    }

    /** As {@code kill -9}. */
    public void kill() {
        broker.destroyForcibly().onExit().join();
    }

    /** A client's properties for the plain listener, with these as well. */
    public Properties client(Map<String, String> more) {
        var properties = new Properties();
        properties.put("bootstrap.servers", "127.0.0.1:" + plainPort);
        properties.put("fetch.max.wait.ms", "100");
        properties.putAll(more);
        return properties;
    }

    /** The lines of a properties file for the listener with TLS and SASL, but for the login. */
    public String secureClient() {
        return """
                bootstrap.servers=127.0.0.1:%s
                fetch.max.wait.ms=100
                security.protocol=SASL_SSL
                sasl.mechanism=PLAIN
                ssl.truststore.type=PKCS12
                ssl.truststore.location=%s
                ssl.truststore.password=%s
                """.formatted(securePort, folder.resolve("broker.p12").toString().replace('\\', '/'), PASSWORD);
    }

    public static Path write(Path file, Properties properties) {
        try (var out = Files.newOutputStream(file)) {
            properties.store(out, null);
            return file;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    public Admin admin() {
        return admin;
    }

    /** A new topic with a name of its own. */
    public String topic(int partitions) {
        return create("t-" + UUID.randomUUID().toString().substring(0, 8), partitions);
    }

    public String create(String topic, int partitions) {
        get(admin.createTopics(List.of(new NewTopic(topic, partitions, (short) 1)))
                .all());
        await().pollDelay(Duration.ZERO)
                .ignoreExceptions()
                .until(() -> partitions(topic).size() == partitions);
        return topic;
    }

    public List<TopicPartition> partitions(String topic) {
        return get(admin.describeTopics(List.of(topic)).allTopicNames()).get(topic).partitions().stream()
                .map(partition -> new TopicPartition(topic, partition.partition()))
                .toList();
    }

    public KafkaProducer<byte[], byte[]> producer(Map<String, String> settings) {
        return new KafkaProducer<>(client(settings), new ByteArraySerializer(), new ByteArraySerializer());
    }

    /** To partition 0, in this order. */
    public void send(String topic, String... values) {
        var records = new ArrayList<byte[]>();
        List.of(values).forEach(value -> records.add(value.getBytes(UTF_8)));
        send(topic, 0, Map.of(), records);
    }

    public void send(String topic, int partition, Map<String, String> settings, List<byte[]> values) {
        var all = new HashMap<>(settings);
        all.put("max.request.size", "4000000");
        try (var producer = producer(all)) {
            var sent = values.stream()
                    .map(value -> producer.send(new ProducerRecord<>(topic, partition, null, value)))
                    .toList();
            producer.flush();
            sent.forEach(record -> assertThat(record).succeedsWithin(Duration.ofMinutes(1)));
        }
    }

    public List<ConsumerRecord<String, String>> readAll(String topic) {
        var records = new ArrayList<ConsumerRecord<String, String>>();
        try (var consumer = new KafkaConsumer<>(
                client(Map.of("auto.offset.reset", "earliest")), new StringDeserializer(), new StringDeserializer())) {
            consumer.assign(partitions(topic));
            var ends = consumer.endOffsets(consumer.assignment());
            while (ends.entrySet().stream().anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
                consumer.poll(Duration.ofMillis(100)).forEach(records::add);
            }
        }
        return records;
    }

    /** The sum over the topic's partitions. */
    public long committed(String group, String topic) {
        return get(admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata()).entrySet().stream()
                .filter(each -> each.getKey().topic().equals(topic) && each.getValue() != null)
                .mapToLong(each -> each.getValue().offset())
                .sum();
    }

    /** As {@code kafka-consumer-groups --reset-offsets} does, once the group has no members. */
    public void resetOffsets(String group, String topic, long offset) {
        var offsets = partitions(topic).stream()
                .collect(Collectors.toMap(partition -> partition, partition -> new OffsetAndMetadata(offset)));
        await().pollDelay(Duration.ZERO)
                .atMost(Duration.ofMinutes(1))
                .ignoreExceptions()
                .untilAsserted(() ->
                        get(admin.alterConsumerGroupOffsets(group, offsets).all()));
    }

    public static <T> T get(KafkaFuture<T> request) {
        return request.toCompletionStage().toCompletableFuture().join();
    }

    private Process java(String main, String... arguments) {
        var command = new ArrayList<>(List.of("java", "-Xmx512m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
        command.addAll(List.of("-cp", classPath(), main));
        command.addAll(List.of(arguments));
        return run(command.toArray(String[]::new));
    }

    /** The broker runs in its own folder. */
    private static String classPath() {
        return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(entry -> Path.of(entry).toAbsolutePath().toString())
                .collect(Collectors.joining(File.pathSeparator));
    }

    private Process run(String... command) {
        command[0] = Path.of(System.getProperty("java.home"), "bin", command[0]).toString();
        try {
            return new ProcessBuilder(command)
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.appendTo(
                            folder.resolve("output").toFile()))
                    .start();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private String output() {
        try {
            return Files.readString(folder.resolve("output"));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
