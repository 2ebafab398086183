package dev.plumbline.app.messages;

import static dev.plumbline.testing.Fixtures.ACME;
import static dev.plumbline.testing.Fixtures.DAY;
import static dev.plumbline.testing.Fixtures.append;
import static dev.plumbline.testing.Fixtures.deliver;
import static dev.plumbline.testing.Fixtures.usage;
import static dev.plumbline.testing.Fixtures.use;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.plumbline.app.drift.Schedule;
import dev.plumbline.db.Database;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.Entry;
import dev.plumbline.ledger.Kind;
import dev.plumbline.messaging.Envelope;
import dev.plumbline.messaging.Handler;
import dev.plumbline.messaging.MessageKey;
import dev.plumbline.messaging.Outbox;
import dev.plumbline.messaging.PostgresInbox;
import dev.plumbline.messaging.Subscriber;
import dev.plumbline.testing.Fixtures;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.worker.Worker;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The life of a consumer group: deploys, backfills and retirement, and the settings that workers share. */
class GroupsTest {

    private static final String USAGE = Kind.USAGE.topic();
    private static final String TOP_UP = Kind.TOP_UP.topic();

    @AutoClose
    final TestDatabase test = TestDatabase.migrated();

    final Database service = test.as("plumbline_service");
    final Messages messages = use(Messages.class, test.as("plumbline_admin"));
    final GroupChanges changes = use(GroupChanges.class, test.as("plumbline_admin"));
    final Outbox outbox = new Outbox(service);
    final List<String> handled = new CopyOnWriteArrayList<>();

    @Test
    void anOldInstanceNeitherRemovesNorTakesTheTopicThatANewOneAdded() {
        Subscriber newer = mail(USAGE, TOP_UP).subscribe(service);
        Subscriber older = mail(USAGE).withBatchSize(1).subscribe(service);
        deliver(service, topUp("paid"));
        append(service, usage("used", ACME, DAY, "1"));

        Worker.drain(service, List.of(older));
        assertThat(handled).containsExactly("entry:used");
        Worker.drain(service, List.of(newer));
        assertThat(handled).containsExactly("entry:used", "entry:paid");
    }

    @Test
    @SuppressWarnings("try") // The worker works by being open.
    void anAdminRemovesATopicThatNoWorkerTakesAnyMore() {
        mail(USAGE, TOP_UP).subscribe(service);
        changes.setPaused("mail", true, "deploy");
        deliver(service, topUp("paid"), usage("used", ACME, DAY, "1"));
        try (var worker = Worker.start(service, List.of(mail(USAGE)))) {
            assertRefused(changes.removal("mail", USAGE), "A live worker serves ledger.usage in mail");
            assertRefused(changes.removal("mail", null), "A live worker serves mail");
            assertRefused(changes.removal("mail", "ledger.tax"), "not subscribed");

            GroupChange removal = changes.removal("mail", TOP_UP);
            assertThat(removal.messages()).isOne();
            assertThat(changes.make(removal, "unused").messages()).isOne();
        }
        deliver(service, topUp("later"));
        assertThat(claims()).containsExactly("entry:used pending");
        assertThat(audit()).contains("unsubscribe: 1 unfinished message dropped; no longer gets ledger.top_up");
    }

    @Test
    void retiringDropsWhatThePreviewShowedAndLetsPruningGoOn() {
        append(service, usage("done", ACME, DAY, "1"), usage("dead", ACME, DAY, "1"));
        Worker.drain(service, List.of(mail(USAGE)));
        deliver(service, usage("open", ACME, DAY, "1"));
        accept("outside");
        outbox.retainFor(Duration.ZERO);
        assertThat(outbox.prune()).isOne();

        GroupChange.Removal removal = changes.removal("mail", null);
        assertThat(removal).isEqualTo(new GroupChange.Removal("mail", null, List.of(USAGE), 2, 1, 0, 1, null));
        assertThatThrownBy(() -> changes.make(removal, " ")).hasMessageContaining("Give a reason");
        assertThat(claims()).hasSize(3);
        assertThat(changes.make(removal, "gone").sentence()).isEqualTo("Retired mail, and dropped 3 messages.");

        deliver(service, usage("later", ACME, DAY, "1"));
        assertThat(outbox.prune()).isEqualTo(3);
        assertThat(test.count("plumbline.inbox") + test.count("plumbline.inbox_event"))
                .isZero();
        assertThat(messages.queues().group("mail")).isEmpty();
        assertThatThrownBy(() -> accept("another")).hasMessageContaining("no consumer group mail");
        assertRefused(changes.backfill("mail"), "no consumer group mail");
    }

