package dev.plumbline.app.drift;

import static dev.plumbline.testing.Fixtures.ACME;
import static dev.plumbline.testing.Fixtures.BIRCH;
import static dev.plumbline.testing.Fixtures.DAY;
import static dev.plumbline.testing.Fixtures.append;
import static dev.plumbline.testing.Fixtures.deadLetter;
import static dev.plumbline.testing.Fixtures.deliver;
import static dev.plumbline.testing.Fixtures.usage;
import static dev.plumbline.testing.Fixtures.use;
import static dev.plumbline.testing.Fixtures.wrongCells;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plumbline.app.accounts.Reply;
import dev.plumbline.app.deadletters.DeadLetterFilter;
import dev.plumbline.app.deadletters.DeadLetterPlan;
import dev.plumbline.app.deadletters.DeadLetters;
import dev.plumbline.db.Database;
import dev.plumbline.internal.Cancellation;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Entry;
import dev.plumbline.ledger.Summary;
import dev.plumbline.messaging.Outbox;
import dev.plumbline.messaging.Subscriber;
import dev.plumbline.testing.Fixtures;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.worker.Worker;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class RebuildTest {

    static final RebuildScope EVERYTHING = RebuildScope.of(DayRange.ALL_TIME, null);

    @AutoClose
    final TestDatabase test = TestDatabase.migrated();

    final Database database = test.database();
    final Database admin = test.as("plumbline_admin");
    final Rebuilds repairs = use(Rebuilds.class, admin);
    final DeadLetters letters = use(DeadLetters.class, admin);
    final RebuildHistory history = new RebuildHistory(admin);

    @Test
    void itWritesOnlyTheWrongCellsAndRecordsEach() {
        deliver(database, usage("a", ACME, DAY, "10"), usage("b", BIRCH, DAY, "7"));
        test.sql("""
                UPDATE plumbline.daily_by_account SET amount = 24, entries = 3 WHERE account_id = 'acme';
                DELETE FROM plumbline.daily_by_model WHERE account_id = 'acme';
                INSERT INTO plumbline.daily_by_feature (account_id, day, dimension, amount) VALUES ('acme', '2025-03-11', 'x', -2)""");
        String rightCells = "SELECT xmin::text FROM plumbline.daily_summary WHERE account_id = 'birch'";
        List<String> versions = test.column(rightCells);
        String money = money();
        assertThat(repairs.preview(EVERYTHING).list()).hasSize(3);

        Rebuild rebuild = repairs.rebuild(EVERYTHING, "ticket 7", done -> {});

        assertThat(wrongCells(test)).isEmpty();
        assertThat(test.column(rightCells)).isEqualTo(versions);
        assertThat(money()).isEqualTo(money);
        assertThat(rebuild.status()).isEqualTo(Rebuild.Status.FINISHED);
        assertThat(history.cells(rebuild.id()).first(10))
                .extracting(cell -> cell.summaryType().name() + " "
                        + cell.before().amount() + " > " + cell.after().amount())
                .containsExactly("account 24 > 10", "model 0 > 10", "feature -2 > 0");
        assertThat(test.value("SELECT reason || ': ' || effect FROM plumbline.audit_entry"))
                .isEqualTo("ticket 7: 3 cells changed, 0 messages counted");
    }

    @Test
    void whatItSettlesAddsNothingWhenItIsDeliveredOrRequeuedLater() {
        deadLetter(test, Summary.ACCOUNT, usage("dead", ACME, DAY, "1"), usage("discarded", BIRCH, DAY, "20"));
        act(DeadLetterPlan.Action.DISCARD, new DeadLetterFilter(false, null, null, "birch", null, null, null, null));
        Subscriber mail = Subscriber.of("mail", List.of("ledger.usage"), (connection, batch) -> {})
                .subscribe(database);
        append(database, usage("pending", ACME, DAY, "300"));
        new Outbox(database).relay();
        append(database, usage("unrelayed", ACME, DAY, "4000"));

        Rebuild rebuild = repairs.rebuild(EVERYTHING, "settle", done -> {});
        assertThat(wrongCells(test)).isEmpty();
        assertThat(rebuild.messagesSettled()).isEqualTo(10);
        assertThat(rebuild.cellsCorrected()).isZero();

        act(DeadLetterPlan.Action.RESTORE, DeadLetterFilter.ALL);
        assertThat(act(DeadLetterPlan.Action.REQUEUE, DeadLetterFilter.ALL).covered())
                .isEqualTo(2);
        assertThat(Worker.drain(database, List.of(mail)))
                .as("only the notification's messages are left")
                .isEqualTo(2);
        assertThat(wrongCells(test)).isEmpty();
    }

    @Test
    void previewResultHistoryAndAuditGiveOneCountAndTheReplyHasTheRepair() {
        deadLetter(test, Summary.ACCOUNT, usage("dead", ACME, DAY, "5"), usage("discarded", BIRCH, DAY, "20"));
        act(DeadLetterPlan.Action.DISCARD, new DeadLetterFilter(false, null, null, "birch", null, null, null, null));
        append(database, usage("in flight", ACME, DAY, "300"));
        test.sql("UPDATE plumbline.daily_by_model SET amount = amount + 1");
        assertThat(repairs.preview(EVERYTHING).list()).hasSize(6);

        Rebuild rebuild = repairs.rebuild(EVERYTHING, "x", done -> {});

        assertThat(rebuild.cellsChanged()).isEqualTo(6);
        assertThat(history.cells(rebuild.id()).first(99)).hasSize(6);
        assertThat(test.value("SELECT effect FROM plumbline.audit_entry WHERE action = 'rebuild'"))
                .startsWith("6 cells changed");
        try (var session = Fixtures.session(test.endpoint())) {
            assertThat(Reply.ENGLISH.write(session.disputes().review("acme", DayRange.of(DAY))))
                    .contains("showed 5.00 USD too little");
            append(database, usage("later", BIRCH, DAY, "1"));
            assertThat(Reply.ENGLISH.write(session.disputes().review("birch", DayRange.of(DAY))))
                    .contains("showed 20.00 EUR too little");
        }
    }

    @Test
    void aScheduledRunThatSettlesADeadLetterIsNoRoutine() {
        var today = DayRange.dayOf(database.now());
        append(database, usage("in flight", ACME, today, "1"));
        test.sql("UPDATE plumbline.rebuild_schedule SET next_due = now()");
        assertThat(Fixtures.rebuildIfDue(database)).isPresent();
        deadLetter(test, Summary.ACCOUNT, usage("dead", ACME, today, "5"));
        test.sql("UPDATE plumbline.rebuild_schedule SET next_due = now()");
        Rebuild repairing = Fixtures.rebuildIfDue(database).orElseThrow();

        assertThat(history.list(DayRange.ALL_TIME, false).first(9)).containsExactly(repairing);
        assertThat(history.repairs(DayRange.ALL_TIME, null).first(9)).hasSize(1);
    }

    @Test
    void aDiscardBetweenTheTwoStepsIsNotCountedTwiceWhenItIsUndone() {
        long id = database.write(
                handle -> handle.createQuery("SELECT plumbline.rebuild_window('2025-03-10', '2025-03-10', 'x')")
                        .mapTo(Long.class)
                        .one());
        test.sql("SELECT plumbline.rebuild_count(" + id + ", '2025-03-10')");
        deadLetter(test, Summary.ACCOUNT, usage("a", ACME, DAY, "5"));
        act(DeadLetterPlan.Action.DISCARD, DeadLetterFilter.ALL);
        test.sql("SELECT plumbline.rebuild_correct(" + id + ", '2025-03-10')");

        act(DeadLetterPlan.Action.RESTORE, DeadLetterFilter.ALL);
        act(DeadLetterPlan.Action.REQUEUE, DeadLetterFilter.ALL);
        Worker.drain(database, List.of());
        assertThat(wrongCells(test)).isEmpty();
    }

    @Test
    void itKeepsToItsAccountItsWindowOrItsSelectedCells() {
        deliver(
                database,
                usage("a", ACME, DAY, "1"),
                usage("b", ACME, DAY.plusDays(1), "1"),
                usage("c", BIRCH, DAY, "1"));
        deadLetter(test, Summary.MODEL, usage("d", BIRCH, DAY, "1"));
        test.sql("UPDATE plumbline.daily_by_account SET amount = 9");

        repairs.rebuild(RebuildScope.of(DayRange.of(DAY), "acme"), "one account", done -> {});
        assertThat(wrongCells(test))
                .containsExactly(
                        "account acme 2025-03-11 ", "account birch 2025-03-10 ", "model birch 2025-03-10 large");

        List<SummaryCell> selected = new Drift(new OwnSummaries(admin))
                .report(EVERYTHING.period(), null).differences().stream()
                        .filter(cell -> cell.summaryType().equals(Summary.ACCOUNT))
                        .toList();
        assertThat(repairs.preview(RebuildScope.of(selected)).list())
                .hasSize(2)
                .isEqualTo(selected.stream().map(RebuiltCell::foreseen).toList());
        repairs.rebuild(RebuildScope.of(selected), "two cells", done -> {});
        assertThat(wrongCells(test)).containsExactly("model birch 2025-03-10 large");
    }

    @Test
    void aCancelledRebuildKeepsWhatItRepairedAndCanBeRunAgain() {
        deliver(
                database,
                IntStream.range(0, 12)
                        .mapToObj(i -> usage("e" + i, ACME, DAY.plusDays(i), "1"))
                        .toArray(Entry[]::new));
        test.sql("UPDATE plumbline.daily_by_account SET amount = 9");
        var cancellation = new Cancellation();
        assertThatThrownBy(() ->
                        cancellation.run(() -> repairs.rebuild(EVERYTHING, "half", done -> cancellation.cancel())))
                .hasMessageContaining("stay repaired");

        Rebuild cancelled = history.list(DayRange.ALL_TIME, true).first(1).get(0);
        assertThat(cancelled.status()).isEqualTo(Rebuild.Status.CANCELLED);
        assertThat(cancelled.cellsCorrected())
                .isBetween(1L, 11L)
                .isEqualTo(12 - wrongCells(test).size());
        repairs.rebuild(EVERYTHING, "rest", done -> {});
        assertThat(wrongCells(test)).isEmpty();
    }

    @Test
    void theScheduledRebuildRunsOnceWhenDueOverItsOwnWindow() {
        var scheduled = test.as("plumbline_service");
        deliver(database, usage("old", ACME, DAY, "1"), usage("new", ACME, DayRange.dayOf(database.now()), "1"));
        test.sql("UPDATE plumbline.daily_by_account SET amount = 9");
        assertThat(Fixtures.rebuildIfDue(scheduled)).isEmpty();

        test.sql("UPDATE plumbline.rebuild_schedule SET next_due = now()");
        List<Rebuild> runs = IntStream.range(0, 4)
                .parallel()
                .mapToObj(worker -> Fixtures.rebuildIfDue(scheduled))
                .flatMap(Optional::stream)
                .toList();
        assertThat(runs)
                .singleElement()
                .satisfies(run -> assertThat(run.period().length()).isEqualTo(2));
        assertThat(wrongCells(test)).containsExactly("account acme 2025-03-10 ");
    }

    @Test
    void theScheduledRebuildLeavesAPausedGroupsMessagesWaiting() {
        append(database, usage("a", ACME, DayRange.dayOf(database.now()), "1"));
        test.sql(
                "SELECT plumbline.pause_group('daily_by_model', true, 'x'); UPDATE plumbline.rebuild_schedule SET next_due = now()");
        assertThat(Fixtures.rebuildIfDue(database).orElseThrow().messagesSettled())
                .isEqualTo(3);
        assertThat(wrongCells(test)).singleElement().asString().startsWith("model");
    }

    @Test
    void itNeedsAReasonAndAnAccountThatExists() {
        assertThatThrownBy(() -> repairs.rebuild(EVERYTHING, " \n", done -> {})).hasMessageContaining("Give a reason");
        assertThatThrownBy(() -> repairs.rebuild(RebuildScope.of(DayRange.of(DAY), "nobody"), "x", done -> {}))
                .hasMessage("There is no account nobody.");
        assertThat(test.count("plumbline.rebuild")).isZero();
    }

    private DeadLetters.Outcome act(DeadLetterPlan.Action action, DeadLetterFilter filter) {
        return letters.carryOut(letters.preview(action, filter), "test", null);
    }

    private String money() {
        return test.value("SELECT (SELECT string_agg(e::text || xmin, '') FROM plumbline.ledger_entry e)"
                + " || (SELECT string_agg(c::text || xmin, '') FROM plumbline.budget_counter_part c)");
    }
}
