package dev.plumbline.torture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Named.named;

import dev.plumbline.db.Database;
import dev.plumbline.db.Problem;
import dev.plumbline.messaging.Handler;
import dev.plumbline.messaging.PostgresInbox;
import dev.plumbline.messaging.Subscriber;
import dev.plumbline.testing.Fixtures;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.torture.Proxy.Moment;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** An attempt is counted when the handler is at fault, and only then. With one attempt allowed, that makes a dead letter. */
class BlameTest {

    private static final String EFFECT = "INSERT INTO effect VALUES (1)";
    private static final String HANG_UP = "SELECT pg_terminate_backend(pg_backend_pid())";
    private static final Handler WRITES = (connection, batch) -> run(connection, EFFECT);

    @AutoClose
    private final TestDatabase test = TestDatabase.migrated();

    @AutoClose
    private final Proxy proxy = new Proxy(() -> Proxy.portOf(test.endpoint()));

    @AutoClose
    private final Database proxied = Database.open(proxy.to(test.endpoint()), Database.Use.WORKER);

    private final PostgresInbox inbox = new PostgresInbox(proxied);
    private final PostgresInbox otherWorker = new PostgresInbox(test.database());

    static Stream<Named<Handler>> faultyHandlers() {
        return Stream.of(
                named("commits", (connection, batch) -> connection.commit()),
                named("rolls back", (connection, batch) -> connection.rollback()),
                named("turns autocommit on", (connection, batch) -> connection.setAutoCommit(true)),
                named("closes the connection and throws", (connection, batch) -> {
                    connection.close();
                    throw new IllegalStateException();
                }),
                named(
                        "meets an error that a pool takes for fatal",
                        (connection, batch) -> run(connection, "SELECT count(*) FROM effect FOR UPDATE")),
                named("hangs in SQL", (connection, batch) -> run(connection, "SELECT pg_sleep(60)")));
    }

    @ParameterizedTest
    @MethodSource("faultyHandlers")
    void aFaultyHandlerUsesAnAttemptAndLeavesNoEffect(Handler fault) {
        Handler handler = (connection, batch) -> {
            run(connection, EFFECT);
            fault.handle(connection, batch);
            run(connection, EFFECT);
        };

        inbox.deliver(oneMessageFor(handler).withTimeout(Duration.ofMillis(500)));

        assertThat(standing()).isEqualTo("dead, 1 attempts, 0 effects");
    }

    @ParameterizedTest
    @EnumSource
    void aCutConnectionCountsNoAttempt(Moment moment) {
        Subscriber subscriber = oneMessageFor(WRITES);
        var unused = proxy.cutAt(EFFECT, moment, () -> {});

        assertOutageIsFree(subscriber);
    }

    @Test
    void aConnectionThatGoesSilentCountsNoAttempt() {
        Subscriber subscriber = oneMessageFor(WRITES);
        var silenced = proxy.silenceAt(EFFECT, Moment.DURING);

        assertThatThrownBy(() -> inbox.deliver(subscriber.withTimeout(Duration.ofMillis(500))))
                .isInstanceOf(Problem.class);
        assertThat(silenced).isDone();
        test.sql(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND query = '"
                        + EFFECT + "'");
        inbox.deliver(subscriber);

        assertThat(standing()).isEqualTo("done, 0 attempts, 1 effects");
    }

    @Test
    void aMessageThatAlwaysBreaksItsOwnConnectionDiesAfterTenFreeTries() {
        Subscriber subscriber = oneMessageFor((connection, batch) -> run(connection, EFFECT + ";" + HANG_UP));

        deliverUntilDeliveries(subscriber, 11);

        assertThat(standing()).isEqualTo("dead, 1 attempts, 0 effects");
        assertThat(test.count("plumbline.inbox WHERE deliveries = 11")).isOne();
    }

    @Test
    void outagesCountNoAttemptHoweverOftenTheyStrikeOneMessage() {
        Subscriber struck = oneMessageFor((connection, batch) -> run(connection, """
                SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity
                WHERE datname = current_database() AND state = 'idle in transaction';""" + HANG_UP));

        deliverUntilDeliveries(struck, 13);
        assertThat(standing()).isEqualTo("pending, 0 attempts, 0 effects");

        inbox.deliver(Subscriber.of("group", List.of(), WRITES));
        assertThat(standing()).isEqualTo("done, 0 attempts, 1 effects");
    }

    private void deliverUntilDeliveries(Subscriber subscriber, int deliveries) {
        Waits.until("it was delivered " + deliveries + " times", () -> {
            var unused = catchThrowable(() -> inbox.deliver(subscriber));
            return test.count("plumbline.inbox WHERE deliveries >= " + deliveries) > 0;
        });
    }