    @Test
    void unsubscribingDropsTheTopicsOutsideEnvelopesAndLeavesThoseOfNoSubscription() {
        mail(USAGE, "order.made").subscribe(service);
        accept("made", "order.made");
        accept("unlisted", "order.unlisted");
        Worker.drain(service, List.of(mail(USAGE)));

        GroupChange.Removal removal = changes.removal("mail", "order.made");
        assertThat(removal.outside()).isOne();
        assertThat(changes.make(removal, "unused").messages()).isOne();
        Worker.drain(service, List.of(mail(USAGE)));
        assertThat(handled).containsExactly("unlisted");
    }

    @Test
    void anOutsideEnvelopeThatCameAfterThePreviewStopsARemoval() {
        mail("order.made").subscribe(service);
        accept("early", "order.made");
        List<GroupChange> previews = List.of(changes.removal("mail", "order.made"), changes.removal("mail", null));
        accept("late", "order.made");

        for (GroupChange stale : previews) {
            assertThatThrownBy(() -> changes.make(stale, "gone")).hasMessageContaining("since the preview");
        }
        assertThat(claims()).containsExactly("early pending", "late pending");
        assertThat(changes.make(changes.removal("mail", null), "gone").messages())
                .isEqualTo(2);
    }

    @Test
    void aGroupThatComesBackIsBackfilledWithOnlyWhatItNeverHandled() {
        append(service, usage("before", ACME, DAY, "1"));
        Worker.drain(service, List.of(mail(USAGE)));
        deliver(service, usage("dropped", ACME, DAY, "1"));
        changes.make(changes.removal("mail", null), "gone");
        deliver(service, usage("meanwhile", ACME, DAY, "1"), topUp("other topic"));
        Subscriber back = mail(USAGE).subscribe(service);
        append(service, usage("unrelayed", ACME, DAY, "1"));

        GroupChange backfill = changes.backfill("mail");
        assertThat(backfill.headline()).isEqualTo("2 messages will be queued for mail");
        assertThat(changes.make(backfill, "back").messages()).isEqualTo(2);
        assertThat(changes.make(backfill, "again").messages()).isZero();
        Worker.drain(service, List.of(back));

        assertThat(handled)
                .containsExactlyInAnyOrder("entry:before", "entry:dropped", "entry:meanwhile", "entry:unrelayed");
        assertThat(audit()).contains("reinstate: Gets messages again: ledger.usage", "backfill: 2 messages queued");
    }

    @Test
    void aBrokersCopyThatWasHandledIsNotBackfilledAfterPruning() {
        Subscriber.of("absent", List.of(USAGE), (connection, batch) -> {}).subscribe(service);
        deliver(service, usage("a", ACME, DAY, "1"));
        Subscriber mail = mail(USAGE).subscribe(service);
        accept("entry:a");
        Worker.drain(service, List.of(mail));
        outbox.retainFor(Duration.ZERO);
        outbox.prune();
        assertThat(changes.backfill("mail").messages()).isZero();
    }

    @Test
    void aRelayUnderWayLeavesARetiredGroupNoClaim() {
        mail(USAGE).subscribe(service);
        assertThat(duringARelay(() -> changes.make(changes.removal("mail", null), "gone"))
                        .messages())
                .isOne();
        assertThat(claims()).isEmpty();
    }

    @Test
    void aRelayUnderWayHidesNothingFromABackfill() {
        duringARelay(() -> {
            mail(USAGE).subscribe(service);
            return changes.make(changes.backfill("mail"), "new");
        });
        assertThat(claims()).containsExactly("entry:racing pending");
    }

