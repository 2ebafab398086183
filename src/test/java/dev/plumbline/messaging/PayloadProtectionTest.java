package dev.plumbline.messaging;

import static dev.plumbline.testing.Fixtures.use;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Named.named;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import dev.plumbline.app.deadletters.DeadLetterFilter;
import dev.plumbline.app.deadletters.DeadLetterGroup;
import dev.plumbline.app.deadletters.DeadLetterPlan;
import dev.plumbline.app.deadletters.DeadLetters;
import dev.plumbline.app.messages.Messages;
import dev.plumbline.db.Database;
import dev.plumbline.db.Schema;
import dev.plumbline.internal.Sql;
import dev.plumbline.testing.Fixtures;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.worker.Worker;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.ds.PGSimpleDataSource;
import org.slf4j.LoggerFactory;

/** What an error quotes of a payload reaches admins, and neither support, finance nor a log. */
class PayloadProtectionTest {

    private static final String SECRET = "Rumpelstiltskin";
    private static final String PAYLOAD = "{\"name\":\"" + SECRET + "\"}";
    private static final MessageKey KEY = new MessageKey("order");

    @AutoClose
    final TestDatabase test = TestDatabase.migrated();

    /** As a service opens it, with the driver's own defaults. */
    @AutoClose
    final Database plain = Database.open(plainSource(), Database.Use.WORKER);

    final Logger logger = (Logger) LoggerFactory.getLogger("dev.plumbline");
    final ListAppender<ILoggingEvent> log = new ListAppender<>();

    @BeforeEach
    void listen() {
        test.sql("CREATE TABLE effect (body text CHECK (body = ''))");
        log.start();
        logger.addAppender(log);
    }

    @AfterEach
    void stopListening() {
        logger.detachAppender(log);
    }

    static Stream<Named<Handler.OfOne>> indiscreetHandlers() {
        return Stream.of(
                named(
                        "a failing row",
                        (connection, envelope) -> run(connection, "INSERT INTO effect VALUES ('" + PAYLOAD + "')")),
                named("a failed cast", (connection, envelope) -> run(connection, "SELECT '" + PAYLOAD + "'::int")),
                named("a failed batch", (connection, envelope) -> {
                    try (var statement = connection.prepareStatement("INSERT INTO effect VALUES (?)")) {
                        statement.setString(1, PAYLOAD);
                        statement.addBatch();
                        statement.executeBatch();
                    }
                }),
                named("a value in the message", (connection, envelope) -> {
                    throw new IllegalStateException("Nobody is called " + SECRET);
                }),
                named("a value that was looked up", (connection, envelope) -> {
                    throw new IllegalStateException(SECRET + ": no field \"" + SECRET + "\" in x" + SECRET);
                }),
                named("a value in the cause", (connection, envelope) -> {
                    throw new IllegalStateException("Refused", new IllegalArgumentException(PAYLOAD));
                }));
    }

