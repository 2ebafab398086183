package dev.plumbline.messaging;

import dev.plumbline.db.Problem;
import dev.plumbline.db.Threads;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.postgresql.PGConnection;

/** Runs a handler on a thread that can be left behind if it hangs, and tells its failures from the database's. */
final class HandlerRunner {

    /** The handler is to blame. */
    static final class Failed extends RuntimeException {
        private final Failure failure;

        Failed(Throwable cause) {
            super(cause);
            this.failure = Failure.of(cause);
        }

        Failure failure() {
            return failure;
        }
    }

    private final ExecutorService threads = Executors.newCachedThreadPool(Threads.daemons("handler"));

    void run(Subscriber subscriber, Connection connection, Batch batch) throws SQLException {
        Future<?> running = threads.submit(() -> {
            subscriber.handler().handle(connection, batch);
            // Fails now for a deferred constraint, or for an SQL error that the handler swallowed.
            try (var statement = connection.createStatement()) {
                return statement.execute("SET CONSTRAINTS ALL IMMEDIATE");
            }
        });
        try {
            running.get(subscriber.timeout().toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException thrown) {
            Throwable cause = Objects.requireNonNullElse(thrown.getCause(), thrown);
            throw isOutage(connection, cause) ? Problem.of(cause) : new Failed(cause);
        } catch (TimeoutException hung) {
            abandon(running, connection);
            throw new Failed(new TimeoutException(
                    "The handler did not finish within " + subscriber.timeout().toMillis() + " ms"));
        } catch (InterruptedException stopping) {
            abandon(running, connection);
            Thread.currentThread().interrupt();
            throw Problem.cancelled();
        }
    }

    /** Judged by our own connection: a handler's trouble with some other server is its failure like any other. */
    private static boolean isOutage(Connection connection, Throwable cause) throws SQLException {
        boolean serverOutOfResources = cause instanceof SQLException sql
                && sql.getSQLState() != null
                && sql.getSQLState().startsWith("53");
        return serverOutOfResources || !connection.isValid(5);
    }

    /** Closes the connection under the handler, so that it cannot write anything if it wakes up later. */
    private static void abandon(Future<?> running, Connection connection) throws SQLException {
        connection.unwrap(PGConnection.class).cancelQuery();
        connection.abort(Runnable::run);
        running.cancel(true);
    }
}