    @Test
    void theSummariesGroupsCannotBeChanged() {
        assertRefused(changes.removal("daily_by_model", null), "built in");
        assertRefused(changes.removal("daily_by_model", USAGE), "built in");
        assertRefused(changes.backfill("daily_by_model"), "built in");
    }

    @Test
    void everyChangeOfTheRetentionOrTheScheduleIsAuditedWhoeverMakesIt() {
        deliver(service, usage("a", ACME, DAY, "1"));
        test.sql("UPDATE plumbline.outbox SET relayed_at = now() - interval '8 days'");
        assertThat(changes.retention(9).messages()).isZero();
        assertThat(changes.retention(7).messages()).isOne();
        assertThatThrownBy(() -> changes.make(changes.retention(7), "")).hasMessageContaining("Give a reason");
        assertThatThrownBy(() -> changes.retention(0)).hasMessageContaining("from 1 to 3,650 days");
        assertRefused(changes.retention(30), "30 days already");

        long id = changes.make(changes.retention(7), "The disk is full").auditId();
        for (int start = 0; start < 2; start++) {
            outbox.retainFor(Duration.ofHours(36));
            Schedule.change(service, Duration.ofMinutes(30), null);
        }
        test.sql("UPDATE plumbline.retention SET keep_for = '1 day'; UPDATE plumbline.rebuild_schedule SET days = 5");

        assertThat(test.value("SELECT reason FROM plumbline.audit_log WHERE id = " + id))
                .isEqualTo("The disk is full");
        assertThat(test.column("SELECT DISTINCT actor FROM plumbline.audit_log"))
                .hasSize(3);
        assertThat(audit())
                .containsExactly(
                        "retention: Kept for 7 days instead of 30 days",
                        "retention: Kept for 36 hours instead of 7 days",
                        "schedule: Covers 2 days every 30 minutes instead of 2 days every 1 hour",
                        "retention: Kept for 1 day instead of 36 hours",
                        "schedule: Covers 5 days every 30 minutes instead of 2 days every 30 minutes");
    }

    /** The relay commits only once the action waits for it, or has ended without doing so. */
    private GroupChanges.Outcome duringARelay(Supplier<GroupChanges.Outcome> action) {
        append(service, usage("racing", ACME, DAY, "1"));
        return service.write(handle -> {
                    Sql.of("SELECT plumbline.relay(10)").number(handle);
                    var running = CompletableFuture.supplyAsync(action, task -> new Thread(task).start());
                    await().until(() -> running.isDone()
                            || test.count(
                                            "pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'")
                                    > 0);
                    return running;
                })
                .join();
    }

    private void assertRefused(GroupChange change, String words) {
        assertThat(change.obstacle()).contains(words);
        assertThatThrownBy(() -> changes.make(change, "anyway")).hasMessageContaining(words);
    }

    private Subscriber mail(String... topics) {
        return Subscriber.of("mail", List.of(topics), Handler.each((connection, envelope) -> {
                    if (envelope.key().value().equals("entry:dead")) {
                        throw new IllegalStateException("Refused");
                    }
                    handled.add(envelope.key().value());
                }))
                .withBatchSize(1)
                .withRetries(Fixtures.atOnce(1));
    }

    private void accept(String key) {
        accept(key, USAGE);
    }

    private void accept(String key, String topic) {
        var envelope = new Envelope(new MessageKey(key), topic, null, "{}", Instant.now());
        service.write(handle -> new PostgresInbox(service).accept(handle.getConnection(), "mail", envelope));
    }

    private static Entry topUp(String id) {
        return Entry.of(id, ACME.id(), Kind.TOP_UP, ACME.money(BigDecimal.TEN.negate()), Instant.now());
    }

    private List<String> claims() {
        return test.column(
                "SELECT message_key || ' ' || state FROM plumbline.inbox WHERE consumer_group = 'mail' ORDER BY 1");
    }

    private List<String> audit() {
        return test.column("SELECT action || ': ' || effect FROM plumbline.audit_log ORDER BY id");
    }
}