    @ParameterizedTest
    @MethodSource("indiscreetHandlers")
    void aRecordedFailure(Handler.OfOne handler) {
        Worker.drain(plain, List.of(oneMessageFor(handler)));
        Database admin = test.as("plumbline_admin");
        var letters = use(DeadLetters.class, admin);
        String cause = letters.groups(DeadLetterFilter.ALL).get(0).cause();
        assertThat(letters.groups(DeadLetterFilter.ALL).get(0).error()).contains(": ");
        assertThat(use(DeadLetters.class, test.as("plumbline_support")).groups(DeadLetterFilter.ALL))
                .extracting(DeadLetterGroup::errorOrCause)
                .containsExactly(cause);
        letters.carryOut(
                letters.preview(DeadLetterPlan.Action.DISCARD, DeadLetterFilter.ALL.inGroup("shop", cause)),
                "why",
                null);

        assertOnlyAdminsReadIt(test);
        assertThat(log.list)
                .extracting(ILoggingEvent::getFormattedMessage)
                .containsExactly("shop failed on \"order\": " + cause);
        assertThat(use(Messages.class, test.as("plumbline_support"))
                        .trail(KEY)
                        .orElseThrow()
                        .events()
                        .get(0)
                        .errorOrCause())
                .isEqualTo(cause);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "DO $$ BEGIN RAISE 'Busy' USING ERRCODE = '55P03'; END $$",
                "SELECT pg_terminate_backend(pg_backend_pid())",
                "SELECT 1 / 0"
            })
    void aFailureThatIsNotRecordedAndSoReachesTheWorkersLog(String statement) {
        test.sql("ALTER TABLE plumbline.inbox_event ADD CHECK (false)");
        Subscriber shop = oneMessageFor((connection, envelope) -> {
            throw new IllegalStateException(SECRET, catchThrowable(() -> run(connection, statement)));
        });
        assertThat(Failure.of(catchThrowable(() -> new PostgresInbox(plain).deliver(shop)))
                        .stackTrace())
                .contains("Problem")
                .doesNotContain(SECRET);
    }

    @Test
    void whatTheFirstReleaseRecorded() {
        try (TestDatabase old = TestDatabase.empty()) {
            Flyway.configure()
                    .dataSource(old.database().dataSource())
                    .schemas("plumbline")
                    .table("schema_history")
                    .locations("classpath:dev/plumbline/db/migration")
                    .placeholderReplacement(false)
                    .repeatableSqlMigrationPrefix("None")
                    .target("1")
                    .load()
                    .migrate();
            old.sql("""
                    SET LOCAL search_path = plumbline;
                    CREATE TEMP TABLE failure (key, cause, error) ON COMMIT DROP AS VALUES
                        ('order', 'IOException: No %1$s', 'IOException: No %1$s'),
                        ('b', 'IOException: HTTP #', 'IOException: HTTP 503'),
                        ('c', 'IOException: HTTP #', 'IOException: HTTP 400');
                    INSERT INTO consumer_group (name) VALUES ('shop');
                    INSERT INTO inbox (consumer_group, message_key, state, due_at, closed_at, cause, sent_at, topic, payload)
                    SELECT 'shop', key, 'dead', NULL, now(), cause, now(), 'topic', '%2$s' FROM failure;
                    INSERT INTO inbox_event (consumer_group, message_key, kind, attempt, error, stack_trace)
                    SELECT 'shop', key, 'failed', 1, error, error FROM failure;
                    INSERT INTO audit_log (actor, action, subject, reason, effect)
                    SELECT 'amara', 'requeue', 'shop, ' || cause, 'why', '' FROM failure ORDER BY key;
                    INSERT INTO audit_log (actor, action, subject, reason, effect)
                    VALUES ('amara', 'discard', 'shop, Database: pruned %1$s', 'why', '');
                    INSERT INTO audit_account SELECT 'acme', id, 1 FROM audit_log""".formatted(SECRET, PAYLOAD));

            Schema.migrate(old.database());

            assertOnlyAdminsReadIt(old);
            assertThat(use(DeadLetters.class, old.as("plumbline_admin")).groups(DeadLetterFilter.ALL))
                    .extracting(DeadLetterGroup::error)
                    .containsExactlyInAnyOrder("IOException: HTTP 400", "IOException: HTTP 503", "IOException: No #");
            Sql subject = Sql.of("SELECT subject FROM plumbline.audit_entry WHERE action = 'discard'");
            assertThat(old.as("plumbline_admin").read(subject::texts))
                    .containsExactly("shop, Database: pruned " + SECRET);
            assertThat(old.as("plumbline_finance").read(subject::texts))
                    .containsExactly("shop, Database (the rest is for admins)");
            assertThatThrownBy(() ->
                            old.as("plumbline_finance").read(Sql.of("SELECT subject FROM plumbline.audit_log")::texts))
                    .hasMessageContaining("permission denied");
        }
    }

    private static void assertOnlyAdminsReadIt(TestDatabase database) {
        assertThat(use(Messages.class, database.as("plumbline_admin"))
                        .trail(KEY)
                        .orElseThrow()
                        .events()
                        .get(0)
                        .stackTrace())
                .contains(SECRET);
        assertThat(columnsWithTheSecret(database.as("plumbline_admin"))).contains("inbox_event.stack_trace");
        assertThat(columnsWithTheSecret(database.as("plumbline_support", "plumbline_finance")))
                .isEmpty();
    }

    private static List<String> columnsWithTheSecret(Database login) {
        return login.read(Sql.of("""
                SELECT table_name || '.' || column_name FROM information_schema.columns
                WHERE CASE WHEN table_schema = 'plumbline' THEN
                    query_to_xml(format('SELECT %I::text FROM plumbline.%I', column_name, table_name), false, false, '')::text
                        LIKE '%' || :secret || '%' END""").with("secret", SECRET)::texts);
    }

    private Subscriber oneMessageFor(Handler.OfOne handler) {
        var shop = Subscriber.of("shop", List.of(), Handler.each(handler))
                .withRetries(Fixtures.atOnce(1))
                .subscribe(plain);
        var envelope = new Envelope(KEY, "topic", null, PAYLOAD, Instant.now());
        plain.write(handle -> new PostgresInbox(plain).accept(handle.getConnection(), "shop", envelope));
        return shop;
    }

    private PGSimpleDataSource plainSource() {
        var source = new PGSimpleDataSource();
        source.setUrl(test.endpoint().url());
        source.setUser(test.endpoint().properties().get("user"));
        source.setPassword(test.endpoint().properties().get("password"));
        return source;
    }

    private static void run(Connection connection, String sql) throws SQLException {
        try (var statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
