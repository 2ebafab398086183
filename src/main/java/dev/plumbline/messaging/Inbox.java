package dev.plumbline.messaging;

import java.sql.Connection;
import java.sql.SQLException;

/** Turns at-least-once delivery into an effect that happens once per consumer group and message key. */
public interface Inbox {

    /** What became of an envelope. Each of them can be acknowledged to the broker. */
    enum Receipt {
        /** It is new, and will be delivered. */
        ACCEPTED,
        /** The group has this key already. */
        DUPLICATE,
        /** It waits among the dead letters: it is too old to tell whether it was handled before, or holds text that cannot be stored. */
        PARKED
    }

    /**
     * Takes an envelope from an outside broker. Acknowledge it there once the connection has committed. Each call
     * locks its message, so a transaction that takes several should take them in the order of their keys.
     */
    Receipt accept(Connection connection, String group, Envelope envelope) throws SQLException;

    /** Gives the subscriber one round of what is due, and returns how many messages were tried. */
    int deliver(Subscriber subscriber);
}
