package dev.plumbline.app.deadletters;

import static dev.plumbline.testing.Fixtures.ACME;
import static dev.plumbline.testing.Fixtures.BIRCH;
import static dev.plumbline.testing.Fixtures.DAY;
import static dev.plumbline.testing.Fixtures.append;
import static dev.plumbline.testing.Fixtures.deadLetter;
import static dev.plumbline.testing.Fixtures.usage;
import static dev.plumbline.testing.Fixtures.use;
import static dev.plumbline.testing.Fixtures.wrongCells;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.drift.RebuildScope;
import dev.plumbline.app.drift.Rebuilds;
import dev.plumbline.app.messages.Messages;
import dev.plumbline.app.messages.Trail;
import dev.plumbline.db.Database;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Entry;
import dev.plumbline.ledger.Money;
import dev.plumbline.ledger.Summary;
import dev.plumbline.messaging.Outbox;
import dev.plumbline.messaging.PostgresInbox;
import dev.plumbline.messaging.Subscriber;
import dev.plumbline.testing.Fixtures;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.worker.Worker;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class DeadLettersTest {

    @AutoClose
    final TestDatabase test = TestDatabase.migrated();

    final Database database = test.database();
    final DeadLetters letters = use(DeadLetters.class, test.as("plumbline_admin"));

    @Test
    void theyAreGroupedWithTheirAccountsAndTheMoneyHeldBack() {
        deadLetter(
                test,
                Summary.ACCOUNT,
                usage("a", ACME, DAY, "1.5"),
                usage("b", ACME, DAY, "2"),
                usage("c", BIRCH, DAY, "4"));
        Instant between = database.now();
        deadLetter(test, Summary.MODEL, usage("d", ACME, DAY, "8"));

        DeadLetterGroup largest = letters.groups(DeadLetterFilter.ALL).get(0);
        assertThat(largest.messages()).isEqualTo(3);
        assertThat(largest.accounts()).isEqualTo(2);
        assertThat(largest.firstSeen()).isBefore(largest.lastSeen());
        assertThat(largest.heldBack()).containsExactly(Money.of("4", "EUR"), Money.of("3.5", "USD"));

        assertThat(ids(DeadLetterFilter.ALL.inGroup(null, largest.cause()))).containsExactly("a", "b", "c");
        assertThat(ids(DeadLetterFilter.ALL.inGroup("daily_by_model", null))).containsExactly("d");
        assertThat(ids(new DeadLetterFilter(false, null, null, "birch", null, null, null, null)))
                .containsExactly("c");
        assertThat(ids(new DeadLetterFilter(false, null, null, null, "north", null, between, null)))
                .containsExactly("a", "b");
        assertThat(ids(new DeadLetterFilter(false, null, null, null, null, between, null, null)))
                .containsExactly("d");
        assertThat(ids(DeadLetterFilter.ALL.only(
                        letters.list(DeadLetterFilter.ALL).first(1))))
                .containsExactly("d");
        assertThat(ids(DeadLetterFilter.ALL.only(List.of()))).isEmpty();
    }

    @Test
    void anActionLeavesAloneWhatDiedAfterItsPreview() {
        deadLetter(test, Summary.ACCOUNT, usage("early", ACME, DAY, "1"));
        DeadLetterPlan plan = letters.preview(DeadLetterPlan.Action.REQUEUE, DeadLetterFilter.ALL);
        deadLetter(test, Summary.ACCOUNT, usage("late", ACME, DAY, "2"));

        assertThat(plan.effects()).contains("Adds 1.00 USD to the summary daily_by_account.");
        assertThat(letters.carryOut(plan, "mended", null).messages()).isOne();
        assertThat(ids(DeadLetterFilter.ALL)).containsExactly("late");
    }

    @Test
    void thePreviewSaysWhichOnesARebuildHasCovered() {
        deadLetter(test, Summary.ACCOUNT, usage("a", ACME, DAY, "1"), usage("b", BIRCH, DAY, "2"));
        use(Rebuilds.class, database).rebuild(RebuildScope.of(DayRange.of(DAY), "acme"), "dispute", done -> {});
        DeadLetterPlan plan = letters.preview(DeadLetterPlan.Action.REQUEUE, DeadLetterFilter.ALL);
        assertThat(plan.covered()).isOne();
        assertThat(plan.effects()).contains("Adds 2.00 EUR to the summary daily_by_account.");
    }

    @Test
    void aFewAreTriedFirstAndFollowedAndTheirHistorySurvives() {
        deadLetter(test, Summary.ACCOUNT, many(5));
        DeadLetterPlan plan = letters.preview(DeadLetterPlan.Action.REQUEUE, DeadLetterFilter.ALL);
        long few = letters.carryOut(plan, "try", 2L).auditId();
        assertThat(letters.follow(few)).isEqualTo(new DeadLetters.Progress(0, 2, 0, 0, true));

        test.sql("ALTER TABLE plumbline.daily_by_account ADD CONSTRAINT still CHECK (false)");
        Worker.drain(database, List.of());
        assertThat(letters.follow(few)).isEqualTo(new DeadLetters.Progress(0, 0, 2, 0, false));
        Trail trail = use(Messages.class, database)
                .trail(letters.list(DeadLetterFilter.ALL).first(1).get(0).key())
                .orElseThrow();
        assertThat(trail.events())
                .extracting(event -> event.kind().name())
                .containsExactly("FAILED", "FAILED", "REQUEUED", "FAILED", "FAILED");

        test.sql("ALTER TABLE plumbline.daily_by_account DROP CONSTRAINT still");
        long rest = letters.carryOut(plan, "rest", null).auditId();
        Worker.drain(database, List.of());
        assertThat(letters.follow(rest)).isEqualTo(new DeadLetters.Progress(3, 0, 0, 0, false));
    }

    @Test
    void twoAdminsWhoRequeueTheSameMessagesCauseOneDelivery() {
        deadLetter(test, Summary.ACCOUNT, many(30));
        DeadLetterPlan plan = letters.preview(DeadLetterPlan.Action.REQUEUE, DeadLetterFilter.ALL);
        var other = use(DeadLetters.class, test.as("plumbline_admin"));
        var theirs = CompletableFuture.supplyAsync(() -> other.carryOut(plan, "me too", null));
        long taken =
                letters.carryOut(plan, "me", null).messages() + theirs.join().messages();
        assertThat(taken).isEqualTo(30);
        assertThat(Worker.drain(database, List.of())).isEqualTo(30);
        assertThat(wrongCells(test)).isEmpty();
    }

    @Test
    void aLargeRequeueDoesNotHoldUpAFreshMessage() {
        deadLetter(test, Summary.ACCOUNT, many(30));
        letters.carryOut(letters.preview(DeadLetterPlan.Action.REQUEUE, DeadLetterFilter.ALL), "all", null);
        append(database, usage("fresh", BIRCH, DAY, "1"));
        new Outbox(database).relay();

        new PostgresInbox(database).deliver(Summary.ACCOUNT.subscriber().withBatchSize(5));
        assertThat(test.column("SELECT account_id || ' ' || entries FROM plumbline.daily_by_account ORDER BY 1"))
                .containsExactly("acme 5", "birch 1");
    }

    @Test
    void aDiscardKeepsTheRecordAndCanBeUndone() {
        deadLetter(test, Summary.ACCOUNT, usage("a", ACME, DAY, "3"));
        DeadLetterPlan discard = letters.preview(DeadLetterPlan.Action.DISCARD, DeadLetterFilter.ALL);
        assertThat(discard.effects().get(0)).contains("short by 3.00 USD", "until a rebuild");
        letters.carryOut(discard, "not wanted", null);
        assertThat(ids(DeadLetterFilter.ALL)).isEmpty();
        assertThat(ids(DeadLetterFilter.ALL.discarded(true))).containsExactly("a");

        letters.carryOut(
                letters.preview(DeadLetterPlan.Action.RESTORE, DeadLetterFilter.ALL), "wanted after all", null);
        assertThat(ids(DeadLetterFilter.ALL)).containsExactly("a");
        assertThat(test.column("SELECT effect FROM plumbline.audit_log JOIN plumbline.audit_account ON audit_id = id"
                        + " WHERE account_id = 'acme' ORDER BY id"))
                .containsExactly("1 message discarded", "1 message restored");
    }

    @Test
    void onlyASummarysRequeueIsSaidToLeaveChargesAloneOrToHoldMoneyBack() {
        Subscriber rewards = Subscriber.of("rewards", List.of("ledger.usage"), (connection, batch) -> {
                    throw new IllegalStateException("No campaign");
                })
                .withRetries(Fixtures.atOnce(1))
                .subscribe(database);
        deadLetter(test, Summary.ACCOUNT, usage("a", ACME, DAY, "3"));
        Worker.drain(database, List.of(rewards));

        assertThat(requeueEffects("daily_by_account")).contains("Charges, wallets and caps do not change.");
        assertThat(requeueEffects("rewards"))
                .singleElement()
                .asString()
                .startsWith("Runs the handler of rewards again.");
        assertThat(String.join(" ", requeueEffects(null)))
                .contains("Adds 3.00 USD", "rewards")
                .doesNotContain("do not change");
        assertThat(letters.groups(DeadLetterFilter.ALL))
                .extracting(DeadLetterGroup::heldBack)
                .containsExactly(List.of(Money.of("3", "USD")), List.of());
    }

    @Test
    void firstSeenOutlastsAFailedRequeueAndLastSeenADiscard() {
        deadLetter(test, Summary.ACCOUNT, usage("a", ACME, DAY, "1"));
        DeadLetterGroup before = letters.groups(DeadLetterFilter.ALL).get(0);
        for (DeadLetterPlan.Action action : List.of(DeadLetterPlan.Action.DISCARD, DeadLetterPlan.Action.RESTORE)) {
            letters.carryOut(letters.preview(action, DeadLetterFilter.ALL), "why", null);
        }
        assertThat(letters.groups(DeadLetterFilter.ALL)).containsExactly(before);

        letters.carryOut(letters.preview(DeadLetterPlan.Action.REQUEUE, DeadLetterFilter.ALL), "why", null);
        test.sql("ALTER TABLE plumbline.daily_by_account ADD CONSTRAINT broken CHECK (false)");
        Worker.drain(database, List.of());
        DeadLetterGroup after = letters.groups(DeadLetterFilter.ALL).get(0);
        assertThat(after.firstSeen()).isEqualTo(before.firstSeen());
        assertThat(after.lastSeen()).isAfter(before.lastSeen());
    }

    private List<String> requeueEffects(String group) {
        return letters.preview(DeadLetterPlan.Action.REQUEUE, DeadLetterFilter.ALL.inGroup(group, null))
                .effects();
    }

    private static Entry[] many(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> usage("e" + i, ACME, DAY, "1"))
                .toArray(Entry[]::new);
    }

    private List<String> ids(DeadLetterFilter filter) {
        return letters.list(filter).first(100).stream()
                .map(letter -> Entry.idIn(letter.key()).orElseThrow())
                .sorted()
                .toList();
    }
}
