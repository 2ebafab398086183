package dev.plumbline.app.health;

import static dev.plumbline.testing.Fixtures.ACME;
import static dev.plumbline.testing.Fixtures.DAY;
import static dev.plumbline.testing.Fixtures.usage;
import static dev.plumbline.testing.Fixtures.use;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plumbline.db.Database;
import dev.plumbline.db.Problem;
import dev.plumbline.internal.ScheduledCheck;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.messaging.Subscriber;
import dev.plumbline.testing.Fixtures;
import dev.plumbline.testing.Receiver;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.worker.Worker;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Steps the checks and the deliveries by hand, under a worker's login. */
class FindingPostsTest {

    @AutoClose
    final TestDatabase test = TestDatabase.migrated();

    @AutoClose
    final Receiver receiver = new Receiver();

    final Database service = test.as("plumbline_service");
    final FindingRecord record = use(FindingRecord.class, service);
    final Subscriber poster = FindingRecord.poster(Webhook.at(receiver.url()));

    @BeforeEach
    void aLiveWorkerServesEveryGroup() {
        Subscriber.of("mail", List.of(), (connection, batch) -> {}).subscribe(service);
        test.sql("""
                INSERT INTO plumbline.worker (id, name, seen_at, groups, topics)
                VALUES (gen_random_uuid(), 'test', now() + '1 hour',
                        '{mail,plumbline_webhook,plumbline_webhook}', '{"","",plumbline.finding}')""");
    }

    @Test
    void aFindingIsPostedOnceWhenItAppearsAndOnceWhenItClears() {
        poster.subscribe(service);
        round(HealthCheck.QUEUES);
        deadLetter("one");
        for (int turn = 0; turn < 3; turn++) {
            together(() -> check(HealthCheck.QUEUES));
            Worker.drain(service, List.of()); // One with no webhook.
            together(() -> Worker.drain(service, List.of(poster)));
            deadLetter("more" + turn);
        }
        assertThat(receiver.events()).containsExactly("appeared dead_letters");
        assertThat(receiver.text(0))
                .startsWith("Warning in " + test.name() + ": Dead letters wait for a decision\n1 message in 1")
                .contains("\nWhat to do: Fix the cause");
        assertThat(receiver.accepted.toString()).doesNotContain("private");

        act("discard", "mail");
        round(HealthCheck.QUEUES);
        round(HealthCheck.QUEUES);
        act("restore", "mail");
        round(HealthCheck.QUEUES);
        assertThat(receiver.events())
                .containsExactly("appeared dead_letters", "cleared dead_letters", "appeared dead_letters");
        assertThat(receiver.text(1)).startsWith("Cleared in " + test.name() + ": Dead letters wait");
    }

    @Test
    void nothingIsWrittenUntilAWebhookIsSetUpAndThenWhatIsOpenIsPosted() {
        deadLetter("one");
        check(HealthCheck.QUEUES);
        assertThat(open()).containsExactly("dead_letters");
        assertThat(test.count("plumbline.outbox")).isZero();

        poster.subscribe(service);
        round(HealthCheck.QUEUES);
        assertThat(receiver.events()).containsExactly("appeared dead_letters");
    }

    @Test
    void aClearedPostWaitsForTheOneThatIsStillBeingRetried() {
        poster.subscribe(service);
        receiver.status = 503;
        deadLetter("one");
        round(HealthCheck.QUEUES);
        act("discard", "mail");
        receiver.status = 200;
        test.sql("UPDATE plumbline.inbox SET due_at = now() + '1 hour' WHERE state = 'pending'");
        round(HealthCheck.QUEUES);
        assertThat(receiver.events()).isEmpty();
        assertThat(open()).containsExactly("webhook_failing");

        test.sql("UPDATE plumbline.inbox SET due_at = now() WHERE state = 'pending'");
        round(HealthCheck.QUEUES);
        round(HealthCheck.QUEUES);
        assertThat(receiver.events()).containsExactly("appeared dead_letters", "cleared dead_letters");
        assertThat(open()).isEmpty();
    }

    @Test
    void aWebhookThatKeepsFailingFeedsOnNothingAndItsStalePostIsNeverSent() {
        Subscriber hasty = poster.withRetries(Fixtures.atOnce(2)).subscribe(service);
        receiver.status = 500;
        deadLetter("one");
        for (int turn = 0; turn < 6; turn++) {
            check(HealthCheck.QUEUES);
            Worker.drain(service, List.of(hasty));
            if (turn == 2) {
                act("discard", "mail");
            }
        }
        assertThat(receiver.requests).hasValue(4);
        assertThat(use(Health.class, service).quick())
                .extracting(Finding::seen)
                .containsExactly("No post is being retried, and 2 have been given up.");
        assertThat(test.column("SELECT DISTINCT cause FROM plumbline.inbox_event WHERE kind = 'failed'"))
                .singleElement()
                .asString()
                .startsWith("WebhookFailure HTTP 500");
        assertThat(
                        test.value(
                                "SELECT query_to_xml('SELECT e::text || i::text || o::text || f::text AS rows"
                                        + " FROM plumbline.inbox_event e, plumbline.inbox i, plumbline.outbox o, plumbline.finding f', true, false, '')"))
                .contains("HTTP 500")
                .doesNotContain(Receiver.SECRET, "127.0.0.1");

        receiver.status = 200;
        act("requeue", FindingPosts.GROUP);
        round(HealthCheck.QUEUES);
        round(HealthCheck.QUEUES);
        assertThat(receiver.events()).containsExactly("cleared dead_letters");
        assertThat(open()).isEmpty();
    }

