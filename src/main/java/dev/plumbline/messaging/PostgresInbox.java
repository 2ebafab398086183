package dev.plumbline.messaging;

import dev.plumbline.db.Database;
import dev.plumbline.db.Problem;
import dev.plumbline.internal.Sql;
import dev.plumbline.internal.Timeouts;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The inbox in the {@code plumbline} schema. It is safe to share between threads. */
public final class PostgresInbox implements Inbox {

    private static final Logger LOG = LoggerFactory.getLogger(PostgresInbox.class);
    private static final int ALONE_PER_ROUND = 25;
    private static final Duration LONGEST_ALONE_ROUND = Duration.ofSeconds(1);
    private static final String UNSTORABLE =
            "The envelope holds a NUL or half a surrogate pair. A requeue delivers it with � in that place";

    private final Database database;
    private final HandlerRunner runner = new HandlerRunner();

    /** Delivery results that could not be saved because the database was unreachable. They go first once it is back. */
    private final Queue<Sql> unsavedResults = new ConcurrentLinkedQueue<>();

    public PostgresInbox(Database database) {
        this.database = database;
    }

    @Override
    public Receipt accept(Connection connection, String group, Envelope envelope) throws SQLException {
        try (var statement = connection.prepareStatement("SELECT plumbline.inbox_accept(?, ?, ?, ?, ?, ?, ?)")) {
            statement.setString(1, group);
            statement.setString(2, StorableText.of(envelope.key()));
            statement.setString(3, storable(envelope.topic()));
            statement.setString(4, storable(envelope.tenant()));
            statement.setString(5, storable(envelope.payload()));
            statement.setObject(6, envelope.sentAt().atOffset(ZoneOffset.UTC));
            boolean whole = Stream.of(envelope.key().value(), envelope.topic(), envelope.tenant(), envelope.payload())
                    .allMatch(StorableText::isStorable);
            statement.setString(7, whole ? null : UNSTORABLE);
            try (var result = statement.executeQuery()) {
                result.next();
                return Receipt.valueOf(result.getString(1).toUpperCase(Locale.ROOT));
            }
        }
    }

    private static @Nullable String storable(@Nullable String text) {
        return text == null || StorableText.isStorable(text) ? text : StorableText.of(text);
    }

    @Override
    public int deliver(Subscriber subscriber) {
        saveResults();
        int tried = deliverLane(subscriber, "fresh", subscriber.batchSize())
                + deliverLane(subscriber, "requeued", subscriber.batchSize());
        long start = System.nanoTime();
        for (int i = 0; i < ALONE_PER_ROUND && deliverLane(subscriber, "alone", 1) > 0; i++) {
            tried++;
            if (System.nanoTime() - start > LONGEST_ALONE_ROUND.toNanos()) {
                break; // Messages that hang until their timeout must not keep the fresh ones waiting.
            }
        }
        return tried;
    }

    /**
     * The groups that are not paused and have a message due.
     *
     * @hidden
     */
    public Set<String> groupsWithWork() {
        return Set.copyOf(database.write(
                Timeouts.SHORT, Sql.of("SELECT consumer_group FROM plumbline.inbox_due_lanes()")::texts));
    }

    /**
     * Whether any of the group's due messages is of a topic that this subscriber takes.
     *
     * @hidden
     */
    public boolean hasDue(Subscriber subscriber) {
        Sql query = Sql.of("SELECT plumbline.inbox_has_due(:group, :topics)::int")
                .with("group", subscriber.group())
                .with("topics", subscriber.topics());
        return database.write(Timeouts.SHORT, query::number) > 0;
    }

    /**
     * Frees the messages of processes that died in a handler.
     *
     * @param grace how long a worker that only lost its connection has to reconnect, before an attempt is counted
     * @hidden
     */
    public void recover(Duration grace) {
        saveResults();
        Sql step =
                Sql.of("SELECT plumbline.inbox_recover(:grace::interval)::int").with("grace", grace);
        while (database.write(Timeouts.SHORT, step::number) > 0) {
            LOG.info("Found a delivery that its process never finished");
        }
    }

    private int deliverLane(Subscriber subscriber, String lane, int limit) {
        var delivery = new Delivery(database, subscriber, runner);
        try {
            return delivery.run(lane, limit);
        } catch (HandlerRunner.Failed failed) {
            save(delivery.failed(failed.failure()));
            return 1;
        } catch (Handler.Unavailable away) {
            save(delivery.putBack());
            throw away;
        } catch (RuntimeException outage) {
            unsavedResults.add(delivery.interrupted());
            throw Problem.of(outage);
        }
    }

    /** Logs the line that the database returns, which quotes no payload. */
    private void save(Sql result) {
        try {
            database.write(Timeouts.SHORT, result::texts).stream()
                    .filter(line -> line != null && !line.isEmpty())
                    .forEach(line -> LOG.warn("{}", line));
        } catch (Problem problem) {
            // A result that the database refuses would be refused for ever, ahead of every other delivery. It is
            // dropped, and recovery finds the unfinished delivery instead.
            if (problem.kind() != Problem.Kind.UNEXPECTED || HandlerRunner.isLockOrShortage(problem)) {
                unsavedResults.add(result);
            }
            // Without its cause, whose detail can quote the row with the handler's error.
            throw new Problem(problem.kind(), problem.getMessage());
        }
    }

    private void saveResults() {
        for (Sql result = unsavedResults.poll(); result != null; result = unsavedResults.poll()) {
            save(result);
        }
    }
}
