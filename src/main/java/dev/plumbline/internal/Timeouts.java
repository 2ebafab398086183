package dev.plumbline.internal;

import dev.plumbline.db.Database;
import dev.plumbline.db.Problem;
import java.sql.SQLException;
import java.time.Duration;
import org.jdbi.v3.core.HandleCallback;

/** Limits on a worker's statements. Past one, the worker gives up on the connection and takes another. */
public final class Timeouts {

    /** For statements that take milliseconds. */
    public static final Duration SHORT = Duration.ofSeconds(20);

    /** For a batch of pruning or of records from a topic, and the first try of a step of the scheduled rebuild or check. */
    public static final Duration LONG = Duration.ofMinutes(2);

    private Timeouts() {}

    /**
     * Fails on a connection that stays silent past the limit. If the server itself ends the work at the limit, the work
     * is only slow, and starts again with twice the time.
     */
    static <T> T writeDoubling(Database database, Duration first, HandleCallback<T, SQLException> work) {
        for (Duration timeout = first; ; timeout = timeout.multipliedBy(2)) {
            try {
                return database.write(timeout, work);
            } catch (Problem problem) {
                if (timeout.isZero() || problem.kind() != Problem.Kind.TIMEOUT) {
                    throw problem;
                }
            }
        }
    }
}
