package dev.plumbline.messaging;

import dev.plumbline.db.Problem;
import java.sql.Connection;

/**
 * Applies messages. What it writes on the connection commits together with their done marks, so it happens exactly
 * once; the connection refuses to commit or roll back. Effects outside the database happen at least once.
 */
@FunctionalInterface
public interface Handler {

    /** If this throws, all that it wrote is rolled back, and the messages are retried one by one. */
    void handle(Connection connection, Batch batch) throws Exception;

    /**
     * For a handler to throw when what it delivers to is away, so that no message is at fault. The batch is rolled back
     * and stays as it was: no attempt is counted, however long that lasts. A worker logs the message.
     */
    final class Unavailable extends Problem {
        public Unavailable(String message) {
            super(Kind.UNREACHABLE, message);
        }
    }

    /** A handler's work for one message. */
    @FunctionalInterface
    interface OfOne {
        void handle(Connection connection, Envelope envelope) throws Exception;
    }

    /** A handler that takes a batch's messages one after another, oldest first, in the batch's transaction. */
    static Handler each(OfOne handler) {
        return (connection, batch) -> {
            for (Envelope envelope : batch.envelopes(connection)) {
                handler.handle(connection, envelope);
            }
        };
    }
}
