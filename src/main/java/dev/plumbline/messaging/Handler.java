package dev.plumbline.messaging;

import java.sql.Connection;

/**
 * Applies messages. What it writes on the connection commits together with their done marks, so it happens exactly
 * once; the connection refuses to commit or roll back. Effects outside the database happen at least once.
 */
@FunctionalInterface
public interface Handler {

    /** If this throws, all that it wrote is rolled back, and the messages are retried one by one. */
    void handle(Connection connection, Batch batch) throws Exception;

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
