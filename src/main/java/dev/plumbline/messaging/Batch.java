package dev.plumbline.messaging;

import dev.plumbline.internal.Row;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** The messages that one transaction has claimed for a consumer group. */
public record Batch(String group, List<String> keys) {

    /** The bodies, oldest first. They are fetched only for a handler that asks. */
    public List<Envelope> envelopes(Connection connection) throws SQLException {
        var envelopes = new ArrayList<Envelope>();
        try (var statement = connection.prepareStatement("""
                SELECT i.message_key, coalesce(i.topic, o.topic, '') AS topic, coalesce(i.tenant, o.tenant) AS tenant,
                       CASE WHEN i.sent_at IS NULL THEN o.payload ELSE i.payload END AS payload,
                       coalesce(i.sent_at, o.created_at) AS sent_at
                FROM plumbline.inbox i LEFT JOIN plumbline.outbox o USING (message_key)
                WHERE i.consumer_group = ? AND i.message_key = ANY (?::text[])
                ORDER BY sent_at, i.message_key""")) {
            statement.setString(1, group);
            statement.setObject(2, keys.toArray(String[]::new));
            try (var result = statement.executeQuery()) {
                for (Row row = Row.of(result); result.next(); ) {
                    envelopes.add(new Envelope(
                            new MessageKey(row.text("message_key")),
                            row.text("topic"),
                            row.textOrNull("tenant"),
                            row.textOrNull("payload"),
                            row.instant("sent_at")));
                }
            }
        }
        return envelopes;
    }
}
