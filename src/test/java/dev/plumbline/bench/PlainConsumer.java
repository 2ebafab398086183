package dev.plumbline.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.plumbline.db.Endpoint;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/**
 * What a team would write by hand: poll, insert as a batch, commit the database, commit the offsets. It checks no field
 * and notices no conflict.
 *
 * @param rewrite whether the driver makes multi-row statements of a batch, which it does not by default
 */
record PlainConsumer(Properties client, Endpoint database, boolean rewrite) {

    private static final ObjectMapper JSON = new ObjectMapper();

    /** Several threads divide the partitions beforehand, which spares them any rebalance. */
    void read(String topic, int records, int threads) {
        client.put("enable.auto.commit", "false");
        client.put("auto.offset.reset", "earliest");
        client.put("max.poll.records", "5000");
        var left = new AtomicInteger(records);
        IntStream.range(0, threads)
                .mapToObj(thread -> CompletableFuture.runAsync(
                        () -> consume(topic, thread, threads, left), task -> new Thread(task).start()))
                .toList()
                .forEach(CompletableFuture::join);
    }

    private void consume(String topic, int thread, int threads, AtomicInteger left) {
        var login = new Properties();
        login.putAll(database.properties());
        login.put("reWriteBatchedInserts", String.valueOf(rewrite));
        try (var consumer = new KafkaConsumer<>(client, new ByteArrayDeserializer(), new ByteArrayDeserializer());
                var connection = DriverManager.getConnection(database.url(), login);
                var insert = connection.prepareStatement("INSERT INTO plumbline.ledger_entry (" + SkewedLedger.COLUMNS
                        + ") VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO NOTHING")) {
            connection.setAutoCommit(false);
            if (threads == 1) {
                consumer.subscribe(List.of(topic));
            } else {
                consumer.assign(consumer.partitionsFor(topic).stream()
                        .filter(partition -> partition.partition() % threads == thread)
                        .map(partition -> new TopicPartition(topic, partition.partition()))
                        .toList());
            }
            while (left.get() > 0) {
                var records = consumer.poll(Duration.ofMillis(100));
                for (var record : records) {
                    bind(insert, JSON.readTree(record.value()));
                }
                insert.executeBatch();
                connection.commit();
                consumer.commitSync();
                left.addAndGet(-records.count());
            }
        } catch (SQLException | IOException failure) {
            left.set(0);
            throw new IllegalStateException(failure);
        }
    }

    private static void bind(PreparedStatement insert, JsonNode call) throws SQLException {
        insert.setString(1, call.get("id").asText());
        insert.setString(2, call.get("account").asText());
        insert.setObject(3, OffsetDateTime.parse(call.get("time").asText()));
        insert.setBigDecimal(4, new BigDecimal(call.get("amount").asText()));
        insert.setString(5, call.get("currency").asText());
        insert.setString(6, call.get("model").asText());
        insert.setString(7, call.get("feature").asText());
        insert.setString(8, call.get("api_key").asText());
        insert.setLong(9, call.get("input_tokens").asLong());
        insert.setLong(10, call.get("output_tokens").asLong());
        insert.setBigDecimal(11, new BigDecimal(call.get("input_price").asText()));
        insert.setBigDecimal(12, new BigDecimal(call.get("output_price").asText()));
        insert.addBatch();
    }
}
