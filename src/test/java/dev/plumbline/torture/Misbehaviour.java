package dev.plumbline.torture;

import dev.plumbline.db.Endpoint;
import dev.plumbline.db.Problem;
import dev.plumbline.ledger.Account;
import dev.plumbline.ledger.Entry;
import dev.plumbline.ledger.Ledger;
import dev.plumbline.messaging.Envelope;
import dev.plumbline.messaging.MessageKey;
import dev.plumbline.messaging.Subscriber;
import dev.plumbline.torture.Consumers.HandlerFault;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Properties;

/** Producers, messages and handlers that misbehave. */
record Misbehaviour(Rig rig) {

    /** The transaction ends only after an entry that was appended later has been delivered. */
    void appendLate(boolean commit) {
        Entry entry = rig.entries.usage(rig.newId("late"), Entries.HOT, "", rig.random);
        try (Connection connection = connect()) {
            Ledger.append(connection, entry);
            rig.awaitDelivery();
            if (commit) {
                connection.commit();
                rig.acknowledged.add(List.of(entry));
            } else {
                connection.rollback();
            }
        } catch (SQLException failure) {
            throw Problem.of(failure);
        }
    }

    /**
     * Two transactions at each isolation level append to the hot account and another, in opposite orders and beside the
     * ordinary traffic. All six stay open on this one thread, so none may wait for another.
     */
    void appendInOppositeOrders() {
        List<Account> accounts = List.of(Entries.HOT, Entries.ACCOUNTS.get(1));
        var connections = new ArrayList<Connection>();
        var appended = new ArrayList<Entry>();
        try {
            for (int level : List.of(
                    Connection.TRANSACTION_READ_COMMITTED,
                    Connection.TRANSACTION_REPEATABLE_READ,
                    Connection.TRANSACTION_SERIALIZABLE)) {
                for (int order = 0; order < 2; order++) {
                    Connection connection = rig.keep(connect());
                    connection.setTransactionIsolation(level);
                    connection.setNetworkTimeout(Runnable::run, 60_000);
                    connections.add(connection);
                }
            }
            for (int turn = 0; turn < 8; turn++) {
                for (int nth = 0; nth < connections.size(); nth++) {
                    Entry entry =
                            rig.entries.usage(rig.newId("crossing"), accounts.get((turn + nth) % 2), "", rig.random);
                    Ledger.append(connections.get(nth), entry);
                    appended.add(entry);
                }
            }
            rig.awaitDelivery();
            for (Connection connection : connections) {
                connection.commit();
                connection.close();
            }
        } catch (SQLException failure) {
            throw Problem.of(failure);
        }
        rig.acknowledged.add(appended);
    }

    /** It holds a snapshot and a transaction id until the server next goes down, or the run ends. */
    void leaveTransactionIdle() {
        try (var statement = rig.keep(connect()).createStatement()) {
            statement.execute("SELECT pg_current_xact_id(), count(*) FROM plumbline.inbox");
        } catch (SQLException failure) {
            throw Problem.of(failure);
        }
        rig.awaitDelivery();
    }

    /** One entry among innocent ones that a summary's consumer cannot apply. Staff then requeue, discard and rebuild. */
    void appendPoison() {
        rig.producer.append(List.of(
                rig.entries.usage(rig.newId("bystander"), rig.random),
                rig.entries.usage(rig.newId(Consumers.GUILTY), Entries.ACCOUNTS.get(0), Site.POISON, rig.random),
                rig.entries.usage(rig.newId("bystander"), rig.random)));
    }

    void sendBadMessages() {
        send(
                Consumers.OUTSIDE,
                HandlerFault.THROW,
                HandlerFault.UNDECODABLE,
                HandlerFault.NUL,
                HandlerFault.MEGABYTE,
                HandlerFault.OVERFLOW);
    }

    void hangHandler() {
        send(Consumers.HASTY, HandlerFault.HANG);
    }

    void haltWorker() {
        send(Consumers.OUTSIDE, HandlerFault.HALT);
    }

    private void send(Subscriber subscriber, HandlerFault... faults) {
        // Dated ahead, so that a slow machine cannot make them older than the run's short retention.
        Instant sent = Waits.throughOutages(rig.site.owner()::now).plusSeconds(60);
        var batch = new ArrayList<Envelope>();
        for (HandlerFault fault : faults) {
            batch.add(new Envelope(new MessageKey(rig.newId(Consumers.GUILTY)), "outside", null, fault.name(), sent));
            batch.add(new Envelope(new MessageKey(rig.newId("bystander")), "outside", null, "1", sent));
        }
        Collections.shuffle(batch, rig.random);
        rig.broker.send(subscriber.group(), batch);
    }

    /** A service's own connection, which no fault cuts and which has none of the pool's limits. */
    private Connection connect() throws SQLException {
        Endpoint endpoint = rig.server.owner().as("service", Site.PASSWORD);
        var properties = new Properties();
        properties.putAll(endpoint.properties());
        Connection connection = DriverManager.getConnection(endpoint.url(), properties);
        connection.setAutoCommit(false);
        return connection;
    }
}
