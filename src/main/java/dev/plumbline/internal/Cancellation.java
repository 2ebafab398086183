package dev.plumbline.internal;

import dev.plumbline.db.Problem;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;
import org.postgresql.PGConnection;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Lets one thread stop the work of another, including the SQL that it is waiting for. Work started through {@link
 * #run} needs no token passed to it: every transaction that it opens watches this cancellation.
 */
public final class Cancellation {

    private static final Logger LOG = LoggerFactory.getLogger(Cancellation.class);
    private static final ThreadLocal<Cancellation> CURRENT = ThreadLocal.withInitial(Cancellation::new);

    private final Set<Connection> busy = new HashSet<>();
    private volatile boolean cancelled;

    /** The cancellation that governs this thread. Outside {@link #run}, one that nobody else holds. */
    public static Cancellation current() {
        return CURRENT.get();
    }

    /** Ends a long loop that runs no SQL for a while. */
    public static void check() {
        if (current().cancelled) {
            throw Problem.cancelled();
        }
    }

    public <T> T run(Supplier<T> work) {
        Cancellation outer = CURRENT.get();
        CURRENT.set(this);
        try {
            return work.get();
        } finally {
            CURRENT.set(outer);
        }
    }

    /** Talks to the server, so keep it off a UI thread. */
    public synchronized void cancel() {
        cancelled = true;
        for (Connection connection : busy) {
            try {
                connection.unwrap(PGConnection.class).cancelQuery();
            } catch (SQLException lost) {
                LOG.debug("The running statement could not be cancelled", lost);
            }
        }
    }

    public boolean isCancelled() {
        return cancelled;
    }

    public synchronized void watch(Connection connection) {
        busy.add(connection);
    }

    /** Waits for a cancel under way, which must not hit the connection's next user. */
    public synchronized void release(Connection connection) {
        busy.remove(connection);
    }
}
