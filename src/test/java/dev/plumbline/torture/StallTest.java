package dev.plumbline.torture;

import static dev.plumbline.testing.Fixtures.ACME;
import static dev.plumbline.testing.Fixtures.DAY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plumbline.db.Database;
import dev.plumbline.internal.ScheduledRebuild;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Kind;
import dev.plumbline.messaging.PostgresInbox;
import dev.plumbline.messaging.Subscriber;
import dev.plumbline.testing.Fixtures;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.torture.Proxy.Moment;
import dev.plumbline.worker.Worker;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever hangs, it does not take the rest with it. */
class StallTest {

    @AutoClose
    private final TestDatabase test = TestDatabase.migrated();

    @Test
    void aClientGivesUpOnASilentConnection() {
        try (var proxy = new Proxy(() -> Proxy.portOf(test.endpoint()));
                var database = Database.open(proxy.to(test.endpoint()), Database.Use.WORKER)) {
            var silenced = proxy.silenceAt("SELECT 42", Moment.BEFORE_COMMIT);

            assertThatThrownBy(() -> database.write(Duration.ofSeconds(1), Sql.of("SELECT 42")::number))
                    .hasMessageContaining("cannot be reached");
            assertThat(silenced).isDone();
            assertThat(database.write(Sql.of("SELECT 42")::number)).isEqualTo(42);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "rebuild_if_due",
                "plumbline.rebuild WHERE",
                "days_with_data",
                "rebuild_count",
                "rebuild_correct",
                "rebuild_close"
            })
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void theScheduledRebuildGivesUpOnASilentConnection(String step) {
        damageTodayAndScheduleARebuild();
        try (var proxy = new Proxy(() -> Proxy.portOf(test.endpoint()));
                var database = Database.open(proxy.to(test.endpoint()), Database.Use.WORKER)) {
            var silenced = proxy.silenceAt(step, Moment.AFTER_COMMIT);
            assertThatThrownBy(() -> ScheduledRebuild.runIfDue(database, Duration.ofMillis(500)))
                    .hasMessageContaining("cannot be reached");
            assertThat(silenced).isDone();

            test.sql("UPDATE plumbline.rebuild_schedule SET next_due = now()");
            assertThat(ScheduledRebuild.runIfDue(database)).isPresent();
            assertThat(Fixtures.wrongCells(test)).isEmpty();
        }
    }

    @Test
    void theScheduledRebuildFinishesADayThatOutlastsItsLimit() {
        damageTodayAndScheduleARebuild();
        test.sql("ALTER TABLE plumbline.daily_by_account ADD CHECK (pg_sleep(0.8) IS NOT NULL) NOT VALID");
        assertThat(ScheduledRebuild.runIfDue(test.database(), Duration.ofMillis(500)))
                .map(ScheduledRebuild::cellsChanged)
                .contains(1L);
        assertThat(test.column("SELECT status FROM plumbline.rebuild")).containsExactly("finished");
        assertThat(Fixtures.wrongCells(test)).isEmpty();
    }

    private void damageTodayAndScheduleARebuild() {
        Fixtures.deliver(
                test.database(),
                Fixtures.usage("a", ACME, DayRange.dayOf(test.database().now()), "1"));
        test.sql(
                "UPDATE plumbline.daily_by_account SET amount = 9; UPDATE plumbline.rebuild_schedule SET next_due = now()");
    }

    @Test
    void theServerIsToldToGiveUpOnASilentWriter() {
        assertThat(test.database().write(Sql.of("SHOW idle_in_transaction_session_timeout")::texts))
                .containsExactly("15s");
    }

    @Test
    @SuppressWarnings("try") // The worker works by being open.
    void theSummariesGoOnWhileEveryOtherGroupHangs() {
        var release = new CountDownLatch(1);
        List<Subscriber> hanging = IntStream.range(0, 12)
                .mapToObj(n -> Subscriber.of(
                                "hanging-" + n, List.of(Kind.USAGE.topic()), (connection, batch) -> release.await())
                        .withTimeout(Duration.ofHours(1)))
                .toList();
        try (var worker = Worker.start(test.database(), hanging)) {
            try {
                for (int entries = 1; entries <= 2; entries++) {
                    Fixtures.append(test.database(), Fixtures.usage("entry-" + entries, ACME, DAY, "1"));
                    String counted = "plumbline.daily_summary WHERE entries = " + entries;
                    Waits.until("the summaries count it", () -> test.count(counted) == 4);
                }
                assertThat(test.count("plumbline.inbox WHERE state = 'pending'"))
                        .isEqualTo(24);
            } finally {
                release.countDown();
            }
        }
    }

    @Test
    void aRoundEndsBeforeItHasWaitedOutEveryHangingMessage() {
        var subscriber = Subscriber.of("group", List.of(), (connection, batch) -> new CountDownLatch(1).await())
                .withRetries(Fixtures.atOnce(1))
                .withTimeout(Duration.ofMillis(600))
                .subscribe(test.database());
        test.sql("""
                SELECT plumbline.inbox_accept('group', 'key-' || n, 'topic', NULL, '', now()) FROM generate_series(1, 9) n;
                UPDATE plumbline.inbox SET lane = 'alone'""");

        assertThat(new PostgresInbox(test.database()).deliver(subscriber)).isBetween(1, 2);
    }
}
