package dev.plumbline.messaging;

import static dev.plumbline.testing.Fixtures.ACME;
import static dev.plumbline.testing.Fixtures.DAY;
import static dev.plumbline.testing.Fixtures.append;
import static dev.plumbline.testing.Fixtures.deadLetter;
import static dev.plumbline.testing.Fixtures.deliver;
import static dev.plumbline.testing.Fixtures.usage;
import static dev.plumbline.testing.Fixtures.use;
import static dev.plumbline.testing.Fixtures.wrongCells;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plumbline.app.messages.Claim;
import dev.plumbline.app.messages.ClaimFilter;
import dev.plumbline.app.messages.GroupChanges;
import dev.plumbline.app.messages.OutboxMessage;
import dev.plumbline.app.messages.OwnMessages;
import dev.plumbline.db.Database;
import dev.plumbline.ledger.Entry;
import dev.plumbline.ledger.Summary;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.worker.Worker;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Relaying, pruning, and envelopes that come in from outside. */
class OutboxTest {

    @AutoClose
    final TestDatabase test = TestDatabase.migrated();

    final Database service = test.as("plumbline_service");
    final Outbox outbox = new Outbox(service);
    final Subscriber mail = Subscriber.of("mail", List.of("ledger.usage"), (connection, batch) -> {});

    @Test
    void theRelayServesEveryGroupThatAnyProcessSubscribed() {
        mail.subscribe(test.database());
        append(service, usage("a", ACME, DAY, "1"));
        assertThat(outbox.relay()).isOne();
        assertThat(outbox.relay()).isZero();
        assertThat(test.column("SELECT consumer_group FROM plumbline.inbox WHERE tenant = 'north' ORDER BY 1"))
                .containsExactly("daily_by_account", "daily_by_api_key", "daily_by_feature", "daily_by_model", "mail");
    }

    @Test
    void pruningTakesFinishedMessagesWholeAndLeavesOpenAndDeadOnes() {
        deliver(service, usage("done", ACME, DAY, "1"));
        deadLetter(test, Summary.MODEL, usage("dead", ACME, DAY, "1"));
        mail.subscribe(service);
        deliver(service, usage("open", ACME, DAY, "1"));
        assertThat(outbox.prune()).isZero();

        outbox.retainFor(Duration.ZERO);
        assertThat(outbox.prune()).isOne();
        assertThat(test.column("SELECT message_key || ' ' || count(*) FROM plumbline.outbox"
                        + " FULL JOIN plumbline.inbox USING (message_key) GROUP BY message_key ORDER BY 1"))
                .containsExactly("entry:dead 4", "entry:open 5");
    }

    @Test
    void aBrokersCopyOfALedgerMessageNeverCountsTwice() {
        Instant sent = Instant.now();
        append(service, usage("a", ACME, DAY, "1"));
        assertThat(accept("daily_by_account", Entry.messageKey("a"), sent)).isEqualTo(Inbox.Receipt.ACCEPTED);
        Worker.drain(service, List.of());
        assertThat(accept("daily_by_account", Entry.messageKey("a"), sent)).isEqualTo(Inbox.Receipt.DUPLICATE);

        outbox.retainFor(Duration.ZERO);
        outbox.prune();
        assertThat(accept("daily_by_account", Entry.messageKey("a"), sent)).isEqualTo(Inbox.Receipt.DUPLICATE);
        assertThatThrownBy(() -> accept("daily_by_account", Entry.messageKey("a"), sent.plusSeconds(3_600)))
                .hasMessageContaining("takes only its own messages");
        Worker.drain(service, List.of());
        assertThat(wrongCells(test)).isEmpty();
    }

    @Test
    void anEnvelopeFromBeforeThePruningIsParkedEvenIfTheRetentionHasGrownSince() {
        var key = new MessageKey("order-1");
        Instant sent = Instant.now().minusSeconds(60);
        mail.subscribe(service);
        accept("mail", key, sent);
        assertThat(Worker.drain(service, List.of(mail))).isOne();
        outbox.retainFor(Duration.ZERO);
        assertThat(outbox.prune()).isOne();
        outbox.retainFor(Duration.ofDays(30));

        assertThat(accept("mail", key, sent)).isEqualTo(Inbox.Receipt.PARKED);
        assertThat(Worker.drain(service, List.of(mail))).isZero();
        assertThat(use(OwnMessages.class, service).trail(key).orElseThrow().claims())
                .extracting(Claim::state)
                .containsExactly(Claim.State.DEAD);
    }

    @Test
    void aPausedGroupWaitsWhileTheOthersGoOn() {
        var messages = use(OwnMessages.class, test.as("plumbline_admin"));
        var changes = use(GroupChanges.class, test.as("plumbline_admin"));
        changes.setPaused("daily_by_model", true, "maintenance");
        deliver(service, usage("a", ACME, DAY, "1"));
        assertThat(wrongCells(test)).containsExactly("model acme 2025-03-10 large");
        assertThat(messages.queues().backlog()).isOne();
        assertThat(messages.claims(new ClaimFilter(null, Claim.State.WAITING, null))
                        .first(5))
                .extracting(Claim::group)
                .containsExactly("daily_by_model");

        changes.setPaused("daily_by_model", false, "done");
        Worker.drain(service, List.of());
        assertThat(wrongCells(test)).isEmpty();
        assertThat(messages.outbox(true).first(5))
                .extracting(OutboxMessage::key)
                .containsExactly(Entry.messageKey("a"));
        assertThat(messages.payload("daily_by_model", Entry.messageKey("a")).orElseThrow())
                .contains("\"account\":\"acme\"");
    }

    private Inbox.Receipt accept(String group, MessageKey key, Instant sent) {
        var envelope = new Envelope(key, "ledger.usage", "north", "{}", sent);
        return service.write(handle -> new PostgresInbox(service).accept(handle.getConnection(), group, envelope));
    }
}
