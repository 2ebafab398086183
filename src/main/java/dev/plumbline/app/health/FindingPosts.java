package dev.plumbline.app.health;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plumbline.internal.Row;
import dev.plumbline.messaging.Envelope;
import dev.plumbline.messaging.Handler;
import dev.plumbline.messaging.Retries;
import dev.plumbline.messaging.Subscriber;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;

/** The consumer that posts each change of a finding. The function {@code queue_finding_posts} writes its messages. */
record FindingPosts(Webhook webhook) {

    static final String GROUP = "plumbline_webhook";

    /** At most 44 minutes in all. After an hour a post would be open too long, which is a finding and so another post. */
    private static final Retries RETRIES = new Retries(16, Duration.ofSeconds(2), Duration.ofMinutes(5));

    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("d MMM HH:mm", Locale.ENGLISH).withZone(ZoneOffset.UTC);

    /** One at a time, because a failure in a batch would post its earlier messages again. */
    Subscriber subscriber() {
        return Subscriber.of(GROUP, List.of("plumbline.finding"), Handler.each(this::post))
                .withRetries(RETRIES)
                .withBatchSize(1)
                .withTimeout(Duration.ofSeconds(30));
    }

    private void post(Connection connection, Envelope envelope) throws SQLException {
        try (var statement = connection.prepareStatement("""
                SELECT p.*, current_database() FROM jsonb_populate_record(NULL::plumbline.finding, ?::jsonb) p
                WHERE plumbline.hold_finding_post(p.kind, ?)""")) {
            statement.setString(1, envelope.payload());
            statement.setString(2, envelope.key().value());
            try (var result = statement.executeQuery()) {
                if (result.next()) {
                    webhook.post(body(envelope.key().value(), Row.of(result)));
                }
            }
        }
    }

    private static ObjectNode body(String id, Row change) {
        Finding.Kind kind = change.constant("kind", Finding.Kind.class);
        String title = Finding.say(kind + ".title");
        String database = Webhook.plain(change.text("current_database"));
        Instant appeared = change.instant("appeared_at");
        Instant cleared = change.instantOrNull("cleared_at");
        ObjectNode body = Webhook.message(
                cleared == null
                        ? Finding.say(
                                "post.appeared",
                                kind.critical() ? 1 : 0,
                                database,
                                title,
                                Webhook.plain(change.text("seen")),
                                Finding.say(kind + ".do"))
                        : Finding.say("post.cleared", database, title, TIME.format(appeared), TIME.format(cleared)));
        body.putObject("plumbline")
                .put("id", id)
                .put("event", cleared == null ? "appeared" : "cleared")
                .put("kind", kind.key())
                .put("critical", kind.critical())
                .put("at", (cleared == null ? appeared : cleared).toString());
        return body;
    }
}
