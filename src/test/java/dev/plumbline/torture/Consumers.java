package dev.plumbline.torture;

import dev.plumbline.ledger.Kind;
import dev.plumbline.messaging.Batch;
import dev.plumbline.messaging.Envelope;
import dev.plumbline.messaging.Retries;
import dev.plumbline.messaging.Subscriber;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;

/** Consumers that write down each message which they apply, in a table that would take the same one twice. */
final class Consumers {

    static final int HALTED = 86;
    static final int ATTEMPTS = 2;

    /** In the key of every message that deserves to lose attempts. */
    static final String GUILTY = "guilty";

    /** What a message makes its handler do after it has written its effect, and the cause that must be on record. */
    enum HandlerFault {
        THROW("The handler refuses"),
        UNDECODABLE("NumberFormatException"),
        NUL("before�after"),
        MEGABYTE("xxxxxxxx"),
        OVERFLOW("StackOverflowError"),
        HANG("did not finish"),
        HALT("process died");

        final String cause;

        HandlerFault(String cause) {
            this.cause = cause;
        }
    }

    private static final Retries QUICK = new Retries(ATTEMPTS, Duration.ofMillis(50), Duration.ofMillis(200));
    private static final Retries MANY = new Retries(20, Duration.ofMillis(50), Duration.ofMillis(200));

    static final Subscriber COUNTING = Subscriber.of("counting", List.of(Kind.USAGE.topic()), Consumers::count)
            .withRetries(MANY)
            .withBatchSize(1_000);

    /** Only a message that travels alone can be charged for a death, so outages aim at this group. */
    static final Subscriber SINGLY = Subscriber.of("singly", List.of(Kind.TOP_UP.topic()), Consumers::count)
            .withRetries(MANY)
            .withBatchSize(1);

    static final Subscriber BULK =
            Subscriber.of("bulk", List.of(), Consumers::count).withRetries(MANY).withBatchSize(1_000);
    static final Subscriber OUTSIDE =
            Subscriber.of("outside", List.of(), Consumers::obey).withRetries(QUICK);
    static final Subscriber HASTY = Subscriber.of("hasty", List.of(), Consumers::obey)
            .withRetries(QUICK)
            .withTimeout(Duration.ofSeconds(1));
    static final List<Subscriber> ALL = List.of(COUNTING, SINGLY, BULK, OUTSIDE, HASTY);

    private Consumers() {}

    /** Text that only this group's handler sends. */
    static String sqlOf(Subscriber subscriber) {
        return "SELECT '" + subscriber.group() + "', unnest";
    }

    private static void count(Connection connection, Batch batch) throws SQLException {
        try (var statement = connection.prepareStatement(
                "INSERT INTO torture.seen SELECT '" + batch.group() + "', unnest(?::text[])")) {
            statement.setObject(1, batch.keys().toArray(String[]::new));
            statement.execute();
        }
    }

    private static void obey(Connection connection, Batch batch) throws SQLException {
        count(connection, batch);
        for (Envelope envelope : batch.envelopes(connection)) {
            switch (envelope.payload()) {
                case "THROW" -> throw new IllegalStateException("The handler refuses");
                case "NUL" -> throw new IllegalStateException("before\0after \uD800");
                case "MEGABYTE" -> throw new IllegalStateException("x".repeat(1 << 20));
                case "OVERFLOW" -> throw new StackOverflowError();
                case "HANG" -> hang();
                case "HALT" -> Runtime.getRuntime().halt(HALTED);
                default -> Long.parseLong(envelope.payload());
            }
        }
    }

    /** Deaf to interrupts, as a read from a socket is. */
    private static void hang() {
        new Semaphore(0).acquireUninterruptibly();
    }
}