    @Test
    void aCheckThatFailedWasNotRunOrCameLateClearsNothing() {
        poster.subscribe(service);
        deadLetter("one");
        round(HealthCheck.QUEUES);
        act("discard", "mail");
        round(HealthCheck.DRIFT, HealthCheck.CHARGES, HealthCheck.COUNTERS, HealthCheck.MONTHS);

        test.sql("ALTER TABLE plumbline.rebuild RENAME TO away");
        assertThatThrownBy(() -> check(HealthCheck.QUEUES)).isInstanceOf(Problem.class);
        test.sql("ALTER TABLE plumbline.away RENAME TO rebuild");

        test.sql("SELECT plumbline.record_findings('queues', now() - interval '1 hour', '{}', '0')");

        test.sql("DELETE FROM plumbline.worker");
        round(HealthCheck.QUEUES);
        assertThat(open()).containsExactly("dead_letters");
        assertThat(receiver.events()).containsExactly("appeared dead_letters");
    }

    @Test
    void aCheckRestsBetweenRunsWhoeverAsks() {
        check(HealthCheck.COUNTERS);
        Fixtures.deliver(test.database(), usage("a", ACME, DAY, "1"));
        test.sql("UPDATE plumbline.budget_counter_part SET spent = 5");
        use(FindingRecord.class, test.as("plumbline_service")).runIfDue(HealthCheck.COUNTERS);
        assertThat(open()).isEmpty();

        test.sql("UPDATE plumbline.finding_check SET next_due = now() + '1 year'"); // The clock was set back.
        record.runIfDue(HealthCheck.COUNTERS);
        assertThat(open()).containsExactly("counter_differs");
    }

    @Test
    void theLedgersFindingsAreThoseOfHealthAndNameNoCustomer() {
        poster.subscribe(service);
        Fixtures.deliver(test.database(), usage("a", ACME, DAY, "1"));
        test.sql(
                "UPDATE plumbline.daily_by_account SET amount = 9; UPDATE plumbline.budget_counter_part SET spent = 5");
        round(HealthCheck.DRIFT);
        assertThat(record.results()).as("before the workers' comparison").isEmpty();

        new ScheduledCheck(service).runIfDue();
        round(HealthCheck.values());
        assertThat(open())
                .containsExactlyInAnyOrder("drift_outside_window", "counter_differs")
                .containsExactlyInAnyOrderElementsOf(use(Health.class, service).all(DayRange.ALL_TIME).stream()
                        .map(finding -> finding.kind().key())
                        .toList());
        assertThat(receiver.events())
                .containsExactlyInAnyOrder("appeared drift_outside_window", "appeared counter_differs");
        assertThat(receiver.accepted.toString()).contains("Critical in").doesNotContainIgnoringCase("acme");

        // A day that nobody has compared makes the record incomplete.
        test.sql("DELETE FROM plumbline.difference; DELETE FROM plumbline.checked_day");
        round(HealthCheck.DRIFT);
        assertThat(open()).contains("drift_outside_window");
    }

    @Test
    void usersTextMentionsNobodyAndLinksNowhere() {
        poster.subscribe(service);
        Subscriber.of(
                        "<!channel> @here\n<https://a.example|b> & [c](d) www.e.example",
                        List.of(),
                        (connection, batch) -> {})
                .subscribe(service);
        round(HealthCheck.QUEUES);
        assertThat(receiver.text(0)).hasLineCount(3).doesNotContain("<", ">", "@here", "://", ".example", "](");
        assertThat(receiver.text(0).replace("\u200b", ""))
                .contains("&lt;!channel&gt; @here &lt;https://a.example|b&gt; &amp; [c](d) www.e.example");
        assertThat(Webhook.plain("😀".repeat(9_000))).isEqualTo("😀".repeat(1_500) + "…");
    }

    private void deadLetter(String key) {
        test.sql("SELECT plumbline.inbox_accept('mail', '" + key + "', 't', 'private', 'private', now(), 'private')");
    }

    private void act(String action, String group) {
        test.sql(
                "SELECT plumbline.act_on_dead_letters('%s', 'why', NULL, '%s', NULL, NULL, NULL, NULL, NULL, NULL, NULL)"
                        .formatted(action, group));
    }

    private void check(HealthCheck check) {
        test.sql("UPDATE plumbline.finding_check SET next_due = '-infinity'");
        record.runIfDue(check);
    }

    private void round(HealthCheck... checks) {
        Stream.of(checks).forEach(this::check);
        Worker.drain(service, List.of(poster));
    }

    private List<String> open() {
        return record.results().stream()
                .flatMap(result -> result.open().stream())
                .toList();
    }

    private static void together(Runnable work) {
        Stream.generate(() -> CompletableFuture.runAsync(work, task -> new Thread(task).start()))
                .limit(3)
                .toList()
                .forEach(CompletableFuture::join);
    }
}
