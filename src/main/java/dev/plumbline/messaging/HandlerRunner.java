package dev.plumbline.messaging;

import dev.plumbline.db.Problem;
import dev.plumbline.internal.Threads;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;

/** Runs a handler on a thread that can be left behind if it hangs, and tells its failures from the database's. */
final class HandlerRunner {

    /** The handler is to blame. */
    static final class Failed extends RuntimeException {
        private final Failure failure;

        Failed(Throwable cause) {
            this.failure = Failure.of(cause);
        }

        Failure failure() {
            return failure;
        }
    }

    private static final int SECONDS_TO_ANSWER = 5;
    private static final String LOCK_NOT_AVAILABLE = "55P03";
    private static final String OUT_OF_RESOURCES = "53";

    private final ExecutorService threads = Executors.newCachedThreadPool(Threads.daemons("handler"));

    /**
     * Throws {@link Failed} if the handler is to blame.
     *
     * @param second an idle connection. If it survives while the handler's is lost, the handler broke its own
     */
    void run(Subscriber subscriber, Connection pooled, @Nullable Connection second, Batch batch) throws SQLException {
        // The pool closes a connection after some ordinary SQL errors, which would then pass for an outage.
        Connection connection = pooled.unwrap(Connection.class);
        Future<?> running = threads.submit(() -> {
            subscriber.handler().handle(LentConnection.of(connection), batch);
            // Fails now for a deferred constraint, or for an SQL error that the handler swallowed.
            try (var statement = connection.createStatement()) {
                return statement.execute("SET CONSTRAINTS ALL IMMEDIATE");
            }
        });
        try {
            running.get(subscriber.timeout().toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException thrown) {
            Throwable cause = Objects.requireNonNullElse(thrown.getCause(), thrown);
            if (cause instanceof Handler.Unavailable unavailable) {
                throw unavailable;
            }
            // These problems are logged, so they leave out what the handler threw: it may quote a payload.
            if (isLockOrShortage(cause)) {
                throw new Problem(
                        Problem.Kind.UNEXPECTED,
                        "The handler of " + batch.group()
                                + " met a lock timeout, or a database that is short of disk, memory or connections.");
            }
            // Judged by our own connection: a handler's trouble with some other server is its failure like any other.
            if (!connection.isValid(SECONDS_TO_ANSWER) && (second == null || !second.isValid(SECONDS_TO_ANSWER))) {
                throw new Problem(
                        Problem.Kind.UNREACHABLE,
                        "The database cannot be reached. The handler of " + batch.group() + " lost its connection.");
            }
            throw new Failed(cause);
        } catch (TimeoutException hung) {
            if (!abandon(running, connection)) {
                throw new Problem(Problem.Kind.UNREACHABLE, "The database has stopped answering.", hung);
            }
            throw new Failed(new TimeoutException(
                    "The handler did not finish within " + subscriber.timeout().toMillis() + " ms"));
        } catch (InterruptedException stopping) {
            abandon(running, connection);
            Thread.currentThread().interrupt();
            throw Problem.cancelled();
        }
    }

    /** Whether the server is short of disk or memory, or someone else holds a lock. No message is to blame for that. */
    static boolean isLockOrShortage(Throwable thrown) {
        return Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
                .limit(20) // A chain of causes can be a circle.
                .anyMatch(link -> link instanceof SQLException sql
                        && sql.getSQLState() != null
                        && (sql.getSQLState().startsWith(OUT_OF_RESOURCES)
                                || sql.getSQLState().equals(LOCK_NOT_AVAILABLE)));
    }

    /**
     * Closes the connection under the handler, so that it cannot write anything if it wakes up later. Returns whether
     * the database still answered on it: if not, the handler was only waiting.
     */
    private boolean abandon(Future<?> running, Connection connection) throws SQLException {
        Future<Boolean> answers = threads.submit(() -> {
            connection.unwrap(PGConnection.class).cancelQuery();
            return connection.isValid(SECONDS_TO_ANSWER);
        });
        try {
            return answers.get(SECONDS_TO_ANSWER, TimeUnit.SECONDS);
        } catch (ExecutionException | TimeoutException silent) {
            return false;
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
            return false;
        } finally {
            connection.abort(Runnable::run);
            running.cancel(true);
        }
    }
}
