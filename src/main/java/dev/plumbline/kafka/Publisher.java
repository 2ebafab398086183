package dev.plumbline.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plumbline.db.Problem;
import dev.plumbline.internal.Threads;
import dev.plumbline.ledger.Kind;
import dev.plumbline.messaging.Batch;
import dev.plumbline.messaging.Envelope;
import dev.plumbline.messaging.Handler;
import dev.plumbline.messaging.Subscriber;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Publishes the ledger's messages to a topic, at least once and keyed by account. Give its {@link #subscriber} to a
 * worker, and close it after that worker.
 */
public final class Publisher implements AutoCloseable {

    static final String MESSAGE_KEY = "message_key";
    static final String TENANT = "tenant";
    static final String SENT_AT = "sent_at";

    private final Clients clients;
    private final String topic;
    private @Nullable Producer<String, String> producer;

    Publisher(Clients clients, String topic) {
        this.clients = clients;
        this.topic = topic;
        this.producer = clients.producer();
    }

    /** The consumer group {@code kafka:TOPIC}. Its messages wait, with no attempt counted, while Kafka takes none. */
    public Subscriber subscriber() {
        return Subscriber.of(
                        "kafka:" + topic,
                        Stream.of(Kind.values()).map(Kind::topic).toList(),
                        this::publish)
                .withBatchSize(1_000);
    }

    private void publish(Connection connection, Batch batch) throws SQLException {
        Map<String, String> accounts = accounts(connection, batch);
        List<ProducerRecord<String, String>> records = batch.envelopes(connection).stream()
                .map(envelope -> record(envelope, accounts.get(envelope.key().value())))
                .toList();
        try {
            send(records);
        } catch (RecordTooLargeException itsOwnFault) {
            throw itsOwnFault;
        } catch (KafkaException failure) {
            // Drops the unsent records, which are delivered again, and a producer that may have failed for good.
            close();
            throw new Handler.Unavailable(clients.explain(failure, topic).getMessage());
        } catch (Problem noProducer) {
            throw new Handler.Unavailable(noProducer.getMessage());
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // the callback has the result
    private void send(List<ProducerRecord<String, String>> records) {
        Producer<String, String> open = producer();
        var sent = new CompletableFuture<Boolean>();
        var unacknowledged = new AtomicInteger(records.size());
        long deadline = System.nanoTime() + clients.timeout().toNanos();
        for (int i = 0; i < records.size() && !sent.isDone(); i++) {
            if (System.nanoTime() - deadline > 0) {
                throw new TimeoutException();
            }
            open.send(records.get(i), (place, failure) -> {
                if (failure != null) {
                    sent.completeExceptionally(failure);
                } else if (unacknowledged.decrementAndGet() == 0) {
                    sent.complete(true);
                }
            });
        }
        clients.answer(sent);
    }

    private ProducerRecord<String, String> record(Envelope envelope, @Nullable String account) {
        var record = new ProducerRecord<String, String>(topic, account, envelope.payload());
        record.headers()
                .add(MESSAGE_KEY, envelope.key().value().getBytes(UTF_8))
                .add("message_topic", envelope.topic().getBytes(UTF_8))
                .add(SENT_AT, String.valueOf(envelope.sentAt().toEpochMilli()).getBytes(UTF_8));
        if (envelope.tenant() != null) {
            record.headers().add(TENANT, envelope.tenant().getBytes(UTF_8));
        }
        return record;
    }

    private static Map<String, String> accounts(Connection connection, Batch batch) throws SQLException {
        var accounts = new HashMap<String, String>();
        try (var statement = connection.prepareStatement("""
                SELECT key, (SELECT account_id FROM plumbline.ledger_entry WHERE id = plumbline.entry_of(key))
                FROM unnest(?::text[]) key""")) {
            statement.setObject(1, batch.keys().toArray(String[]::new));
            try (var result = statement.executeQuery()) {
                while (result.next()) {
                    accounts.put(result.getString(1), result.getString(2));
                }
            }
        }
        return accounts;
    }

    private synchronized Producer<String, String> producer() {
        if (producer == null) {
            producer = clients.producer();
        }
        return producer;
    }

    @Override
    public synchronized void close() {
        Producer<String, String> former = producer;
        producer = null;
        if (former != null) {
            // Even with no time to finish, it waits out a request to a broker that is silent.
            Threads.daemons("kafka-close")
                    .newThread(() -> former.close(Duration.ZERO))
                    .start();
        }
    }
}
