package dev.plumbline.messaging;

import dev.plumbline.db.Database;
import dev.plumbline.db.Problem;
import dev.plumbline.internal.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The inbox. Every change of a claim's state is a function of the schema; this class sequences them. */
public final class PostgresInbox implements Inbox {

    /** For statements that take milliseconds. Past this, a worker gives up on the connection and takes another. */
    public static final Duration PATIENCE = Duration.ofSeconds(20);

    private static final Logger LOG = LoggerFactory.getLogger(PostgresInbox.class);
    private static final int ALONE_PER_ROUND = 25;
    private static final Duration LONGEST_ALONE_ROUND = Duration.ofSeconds(1);
    private static final String UNSTORABLE =
            "The envelope holds a NUL or half a surrogate pair. A requeue delivers it with � in that place";

    private final Database database;
    private final HandlerRunner runner = new HandlerRunner();

    /** Endings of flights that the database was not there to hear. They go first once it is back. */
    private final Queue<Sql> owed = new ConcurrentLinkedQueue<>();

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
        payDebts();
        int tried =
                fly(subscriber, "fresh", subscriber.batchSize()) + fly(subscriber, "requeued", subscriber.batchSize());
        long start = System.nanoTime();
        for (int i = 0; i < ALONE_PER_ROUND && fly(subscriber, "alone", 1) > 0; i++) {
            tried++;
            if (System.nanoTime() - start > LONGEST_ALONE_ROUND.toNanos()) {
                break; // Messages that hang until their timeout must not keep the fresh ones waiting.
            }
        }
        return tried;
    }

    /** The groups that are not paused and have a message due. */
    public Set<String> groupsWithWork() {
        return Set.copyOf(
                database.write(PATIENCE, Sql.of("SELECT consumer_group FROM plumbline.inbox_due_lanes()")::texts));
    }

    /** Whether any of the group's due messages is of a topic that this subscriber takes. */
    public boolean hasDue(Subscriber subscriber) {
        Sql query = Sql.of("SELECT plumbline.inbox_has_due(:group, :topics)::int")
                .with("group", subscriber.group())
                .with("topics", subscriber.topics());
        return database.write(PATIENCE, query::number) > 0;
    }

    /**
     * Frees the messages of processes that died in a handler.
     *
     * @param grace how long a worker that only lost its connection has to say so, before its message is charged
     */
    public void recover(Duration grace) {
        payDebts();
        Sql step =
                Sql.of("SELECT plumbline.inbox_recover(:grace::interval)::int").with("grace", grace);
        while (database.write(PATIENCE, step::number) > 0) {
            LOG.info("Found a delivery that its process never finished");
        }
    }

    private int fly(Subscriber subscriber, String lane, int limit) {
        String flight = UUID.randomUUID().toString();
        try {
            long picked = database.write(
                    PATIENCE,
                    Sql.of(
                                    "SELECT plumbline.inbox_pick(:flight::uuid, :group, :lane::plumbline.claim_lane, :limit, :topics)")
                            .with("topics", subscriber.topics())
                            .with("flight", flight)
                            .with("group", subscriber.group())
                            .with("lane", lane)
                            .with("limit", limit)::number);
            if (picked > 0 && lane.equals("alone") && isSuspect(flight)) {
                handleBeforeAWitness(subscriber, flight);
            } else if (picked > 0) {
                handle(subscriber, flight, null);
            }
            return (int) picked;
        } catch (HandlerRunner.Failed failed) {
            Failure failure = failed.failure();
            end(Sql.of("SELECT plumbline.inbox_fail(:flight::uuid, 'failed', :error, :stack)")
                    .with("flight", flight)
                    .with("error", failure.error())
                    .with("stack", failure.stackTrace()));
            return 1;
        } catch (RuntimeException outage) {
            // The commit may or may not have happened. If it did, the flight is gone and this changes nothing.
            owed.add(Sql.of("SELECT plumbline.inbox_release(:flight::uuid)").with("flight", flight));
            throw Problem.of(outage);
        }
    }

    private boolean isSuspect(String flight) {
        Sql query =
                Sql.of("SELECT plumbline.inbox_is_suspect(:flight::uuid)::int").with("flight", flight);
        return database.write(PATIENCE, query::number) > 0;
    }

    /** The witness is in a transaction, so that a pooler keeps it on one connection to the server. */
    private void handleBeforeAWitness(Subscriber subscriber, String flight) {
        database.write(PATIENCE, witness -> {
            Sql.of("SELECT set_config('idle_in_transaction_session_timeout', :patience, true)")
                    .with(
                            "patience",
                            String.valueOf(subscriber.timeout().plus(PATIENCE).toMillis()))
                    .texts(witness);
            handle(subscriber, flight, witness.getConnection());
            return true;
        });
    }

    private void handle(Subscriber subscriber, String flight, @Nullable Connection witness) {
        Duration patience = subscriber.timeout().plus(PATIENCE);
        database.write(patience, handle -> {
            // The server ends this transaction by itself if the whole process freezes inside it. A wait for someone
            // else's lock ends before the handler's time does, so that it is not taken for a handler that hangs.
            List<String> keys = Sql.of("""
                            SELECT unnest(plumbline.inbox_take(:flight::uuid))
                            FROM set_config('idle_in_transaction_session_timeout', :patience, true) idle,
                                 set_config('lock_timeout', :lockWait, true) locks""")
                    .with("flight", flight)
                    .with("patience", String.valueOf(patience.toMillis()))
                    .with("lockWait", String.valueOf(subscriber.timeout().toMillis() / 2))
                    .texts(handle);
            if (!keys.isEmpty()) {
                runner.run(subscriber, handle.getConnection(), witness, new Batch(subscriber.group(), keys));
            }
            return keys;
        });
    }

    /** Logs what the database says of it, which has no word of a payload. */
    private void end(Sql ending) {
        try {
            database.write(PATIENCE, ending::texts).stream()
                    .filter(said -> said != null && !said.isEmpty())
                    .forEach(said -> LOG.warn("{}", said));
        } catch (Problem problem) {
            // An ending that the database refuses would be refused for ever, ahead of every other delivery. Recovery
            // finds its flight instead.
            if (problem.kind() != Problem.Kind.UNEXPECTED || HandlerRunner.isNobodysFault(problem)) {
                owed.add(ending);
            }
            // Without its cause, whose detail can quote the row with the handler's error.
            throw new Problem(problem.kind(), problem.getMessage());
        }
    }

    private void payDebts() {
        for (Sql ending = owed.poll(); ending != null; ending = owed.poll()) {
            end(ending);
        }
    }
}
