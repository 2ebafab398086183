package dev.plumbline.app.health;

import static dev.plumbline.testing.Fixtures.ACME;
import static dev.plumbline.testing.Fixtures.BIRCH;
import static dev.plumbline.testing.Fixtures.DAY;
import static dev.plumbline.testing.Fixtures.append;
import static dev.plumbline.testing.Fixtures.deadLetter;
import static dev.plumbline.testing.Fixtures.deliver;
import static dev.plumbline.testing.Fixtures.usage;
import static dev.plumbline.testing.Fixtures.use;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.accounts.CapCounters;
import dev.plumbline.app.demo.DemoDatabase;
import dev.plumbline.app.demo.TenantKeyedInbox;
import dev.plumbline.app.health.Finding.Kind;
import dev.plumbline.app.messages.GroupChanges;
import dev.plumbline.app.messages.Messages;
import dev.plumbline.app.messages.Queues;
import dev.plumbline.app.messages.Queues.State;
import dev.plumbline.db.Database;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Entry;
import dev.plumbline.ledger.Summary;
import dev.plumbline.messaging.Outbox;
import dev.plumbline.messaging.Subscriber;
import dev.plumbline.testing.Fixtures;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.worker.Worker;
import java.time.YearMonth;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Causes each finding for real. Only the passing of time is simulated, by moving timestamps back. */
class HealthTest {

    @AutoClose
    final TestDatabase test = TestDatabase.migrated();

    final Database database = test.database();
    final Database support = test.as("plumbline_support");
    final Health health = use(Health.class, support);

    @Test
    void aWorkerIsMissedWhenItStopsOrFallsSilent() {
        Worker worker = Worker.start(database, List.of());
        assertThat(health.all(DayRange.ALL_TIME)).isEmpty();
        worker.close();
        assertThat(health.quick()).extracting(Finding::kind).containsExactly(Kind.NO_WORKER);

        test.sql(
                "SELECT plumbline.worker_seen(gen_random_uuid(), 'killed'); UPDATE plumbline.worker SET seen_at = now() - interval '31 s'");
        assertThat(health.quick()).extracting(Finding::kind).containsExactly(Kind.NO_WORKER);
    }

