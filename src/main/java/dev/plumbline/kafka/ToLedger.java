package dev.plumbline.kafka;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Usage records. Their bytes are judged here, and their JSON by the database, in one statement for them all. */
final class ToLedger implements Destination {

    private static final int LARGEST = 64 * 1024;

    /** As much as a broker takes by default. */
    private static final int LARGEST_KEPT = 1024 * 1024;

    @Override
    public TopicReader.Counts take(Connection connection, List<ConsumerRecord<byte[], byte[]>> records)
            throws SQLException {
        var values = new String[records.size()];
        var defects = new String[records.size()];
        for (int i = 0; i < values.length; i++) {
            byte[] value = records.get(i).value();
            if (value == null) {
                defects[i] = "The record has no value";
            } else if (value.length > LARGEST) {
                values[i] = RecordText.of(Arrays.copyOf(value, Math.min(value.length, LARGEST_KEPT)))
                        .text();
                defects[i] = "The record is larger than "
                        + (value.length > LARGEST_KEPT ? "1 MiB, and only that much is kept" : "64 KiB");
            } else {
                var read = RecordText.of(value);
                values[i] = read.text();
                defects[i] = read.defect();
            }
        }
        try (var statement =
                connection.prepareStatement("SELECT * FROM plumbline.take_records(?, ?, ?, ?, ?::text[], ?::text[])")) {
            statement.setString(1, records.get(0).topic());
            statement.setInt(2, records.get(0).partition());
            statement.setObject(
                    3, records.stream().mapToLong(ConsumerRecord::offset).toArray());
            statement.setObject(
                    4, records.stream().mapToLong(ConsumerRecord::timestamp).toArray());
            statement.setObject(5, values);
            statement.setObject(6, defects);
            try (var result = statement.executeQuery()) {
                result.next();
                return new TopicReader.Counts(records.size(), result.getInt("added"), result.getInt("refused"));
            }
        }
    }
}
