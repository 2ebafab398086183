package dev.plumbline.ledger;

import static dev.plumbline.testing.Fixtures.ACME;
import static dev.plumbline.testing.Fixtures.BIRCH;
import static dev.plumbline.testing.Fixtures.DAY;
import static dev.plumbline.testing.Fixtures.append;
import static dev.plumbline.testing.Fixtures.usage;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plumbline.db.Endpoint;
import dev.plumbline.testing.TestDatabase;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Producers on connections of their own. Any wait for a lock fails at once, so no test depends on speed. */
class ProducersTest {

    final TestDatabase test = TestDatabase.migrated();
    final Endpoint service = test.login("plumbline_service");
    final List<Connection> connections = new ArrayList<>();

    @BeforeEach
    void countersExist() {
        append(test.database(), usage("a0", ACME, DAY, "1"), usage("b0", BIRCH, DAY, "1"));
    }

    @AfterEach
    void close() throws SQLException {
        for (Connection connection : connections) {
            connection.close();
        }
        test.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"read committed", "repeatable read", "serializable"})
    void oppositeOrdersNeitherWaitNorFail(String level) throws SQLException {
        Connection one = connect(level, "1ms");
        Connection other = connect(level, "1ms");
        for (Connection each : List.of(one, other)) {
            Ledger.save(each, ACME);
        }
        Ledger.append(one, usage("a1", ACME, DAY, "10"));
        Ledger.append(other, usage("b1", BIRCH, DAY, "200"));
        Ledger.append(one, usage("b2", BIRCH, DAY, "10"));
        Ledger.append(other, usage("a2", ACME, DAY, "200"));
        one.commit();
        other.commit();
        assertThat(counters()).containsExactly("acme 211", "birch 211");
    }

    @ParameterizedTest
    @ValueSource(strings = {"read committed", "repeatable read", "serializable"})
    void anOldSnapshotAppendsThoughEverySlotHasBeenWrittenSince(String level) throws SQLException {
        Connection old = connect(level, "1ms");
        Ledger.save(old, ACME);
        test.sql("""
                INSERT INTO plumbline.budget_counter_part SELECT 'acme', '2025-03-01', 0, generate_series(0, 999)
                ON CONFLICT (account_id, month, slot) DO UPDATE SET spent = budget_counter_part.spent""");
        Ledger.append(old, usage("a1", ACME, DAY, "10"));
        Ledger.append(old, usage("a2", ACME, DAY, "10"));
        old.commit();
        assertThat(counters()).containsExactly("acme 21", "birch 1");
    }

    @Test
    void anOpenBulkAppendToManyAccountsHoldsUpNobody() throws SQLException {
        Connection bulk = connect("read committed", "1ms");
        try (var statement = bulk.createStatement()) {
            statement.execute("""
                    INSERT INTO plumbline.account (id, name, currency)
                    SELECT n::text, '', 'USD' FROM generate_series(1, 20000) n UNION ALL SELECT 'acme', '', 'USD' ON CONFLICT DO NOTHING;
                    INSERT INTO plumbline.ledger_entry (id, account_id, amount, currency, used_at)
                    SELECT 'bulk' || id, id, 5, currency, '2025-03-10Z' FROM plumbline.account""");
        }
        Connection call = connect("read committed", "1ms");
        Ledger.save(call, ACME);
        Ledger.append(call, usage("a1", ACME, DAY, "10"));
        call.commit();
        bulk.commit();
        assertThat(counters()).contains("acme 16", "birch 6");
    }

    @ParameterizedTest
    @ValueSource(strings = {"read committed", "repeatable read", "serializable"})
    void aHotAccountTakesEveryAppendAndItsCounterStaysSmallWithNoWorker(String level) throws Exception {
        var producers = new ArrayList<Callable<Integer>>();
        for (int producer = 0; producer < 8; producer++) {
            // With no limit, since sessions also queue for a moment to extend a table's file.
            Connection connection = connect(level, "0");
            String name = producer + "-";
            producers.add(() -> {
                for (int call = 0; call < 200; call++) {
                    Ledger.append(connection, usage(name + call, ACME, DAY, "0.01"));
                    connection.commit();
                }
                return 0;
            });
        }
        var threads = Executors.newFixedThreadPool(8);
        try {
            for (Future<Integer> done : threads.invokeAll(producers)) {
                done.get();
            }
        } finally {
            threads.shutdown();
        }
        assertThat(counters()).containsExactly("acme 17", "birch 1");
        assertThat(test.count("plumbline.budget_counter_part")).isLessThan(64);
    }

    @Test
    void atSerializableTwoCallsCannotBothPassTheCapThatEachHasChecked() throws SQLException {
        var today = DayRange.dayOf(test.database().now());
        Connection one = connect("serializable", "1ms");
        Connection other = connect("serializable", "1ms");
        Budget.of(one, "acme");
        Budget.of(other, "acme");
        Ledger.append(one, usage("a1", ACME, today, "10"));
        one.commit();
        assertThatThrownBy(() -> {
                    Ledger.append(other, usage("a2", ACME, today, "10"));
                    other.commit();
                })
                .isInstanceOfSatisfying(
                        SQLException.class,
                        failure -> assertThat(failure.getSQLState()).isEqualTo("40001"));
    }

    private List<String> counters() {
        return test.column("SELECT account_id || ' ' || trim_scale(spent) FROM plumbline.budget_counter ORDER BY 1");
    }

    private Connection connect(String level, String lockTimeout) throws SQLException {
        var properties = new Properties();
        properties.putAll(service.properties());
        Connection connection = DriverManager.getConnection(service.url(), properties);
        connections.add(connection);
        try (var statement = connection.createStatement()) {
            statement.execute(
                    "SET default_transaction_isolation = '" + level + "'; SET lock_timeout = '" + lockTimeout + "'");
        }
        connection.setAutoCommit(false);
        return connection;
    }
}
