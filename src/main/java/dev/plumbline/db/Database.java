package dev.plumbline.db;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.plumbline.internal.Cancellation;
import dev.plumbline.internal.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import javax.sql.DataSource;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.HandleCallback;
import org.jdbi.v3.core.HandleConsumer;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.jdbi.v3.core.statement.SqlStatements;
import org.jdbi.v3.core.statement.StatementContext;
import org.jdbi.v3.core.statement.StatementCustomizer;
import org.jdbi.v3.core.statement.TemplateEngine;

/**
 * A connection pool, for a worker and an inbox to run on. Every setting is local to its transaction, so it works
 * behind a transaction pooler. Failures come out as {@link Problem}s.
 */
public final class Database implements AutoCloseable {

    /**
     * How a process uses its pool.
     *
     * @param applicationName as {@code pg_stat_activity} shows it
     * @param connections the most that are open at once
     * @param idleConnections the most that stay open while none is in use
     * @param statementTimeout zero for none
     */
    public record Use(String applicationName, int connections, int idleConnections, Duration statementTimeout) {
        /** For a window, whose statements end after two minutes. */
        public static final Use CONSOLE = new Use("Plumbline console", 6, 2, Duration.ofMinutes(2));
        /** For a short-lived program, such as a migration. */
        public static final Use COMMAND = new Use("Plumbline command", 4, 4, Duration.ZERO);
        /** For a process that runs a worker. */
        public static final Use WORKER = new Use("Plumbline worker", 10, 10, Duration.ZERO);

        /** The same, with a limit of ten minutes on a statement where there was none. */
        public Use withTimeLimit() {
            return statementTimeout.isZero()
                    ? new Use(applicationName, connections, idleConnections, Duration.ofMinutes(10))
                    : this;
        }
    }

    private static final String READ = "ISOLATION LEVEL REPEATABLE READ, READ ONLY";
    /** The server ends a write whose client is silent for this long, such as a laptop that was shut, to free its locks. */
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(15);

    private static final String WRITE =
            "ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = "
                    + LONGEST_SILENCE.toMillis();
    private static final long LEAST_NETWORK_MARGIN_MILLIS = 1_000;
    private static final ThreadLocal<Snapshot> SNAPSHOT = new ThreadLocal<>();

    private record Snapshot(Database database, Handle handle) {}

    private final HikariDataSource pool;
    private final Use use;
    private final UnaryOperator<Problem> explain;
    private final Jdbi jdbi;

    private Database(HikariDataSource pool, Use use, UnaryOperator<Problem> explain) {
        this.explain = explain;
        this.pool = pool;
        this.use = use;
        this.jdbi = Jdbi.create(pool);
        jdbi.setTemplateEngine(TemplateEngine.NOP);
        // Jdbi's own mappers for these go through the JVM's time zone and the Julian calendar.
        jdbi.registerColumnMapper(
                LocalDate.class, (result, column, context) -> result.getObject(column, LocalDate.class));
        jdbi.registerColumnMapper(Instant.class, (result, column, context) -> {
            OffsetDateTime time = result.getObject(column, OffsetDateTime.class);
            return time == null ? null : time.toInstant();
        });
        jdbi.getConfig(SqlStatements.class).setUnusedBindingAllowed(true).addCustomizer(new StatementCustomizer() {
            @Override
            public void beforeExecution(java.sql.PreparedStatement statement, StatementContext context) {
                Cancellation.check();
            }
        });
    }

    /**
     * Connects at once, so that a wrong address or password fails here. Of several hosts it takes the primary, if that
     * answers and the endpoint asks for nothing else.
     */
    public static Database open(Endpoint endpoint, Use use) {
        return open(endpoint, use, UnaryOperator.identity());
    }

    /**
     * The same, for a caller that knows more than the driver does about why its server fails.
     *
     * @hidden
     */
    public static Database open(Endpoint endpoint, Use use, UnaryOperator<Problem> explain) {
        var config = new HikariConfig();
        config.setDriverClassName("org.postgresql.Driver");
        config.setJdbcUrl(endpoint.url());
        config.addDataSourceProperty("ApplicationName", use.applicationName());
        config.addDataSourceProperty("tcpKeepAlive", "true");
        // Named statements do not survive a transaction pooler, and their generic plans suit no skewed ledger.
        config.addDataSourceProperty("prepareThreshold", "0");
        // A server's error detail can quote a whole row, which must not reach logs or error histories.
        config.addDataSourceProperty("logServerErrorDetail", "false");
        if (endpoint.hasSeveralHosts()) {
            config.addDataSourceProperty("targetServerType", "preferPrimary");
        }
        endpoint.properties().forEach(config::addDataSourceProperty);
        return open(config, use, explain);
    }

    /** Borrows connections from a service's own data source. */
    public static Database open(DataSource source, Use use) {
        var config = new HikariConfig();
        config.setDataSource(source);
        return open(config, use, UnaryOperator.identity());
    }

