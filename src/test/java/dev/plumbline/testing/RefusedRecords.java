package dev.plumbline.testing;

import dev.plumbline.db.Database;
import java.util.stream.LongStream;

/** Hands usage records to the database as a reader of Kafka does, with no broker. */
public final class RefusedRecords {

    private RefusedRecords() {}

    /**
     * They are partition 0 of the topic "usage", so a refused one gets the key {@code kafka:usage:0:OFFSET}. Returns
     * the numbers of new entries and new dead letters, as "2 added, 1 refused".
     */
    public static String take(Database database, long firstOffset, String... values) {
        return database.write(handle -> {
            try (var statement = handle.getConnection().prepareStatement("""
                    SELECT added || ' added, ' || refused || ' refused'
                    FROM plumbline.take_records('usage', 0, ?, ?, ?::text[], ?::text[])""")) {
                statement.setObject(
                        1,
                        LongStream.range(firstOffset, firstOffset + values.length)
                                .toArray());
                statement.setObject(
                        2,
                        LongStream.generate(() -> 1_741_608_000_000L)
                                .limit(values.length)
                                .toArray());
                statement.setObject(3, values);
                statement.setObject(4, new String[values.length]);
                try (var result = statement.executeQuery()) {
                    result.next();
                    return result.getString(1);
                }
            }
        });
    }

    /** A call in US dollars at noon on {@link Fixtures#DAY}. */
    public static String call(String id, String account, String amount) {
        return "{\"id\":\"%s\",\"account\":\"%s\",\"amount\":\"%s\",\"currency\":\"USD\",\"time\":\"2025-03-10T12:00:00Z\"}"
                .formatted(id, account, amount);
    }
}
