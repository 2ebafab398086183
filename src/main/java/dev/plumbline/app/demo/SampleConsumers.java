package dev.plumbline.app.demo;

import dev.plumbline.db.Database;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.Entry;
import dev.plumbline.ledger.Kind;
import dev.plumbline.messaging.Envelope;
import dev.plumbline.messaging.Handler;
import dev.plumbline.messaging.Retries;
import dev.plumbline.messaging.Subscriber;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;

/** The demo business's two consumers beside the summaries: receipts for top-ups, and credits for referrers. */
public final class SampleConsumers {

    private static final Retries RETRIES = new Retries(3, Duration.ofMillis(400), Duration.ofSeconds(2));

    public static final List<Subscriber> ALL = List.of(
            Subscriber.of("notifications", List.of(Kind.TOP_UP.topic()), Handler.each(SampleConsumers::sendReceipt))
                    .withRetries(RETRIES),
            Subscriber.of(
                            "referral_credits",
                            List.of(Kind.TOP_UP.topic()),
                            Handler.each(SampleConsumers::creditReferrer))
                    .withRetries(RETRIES));

    private SampleConsumers() {}

    /** Every fourth account was referred, and a campaign pays 5% of its top-ups. */
    public static void install(Database database) {
        database.execute(Sql.file(SampleConsumers.class, "install"));
    }

    /** Stops or restarts the mail relay and the referral campaign. */
    public static void setWorking(Database database, boolean working) {
        database.execute(
                Sql.of("UPDATE sample.mail_relay SET up = :working; UPDATE sample.campaign SET running = :working")
                        .with("working", working));
    }

    private static void sendReceipt(Connection connection, Envelope envelope) throws SQLException, IOException {
        String entry = Entry.idIn(envelope.key()).orElseThrow();
        try (var statement = connection.prepareStatement("""
                INSERT INTO sample.receipt
                SELECT e.id, coalesce(a.email, '') FROM plumbline.ledger_entry e JOIN plumbline.account a ON a.id = e.account_id
                WHERE e.id = ?
                RETURNING recipient, (SELECT up FROM sample.mail_relay)""")) {
            statement.setString(1, entry);
            try (var result = statement.executeQuery()) {
                result.next();
                if (result.getString(1).isEmpty()) {
                    throw new IllegalStateException(
                            "The account has no email address to send receipt " + entry + " to");
                }
                if (!result.getBoolean(2)) {
                    throw new IOException("The mail relay refused the receipt for " + result.getString(1));
                }
            }
        }
    }

    private static void creditReferrer(Connection connection, Envelope envelope) throws SQLException {
        String entry = Entry.idIn(envelope.key()).orElseThrow();
        try (var statement = connection.prepareStatement("""
                INSERT INTO sample.referral_credit
                SELECT e.id, r.referrer, -e.amount * c.share, e.currency
                FROM plumbline.ledger_entry e JOIN sample.referral r USING (account_id), sample.campaign c WHERE e.id = ?
                RETURNING (SELECT running FROM sample.campaign)""")) {
            statement.setString(1, entry);
            try (var result = statement.executeQuery()) {
                if (result.next() && !result.getBoolean(1)) {
                    throw new IllegalStateException("No referral campaign covers top-up " + entry);
                }
            }
        }
    }
}
