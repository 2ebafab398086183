package dev.plumbline.ui.deadletters;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.Session;
import dev.plumbline.app.Sessions;
import dev.plumbline.messaging.Handler;
import dev.plumbline.messaging.Subscriber;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.ui.ConsoleTest;
import dev.plumbline.ui.kit.display.Formats;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

class LargeRequeueTest extends ConsoleTest {

    private static final int LETTERS = Integer.getInteger("requeue.letters", 100_000);

    @Test
    void oneActionRequeuesThemAllWhileTheWindowGoesOnAnswering() throws SQLException {
        TestDatabase test = closedAfterwards(TestDatabase.migrated());
        Subscriber mail = Subscriber.of("mail", List.of("mail.send"), Handler.each((connection, envelope) -> {}))
                .subscribe(test.database());
        test.sql("""
                INSERT INTO plumbline.inbox (consumer_group, message_key, state, due_at, closed_at, attempts, deliveries,
                                             cause, sent_at, topic, payload)
                SELECT 'mail', 'mail-' || n, 'dead', NULL, now(), 8, 8, 'The relay is down', now(), 'mail.send', '{}'
                FROM generate_series(1, %d) n;
                ANALYZE plumbline.inbox""".formatted(LETTERS));
        var label = new Session.Label("Production", "red", Session.Kind.SERVER);
        open(() -> Sessions.withWorker(label, test.login("plumbline_admin"), test.endpoint(), List.of(mail), () -> {}));
        String all = Formats.count(LETTERS);
        click("#go-dead-letters");
        click("Requeue all " + all + "…");
        see(all + " messages will be requeued");
        fill("#reason", "The relay is back");

        // With one row held the action cannot end, so a window that waited for it would never answer.
        try (var holder = test.database().dataSource().getConnection();
                var statement = holder.createStatement()) {
            holder.setAutoCommit(false);
            statement.execute("SELECT FROM plumbline.inbox WHERE message_key = 'mail-1' FOR UPDATE");
            click("#confirm");
            eventually(() -> assertThat(test.count(
                            "pg_stat_activity WHERE datname = current_database() AND wait_event = 'transactionid'"))
                    .isOne());
            see("Working…");
            holder.rollback();
        }

        see(all + " requeued messages");
        screenshot("large-requeue");
        click("#go-audit");
        see("messages requeued", "1 action");
        click("#go-dead-letters");
        see(all + " succeeded", "No dead letters");
        assertThat(test.count("plumbline.inbox WHERE state = 'done' AND deliveries = 1"))
                .isEqualTo(LETTERS);
    }
}
