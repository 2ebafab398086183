package dev.plumbline.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** Any records, as envelopes for a consumer group. */
record ToInbox(String group) implements Destination {

    private static final int LONGEST_HEADER = 1_024;

    private record Letter(
            String key,
            @Nullable String tenant,
            @Nullable String payload,
            Instant sentAt,
            @Nullable String defect) {}

    @Override
    public TopicReader.Counts take(Connection connection, List<ConsumerRecord<byte[], byte[]>> records)
            throws SQLException {
        // Each is locked as it is accepted, so they go in the order of their keys.
        List<Letter> letters = records.stream()
                .map(ToInbox::letter)
                .sorted(Comparator.comparing(Letter::key))
                .toList();
        var receipts = new ArrayList<String>();
        try (var statement = connection.prepareStatement("""
                SELECT plumbline.inbox_accept(?, key, ?, tenant, payload, sent_at, defect)
                FROM unnest(?::text[], ?::text[], ?::text[], ?::timestamptz[], ?::text[])
                    AS letter (key, tenant, payload, sent_at, defect)""")) {
            statement.setString(1, group);
            statement.setString(2, records.get(0).topic());
            statement.setObject(3, column(letters, Letter::key));
            statement.setObject(4, column(letters, Letter::tenant));
            statement.setObject(5, column(letters, Letter::payload));
            statement.setObject(6, column(letters, letter -> letter.sentAt().toString()));
            statement.setObject(7, column(letters, Letter::defect));
            try (var result = statement.executeQuery()) {
                while (result.next()) {
                    receipts.add(result.getString(1));
                }
            }
        }
        return new TopicReader.Counts(
                records.size(), Collections.frequency(receipts, "accepted"), Collections.frequency(receipts, "parked"));
    }

    private static String[] column(List<Letter> letters, Function<Letter, @Nullable String> field) {
        return letters.stream().map(field).toArray(String[]::new);
    }

    private static Letter letter(ConsumerRecord<byte[], byte[]> record) {
        RecordText value = record.value() == null ? null : RecordText.of(record.value());
        String payload = value == null ? null : value.text();
        long now = System.currentTimeMillis();
        long sent = header(record, Publisher.SENT_AT)
                .filter(millis -> millis.matches("\\d{1,15}"))
                .map(Long::valueOf)
                .orElse(record.timestamp());
        return new Letter(
                header(record, Publisher.MESSAGE_KEY).map(ToInbox::fitting).orElseGet(() -> keyOf(record, payload)),
                header(record, Publisher.TENANT).map(ToInbox::fitting).orElse(null),
                payload,
                Instant.ofEpochMilli(sent < 0 || sent > now ? now : sent),
                value == null ? null : value.defect());
    }

    /** With a digest, since a topic that is deleted and made again has other records at the same offsets. */
    private static String keyOf(ConsumerRecord<byte[], byte[]> record, @Nullable String payload) {
        var digest = UUID.nameUUIDFromBytes((record.timestamp() + " " + Objects.toString(payload, "")).getBytes(UTF_8));
        return "kafka:" + record.topic() + ":" + record.partition() + ":" + record.offset() + "#"
                + Long.toHexString(digest.getLeastSignificantBits());
    }

    private static Optional<String> header(ConsumerRecord<byte[], byte[]> record, String name) {
        return Optional.ofNullable(record.headers().lastHeader(name))
                .map(Header::value)
                .map(bytes -> RecordText.of(bytes).text())
                .filter(text -> !text.isEmpty());
    }

    /** A text that is too long for an index gives way to its digest. */
    private static String fitting(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return bytes.length <= LONGEST_HEADER ? text : "digest:" + UUID.nameUUIDFromBytes(bytes);
    }
}
