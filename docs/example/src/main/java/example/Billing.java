package example;

import dev.plumbline.db.Database;
import dev.plumbline.db.Schema;
import dev.plumbline.ledger.Account;
import dev.plumbline.ledger.Budget;
import dev.plumbline.ledger.Entry;
import dev.plumbline.ledger.Kind;
import dev.plumbline.ledger.Ledger;
import dev.plumbline.ledger.Usage;
import dev.plumbline.messaging.Envelope;
import dev.plumbline.messaging.Handler;
import dev.plumbline.messaging.Inbox;
import dev.plumbline.messaging.PostgresInbox;
import dev.plumbline.messaging.Subscriber;
import dev.plumbline.worker.Worker;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import javax.sql.DataSource;

public final class Billing implements AutoCloseable {

    private final Database database;
    private final Inbox inbox;
    private final Worker worker;

    /** Registers a consumer, and starts delivering to it. */
    public Billing(DataSource source) {
        database = Database.open(source, Database.Use.WORKER);
        Schema.require(database);
        inbox = new PostgresInbox(database);
        var receipts = Subscriber.of("receipts", List.of(Kind.TOP_UP.topic()), Handler.each(Billing::writeReceipt));
        worker = Worker.start(database, List.of(receipts));
    }

    /** Before a call: does its likely cost fit under this month's cap? */
    public boolean mayCall(Connection connection, Account account, BigDecimal estimate) throws SQLException {
        return Budget.of(connection, account.id()).allows(estimate);
    }

    /** After a call: the charge commits or rolls back with the rest of your transaction. */
    public void recordCall(Connection connection, String callId, Account account, Instant at, Usage usage)
            throws SQLException {
        Ledger.append(connection, Entry.call(callId, account, at, usage));
    }

    /** For a message from your own broker. Acknowledge it there once the connection has committed. */
    public Inbox.Receipt receive(Connection connection, Envelope envelope) throws SQLException {
        return inbox.accept(connection, "receipts", envelope);
    }

    private static void writeReceipt(Connection connection, Envelope envelope) throws SQLException {
        try (var insert = connection.prepareStatement("INSERT INTO receipt VALUES (?, ?::jsonb)")) {
            insert.setString(1, envelope.key().value());
            insert.setString(2, envelope.payload());
            insert.executeUpdate();
        }
    }

    @Override
    public void close() {
        worker.close();
        database.close();
    }
}