    private static Database open(HikariConfig config, Use use, UnaryOperator<Problem> explain) {
        config.setExceptionOverride(new DropStandbyConnections());
        config.setPoolName(use.applicationName());
        config.setMaximumPoolSize(use.connections());
        config.setMinimumIdle(0);
        config.setIdleTimeout(Duration.ofMinutes(1).toMillis());
        config.setConnectionTimeout(Duration.ofSeconds(5).toMillis());
        config.setValidationTimeout(Duration.ofSeconds(2).toMillis());
        try {
            return new Database(new HikariDataSource(config), use, explain);
        } catch (RuntimeException failure) {
            throw explain.apply(Problem.of(failure));
        }
    }

    /**
     * Runs read-only work in one snapshot. Reads nested in it, on the same thread, share that snapshot.
     *
     * @hidden
     */
    public <T> T read(HandleCallback<T, SQLException> work) {
        Snapshot outer = SNAPSHOT.get();
        if (outer != null && outer.database() == this) {
            return translating(() -> work.withHandle(outer.handle()));
        }
        return transaction(READ, Duration.ZERO, handle -> {
            SNAPSHOT.set(new Snapshot(this, handle));
            try {
                return work.withHandle(handle);
            } finally {
                SNAPSHOT.set(outer);
            }
        });
    }

    /**
     * Makes every {@link #read} in the work see the same instant.
     *
     * @hidden
     */
    public <T> T inOneSnapshot(Supplier<T> work) {
        return read(handle -> work.get());
    }

    /**
     * Runs work in a transaction of its own, at READ COMMITTED whatever the server's default.
     *
     * @hidden
     */
    public <T> T write(HandleCallback<T, SQLException> work) {
        return write(Duration.ZERO, work);
    }

    /**
     * The same, for work that must not hang on a connection which has gone silent without closing.
     *
     * @param timeout how long each statement may take; zero for the pool's own limit, and none on silence
     * @hidden
     */
    public <T> T write(Duration timeout, HandleCallback<T, SQLException> work) {
        return transaction(WRITE, timeout, work);
    }

    /**
     * As {@link #write}, for work with no result.
     *
     * @hidden
     */
    public void execute(HandleConsumer<SQLException> work) {
        write(handle -> {
            work.useHandle(handle);
            return true;
        });
    }

    /**
     * Runs one statement for its effect, in a transaction of its own.
     *
     * @hidden
     */
    public void execute(Sql statement) {
        write(statement::run);
    }

    /** The database's clock, the only one that Plumbline trusts. */
    public Instant now() {
        return read(handle -> Sql.of("SELECT now()").one(handle, Instant.class));
    }

    /** The pool. Closing this database closes it. */
    public DataSource dataSource() {
        return pool;
    }

    private <T> T transaction(String mode, Duration timeout, HandleCallback<T, SQLException> work) {
        Cancellation cancellation = Cancellation.current();
        return translating(() -> {
            try (Handle handle = jdbi.open()) {
                Connection connection = handle.getConnection();
                if (!timeout.isZero()) {
                    // Later than the server's own limit, so that it ends only a connection that has gone silent.
                    long margin = Math.max(timeout.toMillis() / 4, LEAST_NETWORK_MARGIN_MILLIS);
                    connection.setNetworkTimeout(Runnable::run, Math.toIntExact(timeout.toMillis() + margin));
                }
                cancellation.watch(connection);
                try {
                    return handle.inTransaction(begun -> {
                        configure(connection, mode, timeout.isZero() ? use.statementTimeout() : timeout);
                        return work.withHandle(begun);
                    });
                } finally {
                    cancellation.release(connection);
                }
            } finally {
                trimIdleConnections();
            }
        });
    }

    private static void configure(Connection connection, String mode, Duration timeout) throws SQLException {
        try (var statement = connection.createStatement()) {
            // Compiling a plan costs more than any of Plumbline's statements gains from it.
            statement.execute("SET TRANSACTION " + mode + "; SET LOCAL jit = off; SET LOCAL statement_timeout = "
                    + timeout.toMillis());
        }
    }

    /** Only the surplus goes: a new connection has to sign in, and its server process starts with empty caches. */
    private void trimIdleConnections() {
        var state = pool.getHikariPoolMXBean();
        try {
            while (state.getActiveConnections() == 0 && state.getIdleConnections() > use.idleConnections()) {
                pool.evictConnection(pool.getConnection());
            }
        } catch (SQLException closedOrUnreachable) {
            state.softEvictConnections();
        }
    }

    private interface Work<T> {
        T run() throws SQLException;
    }

    private <T> T translating(Work<T> work) {
        try {
            return work.run();
        } catch (SQLException | JdbiException failure) {
            throw explain.apply(Problem.of(failure));
        }
    }

    @Override
    public void close() {
        pool.close();
    }
}
