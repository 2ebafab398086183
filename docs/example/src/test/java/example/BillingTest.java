package example;

import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.plumbline.db.Database;
import dev.plumbline.db.Schema;
import dev.plumbline.ledger.Account;
import dev.plumbline.ledger.Entry;
import dev.plumbline.ledger.Kind;
import dev.plumbline.ledger.Ledger;
import dev.plumbline.ledger.Money;
import dev.plumbline.ledger.Usage;
import dev.plumbline.messaging.Envelope;
import dev.plumbline.messaging.Inbox.Receipt;
import dev.plumbline.messaging.MessageKey;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.postgresql.ds.PGSimpleDataSource;

/** Needs a throwaway server, which the {@code check} script provides. */
class BillingTest {

    /** Costs 0.6. */
    private static final Usage CALL = Usage.of("large", "chat", "production")
            .input(100_000, new BigDecimal("3"))
            .output(20_000, new BigDecimal("15"));

    private static DataSource service;
    private static Billing billing;

    @BeforeAll
    static void startAsAServiceLogin() throws SQLException {
        String password = Objects.requireNonNull(System.getenv("EXAMPLE_PASSWORD"), "Run docs/example/check.");
        execute(source("postgres", "owner", password), "CREATE DATABASE billing");
        DataSource owner = source("billing", "owner", password);
        try (var database = Database.open(owner, Database.Use.COMMAND)) {
            Schema.migrate(database);
        }
        execute(owner, """
                CREATE ROLE billing LOGIN PASSWORD 'billing' IN ROLE plumbline_service;
                CREATE TABLE public.receipt (message_key text, body jsonb);
                GRANT SELECT, INSERT ON public.receipt TO billing""");
        service = source("billing", "billing", "billing");
        billing = new Billing(service);
    }

    @AfterAll
    static void stop() {
        billing.close();
    }

    @Test
    void aCallCountsOnceAndOnlyIfItsTransactionCommits() throws SQLException {
        var account = Account.of("acme", "Acme", "USD");
        Instant at = Instant.now();
        try (Connection connection = service.getConnection()) {
            Ledger.save(connection, account);
            connection.setAutoCommit(false);
            billing.recordCall(connection, "withdrawn", account, at, CALL);
            connection.rollback();
            billing.recordCall(connection, "kept", account, at, CALL);
            billing.recordCall(connection, "kept", account, at, CALL);
            connection.commit();
        }
        assertEquals("kept", value("SELECT string_agg(id, ',') FROM plumbline.ledger_entry WHERE account_id = 'acme'"));
        eventually("0.6", "SELECT trim_scale(sum(amount)) FROM plumbline.daily_by_account WHERE account_id = 'acme'");
    }

    @Test
    void theCapSeesACallAtOnce() throws SQLException {
        var account = Account.of("capped", "Capped", "USD").withMonthlyCap(BigDecimal.ONE);
        try (Connection connection = service.getConnection();
                var clock = connection.createStatement()) {
            // One transaction has one now(), so the month cannot turn between the call and the check.
            connection.setAutoCommit(false);
            var now = clock.executeQuery("SELECT now()");
            now.next();
            Ledger.save(connection, account);
            assertTrue(billing.mayCall(connection, account, new BigDecimal("0.6")));
            billing.recordCall(connection, "first", account, now.getTimestamp(1).toInstant(), CALL);
            assertFalse(billing.mayCall(connection, account, new BigDecimal("0.6")));
            assertTrue(billing.mayCall(connection, account, new BigDecimal("0.4")));
        }
    }

    @Test
    void theConsumerHearsOfATopUp() throws SQLException {
        try (Connection connection = service.getConnection()) {
            Ledger.save(connection, Account.of("payer", "Payer", "USD"));
            Ledger.append(connection, Entry.of("paid", "payer", Kind.TOP_UP, Money.of("-50", "USD"), Instant.now()));
        }
        eventually("payer", "SELECT string_agg(body ->> 'account', ',') FROM receipt WHERE message_key = 'entry:paid'");
    }

    @Test
    void aBrokersMessageIsHandledOnce() throws SQLException {
        var envelope = new Envelope(new MessageKey("shop:17"), "shop.paid", null, "{}", Instant.now());
        try (Connection connection = service.getConnection()) {
            assertEquals(Receipt.ACCEPTED, billing.receive(connection, envelope));
            eventually("1", "SELECT count(*) FROM receipt WHERE message_key = 'shop:17'");
            assertEquals(Receipt.DUPLICATE, billing.receive(connection, envelope));
        }
    }

    @Test
    void aMessageOlderThanTheRetentionIsParked() throws SQLException {
        Instant longAgo = Instant.now().minus(Duration.ofDays(31));
        try (Connection connection = service.getConnection()) {
            var envelope = new Envelope(new MessageKey("shop:1"), "shop.paid", null, "{}", longAgo);
            assertEquals(Receipt.PARKED, billing.receive(connection, envelope));
        }
        assertEquals("dead", value("SELECT state FROM plumbline.inbox WHERE message_key = 'shop:1'"));
    }

    private static DataSource source(String database, String user, String password) {
        var source = new PGSimpleDataSource();
        source.setUrl("jdbc:postgresql://127.0.0.1:" + System.getenv("EXAMPLE_PORT") + "/" + database);
        source.setUser(user);
        source.setPassword(password);
        return source;
    }

    private static void execute(DataSource source, String sql) throws SQLException {
        try (Connection connection = source.getConnection();
                var statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private static String value(String query) throws SQLException {
        try (Connection connection = service.getConnection();
                var statement = connection.createStatement();
                var result = statement.executeQuery(query)) {
            result.next();
            return result.getString(1);
        }
    }

    private static void eventually(String expected, String query) {
        await().atMost(Duration.ofMinutes(1)).untilAsserted(() -> assertEquals(expected, value(query)));
    }
}
