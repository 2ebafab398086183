package dev.plumbline.kafka;

import dev.plumbline.db.Problem;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Makes Kafka's clients, and puts their failures into words. */
final class Clients {

    /** Three of these waits must fit into the time that a publishing handler has. */
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(15);

    private final Map<String, Object> properties;
    private final Duration timeout;

    Clients(Map<String, Object> properties) {
        this.properties = properties;
        String given = String.valueOf(properties.get("default.api.timeout.ms")).strip();
        this.timeout = given.matches("\\d{1,9}") && Long.parseLong(given) < LONGEST_WAIT.toMillis()
                ? Duration.ofMillis(Long.parseLong(given))
                : LONGEST_WAIT;
    }

    String groupId() {
        // As Kafka reads it, which resolves a value that a config provider holds.
        return new AdminClientConfig(properties)
                .originals()
                .getOrDefault("group.id", "plumbline")
                .toString()
                .strip();
    }

    /** How long a request may go unanswered. */
    Duration timeout() {
        return timeout;
    }

    Admin admin() {
        var all = new HashMap<>(properties);
        all.put("default.api.timeout.ms", (int) timeout.toMillis());
        all.put("request.timeout.ms", (int) timeout.toMillis());
        return created(() -> Admin.create(all));
    }

    Consumer<byte[], byte[]> consumer(Source source) {
        var all = new HashMap<>(properties);
        all.putIfAbsent("max.poll.records", 20_000);
        // A worker has a consumer for each topic.
        all.computeIfPresent("group.instance.id", (key, instance) -> instance + "-" + source.topic());
        all.computeIfPresent("client.id", (key, client) -> client + "-" + source.reader() + "-" + source.topic());
        all.putAll(Map.of(
                "group.id",
                source.groupId(),
                "enable.auto.commit",
                false,
                "auto.offset.reset",
                "earliest",
                "isolation.level",
                "read_committed",
                "allow.auto.create.topics",
                false));
        return created(() -> new KafkaConsumer<>(all, new ByteArrayDeserializer(), new ByteArrayDeserializer()));
    }

    Producer<String, String> producer() {
        var all = new HashMap<>(properties);
        all.putAll(Map.of("acks", "all", "max.block.ms", timeout.toMillis()));
        return created(() -> new KafkaProducer<>(all, new StringSerializer(), new StringSerializer()));
    }

    private static <T> T created(Supplier<T> client) {
        try {
            return client.get();
        } catch (KafkaException refused) {
            throw Problem.badInput("Kafka refuses its properties: " + reason(refused));
        }
    }

    /** Throws the {@link KafkaException} with which the request failed. */
    <T> T answer(Future<T> request) {
        try {
            return request.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException failed) {
            throw failed.getCause() instanceof KafkaException kafka ? kafka : new KafkaException(failed.getCause());
        } catch (java.util.concurrent.TimeoutException silent) {
            throw new TimeoutException(silent);
        } catch (InterruptedException stopping) {
            throw new InterruptException(stopping);
        }
    }

    /** It has no cause, so that a log gets only these words. */
    Problem explain(KafkaException failure, String topic) {
        if (failure instanceof InterruptException) {
            return Problem.cancelled();
        }
        if (failure instanceof UnknownTopicOrPartitionException
                || failure.getCause() instanceof UnknownTopicOrPartitionException) {
            return new Problem(Problem.Kind.UNREACHABLE, "Kafka has no topic " + topic + ".");
        }
        if (failure instanceof AuthenticationException || failure instanceof AuthorizationException) {
            return new Problem(Problem.Kind.DENIED, "The login to Kafka failed, or lacks a right: " + reason(failure));
        }
        if (failure instanceof TimeoutException) {
            return new Problem(
                    Problem.Kind.UNREACHABLE,
                    "Kafka does not answer at " + properties.get("bootstrap.servers")
                            + ". Check that it runs, and that security.protocol is that of its listener.");
        }
        return new Problem(
                failure instanceof RetriableException ? Problem.Kind.UNREACHABLE : Problem.Kind.UNEXPECTED,
                "Kafka reported an error: " + reason(failure));
    }

    /** The last two links of the chain, such as which key store failed to load, and why. */
    static String reason(Throwable failure) {
        var links = Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(20) // A chain of causes can be a circle.
                .map(link -> Objects.requireNonNullElse(
                        link.getMessage(), link.getClass().getSimpleName()))
                .distinct()
                .toList();
        return String.join(": ", links.subList(Math.max(0, links.size() - 2), links.size()));
    }
}
