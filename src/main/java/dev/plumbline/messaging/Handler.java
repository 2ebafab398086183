package dev.plumbline.messaging;

import java.sql.Connection;

/**
 * Applies messages. What it writes on the connection commits together with their done marks, so it happens exactly
 * once; the connection refuses to commit or roll back. Effects outside the database happen at least once.
 */
@FunctionalInterface
public interface Handler {

    void handle(Connection connection, Batch batch) throws Exception;

    /** A handler's work for one message. */
    @FunctionalInterface
    interface OfOne {
        void handle(Connection connection, Envelope envelope) throws Exception;
    }

    static Handler each(OfOne handler) {
        return (connection, batch) -> {
            for (Envelope envelope : batch.envelopes(connection)) {
                handler.handle(connection, envelope);
            }
        };
    }
}
