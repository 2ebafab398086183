package dev.plumbline.app.drift;

import static dev.plumbline.testing.Fixtures.ACME;
import static dev.plumbline.testing.Fixtures.DAY;
import static dev.plumbline.testing.Fixtures.append;
import static dev.plumbline.testing.Fixtures.deliver;
import static dev.plumbline.testing.Fixtures.usage;
import static dev.plumbline.testing.Fixtures.wrongCells;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plumbline.db.Database;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.Kind;
import dev.plumbline.messaging.Outbox;
import dev.plumbline.messaging.PostgresInbox;
import dev.plumbline.messaging.Subscriber;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.worker.Worker;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The service role adds to a summary only what it has claimed, and that once. */
class ClaimedAdditionsTest {

    @AutoClose
    final TestDatabase test = TestDatabase.migrated();

    final Database service = test.as("plumbline_service");

    @Test
    void notAMessageThatIsUnrelayedPendingOrDone() {
        append(service, usage("a", ACME, DAY, "5"));
        for (Runnable step :
                List.<Runnable>of(() -> {}, new Outbox(service)::relay, () -> Worker.drain(service, List.of()))) {
            step.run();
            assertThatThrownBy(() -> service.execute(Sql.of("SELECT plumbline.project('account', '{entry:a}')")))
                    .hasMessageContaining("holds no claim of daily_by_account on entry:a");
        }
        assertThat(wrongCells(test)).isEmpty();
        assertThat(test.count("plumbline.summary_claim")).isZero();
    }

    @Test
    void notTwiceNorToAnotherSummaryNorBesideAClaim() {
        deliver(service, usage("done", ACME, DAY, "1"));
        append(service, usage("a", ACME, DAY, "5"));
        new Outbox(service).relay();
        String right = "SELECT plumbline.project('account', '{entry:a}');";
        for (String wrong : List.of(
                right + right,
                right.replace("account", "model"),
                right.replace("}", ",entry:done}"),
                right.replace("}", ",entry:a}"))) {
            test.sql("UPDATE plumbline.inbox SET due_at = now() WHERE state = 'pending'");
            new PostgresInbox(service)
                    .deliver(Subscriber.of("daily_by_account", List.of(Kind.USAGE.topic()), (connection, batch) -> {
                        try (var statement = connection.createStatement()) {
                            statement.execute(wrong);
                        }
                    }));
        }
        assertThat(test.count("plumbline.inbox_event WHERE error LIKE '%holds no claim%'"))
                .isEqualTo(4);
        assertThat(test.value("SELECT amount FROM plumbline.daily_by_account")).isEqualTo("1");
    }
}