    @Test
    void someoneElsesLockCountsNoAttempt() {
        Subscriber subscriber = oneMessageFor(WRITES);
        test.database().execute(handle -> {
            run(handle.getConnection(), "LOCK effect");
            assertThatThrownBy(() -> inbox.deliver(subscriber.withTimeout(Duration.ofSeconds(1))))
                    .hasMessageContaining("lock timeout");
        });
        inbox.deliver(subscriber);

        assertThat(standing()).isEqualTo("done, 0 attempts, 1 effects");
    }

    @Test
    void aWorkerThatWasTakenForDeadGetsTheAttemptBack() {
        Subscriber subscriber = cutOffUntilTakenForDead();

        inbox.deliver(subscriber);

        assertThat(standing()).isEqualTo("done, 0 attempts, 1 effects");
        assertThat(test.count("plumbline.inbox_event")).isZero();
    }

    @Test
    void anInterruptionThatAnotherWorkerRecordedIsNotRecordedAgain() {
        Subscriber subscriber = oneMessageFor(WRITES);
        test.sql("SELECT plumbline.inbox_accept('group', 'other', 'topic', NULL, '', now())");
        var unused = proxy.cutAt(EFFECT, Moment.DURING, () -> {});
        assertThatThrownBy(() -> inbox.deliver(subscriber)).hasMessageContaining("cannot be reached");
        recoverEveryDelivery(otherWorker);
        inbox.recover(Duration.ZERO);
        assertThat(test.column("SELECT lane || ' ' || deliveries FROM plumbline.inbox"))
                .containsExactly("fresh 1", "fresh 1");
    }

    @Test
    void itDoesNotUndoWhatAPersonDidMeanwhile() {
        Subscriber subscriber = cutOffUntilTakenForDead();
        for (String action : List.of("discard", "restore")) {
            test.sql("SELECT plumbline.act_on_dead_letters('" + action + "', 'Why'" + ", NULL".repeat(9) + ")");
        }

        inbox.deliver(subscriber);

        assertThat(standing()).isEqualTo("dead, 1 attempts, 0 effects");
    }

    @Test
    void aFailureThatCannotBeRecordedHoldsUpNothingElse() {
        Subscriber failing = oneMessageFor((connection, batch) -> run(connection, "SELECT 1 / 0"));
        test.sql("ALTER TABLE plumbline.inbox_event ADD CHECK (kind <> 'failed')");
        assertThatThrownBy(() -> inbox.deliver(failing)).hasMessageContaining("check constraint");

        recoverEveryDelivery(inbox);

        assertThat(standing()).isEqualTo("dead, 1 attempts, 0 effects");
    }

    @Test
    void aDeliveryWhoseClaimWasPrunedDoesNotJamRecovery() {
        oneMessageFor(WRITES);
        test.sql("SELECT plumbline.inbox_pick(gen_random_uuid(), 'group', 'fresh', 1); DELETE FROM plumbline.inbox");
        assertThat(test.count("plumbline.flight")).isOne();

        recoverEveryDelivery(inbox);

        assertThat(test.count("plumbline.inbox_event")).isZero();
    }

    private void assertOutageIsFree(Subscriber subscriber) {
        assertThatThrownBy(() -> inbox.deliver(subscriber)).hasMessageContaining("cannot be reached");
        inbox.deliver(subscriber);
        assertThat(standing()).isEqualTo("done, 0 attempts, 1 effects");
    }

    private Subscriber cutOffUntilTakenForDead() {
        Subscriber subscriber = oneMessageFor(WRITES);
        var unused = proxy.cutAt(EFFECT, Moment.DURING, () -> {});
        assertThatThrownBy(() -> inbox.deliver(subscriber)).hasMessageContaining("cannot be reached");
        recoverEveryDelivery(otherWorker);
        assertThat(standing()).isEqualTo("dead, 1 attempts, 0 effects");
        return subscriber;
    }

    private void recoverEveryDelivery(PostgresInbox worker) {
        Waits.until("no delivery is unfinished", () -> {
            worker.recover(Duration.ZERO);
            return test.count("plumbline.flight") == 0;
        });
    }

    private Subscriber oneMessageFor(Handler handler) {
        var subscriber = Subscriber.of("group", List.of(), handler)
                .withRetries(Fixtures.atOnce(1))
                .subscribe(test.database());
        test.sql(
                "CREATE TABLE effect (n int); SELECT plumbline.inbox_accept('group', 'key', 'topic', NULL, '', now())");
        return subscriber;
    }

    private String standing() {
        return test.value(
                "SELECT state || ', ' || attempts || ' attempts, ' || (SELECT count(*) FROM effect) || ' effects' FROM plumbline.inbox");
    }

    private static void run(Connection connection, String sql) throws SQLException {
        try (var statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