    @Test
    void theIncidentIsSeenAlthoughItRaisesNoError() {
        Entry withTenant = usage("a", ACME, DAY, "1");
        append(database, withTenant, usage("b", BIRCH, DAY, "1"));
        var faulty = new TenantKeyedInbox(database);
        faulty.relay();
        assertThat(finding(Kind.CLAIMS_WITHOUT_TENANT).seen()).startsWith("4 recent inbox records");

        for (int round = 0; round < 5; round++) {
            new DemoDatabase(database).comeRoundAgain(List.of(withTenant));
            faulty.deliver(Summary.ACCOUNT.subscriber());
        }
        Finding redelivered = finding(Kind.REDELIVERED);
        assertThat(redelivered.seen()).contains("delivered 5 times while its attempts stood at 0");
        assertThat(use(Messages.class, support)
                        .claims(((Finding.Evidence.Claims) redelivered.evidence()).filter())
                        .first(9))
                .singleElement()
                .satisfies(claim -> assertThat(claim.key()).isEqualTo(withTenant.messageKey()));
        assertThat(test.count("plumbline.inbox_event")).isZero();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ALTER TABLE plumbline.inbox DROP CONSTRAINT inbox_claim_key",
                "ALTER TABLE plumbline.inbox DROP CONSTRAINT inbox_claim_key; CREATE UNIQUE INDEX ON plumbline.inbox (tenant, message_key)",
                "ALTER TABLE plumbline.inbox DROP CONSTRAINT inbox_claim_key; CREATE UNIQUE INDEX ON plumbline.inbox (consumer_group, message_key) WHERE state = 'done'",
                "CREATE UNIQUE INDEX ON plumbline.inbox (message_key)"
            })
    void aUniqueIndexThatIsNotTheClaimKey(String change) {
        test.sql(change);
        assertThat(kinds()).containsExactly(Kind.WRONG_UNIQUE_INDEX);
    }

    @Test
    void aBacklogIsAFindingOnlyOnceItHasWaited() {
        append(database, usage("a", ACME, DAY, "1"));
        assertThat(kinds()).isEmpty();
        test.sql("UPDATE plumbline.outbox SET created_at = now() - interval '6 minutes'");
        assertThat(finding(Kind.BACKLOG).seen())
                .isEqualTo("The outbox has 1 message to relay, the oldest for 6 minutes.");
        assertThat(finding(Kind.BACKLOG).whyItMatters()).startsWith("Usage pages are behind");

        new Outbox(database).relay();
        test.sql(
                "UPDATE plumbline.inbox SET opened_at = now() - interval '333 hours', due_at = now() - interval '333 hours'");
        assertThat(kinds()).containsExactly(Kind.BACKLOG, Kind.OPEN_TOO_LONG);
        assertThat(finding(Kind.OPEN_TOO_LONG).seen()).contains("333 hours");
    }

    @Test
    void aBacklogNamesItsGroupAndBlamesUsagePagesOnlyForASummarys() {
        mail("ledger.usage").subscribe(database);
        use(GroupChanges.class, database).setPaused("daily_by_model", true, "maintenance");
        deliver(database, usage("a", ACME, DAY, "1"));
        String late = "UPDATE plumbline.inbox SET due_at = now() - interval '7 minutes' WHERE state = 'pending'";

        test.sql(late + " AND consumer_group = 'mail'");
        assertThat(finding(Kind.BACKLOG).seen()).isEqualTo("mail has 1 open message, the oldest due for 7 minutes.");
        assertThat(finding(Kind.BACKLOG).whyItMatters()).doesNotContain("Usage pages");

        test.sql(late);
        assertThat(finding(Kind.BACKLOG).seen()).contains("daily_by_model is paused and has 1 open", "mail has");
        assertThat(finding(Kind.BACKLOG).whyItMatters()).startsWith("Usage pages are behind");
    }

    @Test
    @SuppressWarnings("try") // A worker works by being open.
    void aGroupOrATopicThatNoLiveWorkerServesIsNamed() {
        Subscriber newer = mail("ledger.usage", "ledger.tax").subscribe(database);
        assertThat(health.quick())
                .singleElement()
                .extracting(Finding::seen)
                .asString()
                .contains("group mail needs a worker");
        try (var plain = Worker.start(database, List.of())) {
            assertThat(finding(Kind.GROUP_UNSERVED).seen()).contains("the handler of mail");
            try (var older = Worker.start(database, List.of(mail("ledger.usage")))) {
                assertThat(finding(Kind.GROUP_UNSERVED).seen()).startsWith("mail is subscribed to ledger.tax, which");
                try (var current = Worker.start(database, List.of(newer))) {
                    assertThat(health.quick()).isEmpty();
                }
                assertThat(kinds()).containsExactly(Kind.GROUP_UNSERVED);
            }
        }
    }

    @Test
    void aWorkerThatWasCutOffWhileItsTopicOrGroupWasRemoved() {
        Subscriber mail = mail("ledger.tax").subscribe(database);
        String returns = "SELECT plumbline.worker_seen(gen_random_uuid(), 'back', '{mail,mail}', '{\"\",ledger.tax}')";
        test.sql("SELECT plumbline.remove_subscriptions('mail', 'ledger.tax', 'why');" + returns);
        assertThat(finding(Kind.WORKER_UNSUBSCRIBED).seen()).contains("handler of ledger.tax in mail, which");

        test.sql("DELETE FROM plumbline.worker; SELECT plumbline.remove_subscriptions('mail', NULL, 'why');" + returns);
        assertThat(finding(Kind.WORKER_UNSUBSCRIBED).seen()).contains("handler of mail, which");

        mail.subscribe(database);
        assertThat(kinds()).doesNotContain(Kind.WORKER_UNSUBSCRIBED);
    }

    @Test
    void aGroupIsIdleOnlyWithNothingUnrelayedOpenOrDead() {
        deadLetter(test, Summary.MODEL, usage("a", ACME, DAY, "1"));
        test.sql(
                "SELECT plumbline.worker_seen(gen_random_uuid(), 'idle', array_agg(name), array_agg(topic))"
                        + " FROM plumbline.consumer_group, unnest('{\"\",ledger.usage}'::text[]) topic WHERE name <> 'daily_by_feature'");
        assertThat(use(Messages.class, support).queues().groups())
                .extracting(Queues.Group::state)
                .containsExactly(State.IDLE, State.IDLE, State.NO_WORKER, State.DEAD_LETTERS);
        append(database, usage("b", ACME, DAY, "1"));
        assertThat(use(Messages.class, support).queues().groups().get(0).state())
                .isEqualTo(State.BUSY);
    }

    private static Subscriber mail(String... topics) {
        return Subscriber.of("mail", List.of(topics), (connection, batch) -> {});
    }

    @Test
    void scheduledRebuildsThatCorrectAndDriftThatReturns() {
        deliver(database, usage("a", ACME, DayRange.dayOf(database.now()), "1"));
        String inflate = "UPDATE plumbline.daily_by_account SET amount = amount * 2.4;";
        test.sql(inflate);
        assertThat(kinds()).containsExactly(Kind.DRIFT_INSIDE_WINDOW);
        for (int hour = 0; hour < 2; hour++) {
            test.sql(inflate + "UPDATE plumbline.rebuild_schedule SET next_due = now()");
            Fixtures.rebuildIfDue(database);
        }
        assertThat(finding(Kind.REBUILDS_CORRECTING).seen()).startsWith("2 scheduled rebuilds");
        test.sql(inflate);
        assertThat(kinds()).containsExactly(Kind.DRIFT_RETURNED, Kind.REBUILDS_CORRECTING);
    }

    @Test
    void driftOutsideTheWindow() {
        deliver(database, usage("a", ACME, DAY, "1"));
        test.sql("DELETE FROM plumbline.daily_by_model");
        assertThat(kinds()).containsExactly(Kind.DRIFT_OUTSIDE_WINDOW);
    }

    @Test
    void aCounterThatDiffersUntilItIsRecounted() {
        deliver(database, usage("a", ACME, DAY, "1"));
        test.sql("UPDATE plumbline.budget_counter_part SET spent = 1.0001");
        assertThat(finding(Kind.COUNTER_DIFFERS).seen()).contains("Acme", "1.0001 USD", "1.00 USD");
        use(CapCounters.class, test.as("plumbline_admin")).recount("acme", YearMonth.from(DAY), "edited by hand");
        assertThat(kinds()).isEmpty();
    }

    @Test
    void aScheduledRebuildThatDoesNotStartOrKeepsFailing() {
        test.sql("UPDATE plumbline.rebuild_schedule SET next_due = now() - interval '11 minutes'");
        assertThat(kinds()).containsExactly(Kind.REBUILD_OVERDUE);

        for (int hour = 0; hour < 2; hour++) {
            test.sql(
                    "UPDATE plumbline.rebuild_schedule SET next_due = now(); SELECT plumbline.rebuild_close(plumbline.rebuild_if_due(), 'failed')");
        }
        test.sql("UPDATE plumbline.rebuild SET started_at = started_at - interval '1 hour'");
        assertThat(kinds()).containsExactly(Kind.REBUILD_OVERDUE);
    }

    @Test
    void deadLetters() {
        deadLetter(test, Summary.MODEL, usage("a", ACME, DAY, "1"));
        assertThat(kinds()).containsExactly(Kind.DEAD_LETTERS);
    }

    /** These tests run no worker, so that finding is left out. */
    private List<Kind> kinds() {
        List<Finding> findings = health.all(DayRange.ALL_TIME);
        assertThat(findings)
                .allSatisfy(finding -> assertThat(
                                List.of(finding.title(), finding.seen(), finding.whyItMatters(), finding.whatToDo()))
                        .allSatisfy(text -> assertThat(text).isNotBlank().doesNotContain("{")));
        return findings.stream()
                .map(Finding::kind)
                .filter(kind -> kind != Kind.NO_WORKER)
                .toList();
    }

    private Finding finding(Kind kind) {
        assertThat(kinds()).contains(kind);
        return health.all(DayRange.ALL_TIME).stream()
                .filter(finding -> finding.kind() == kind)
                .findFirst()
                .orElseThrow();
    }
}
