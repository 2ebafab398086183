package dev.plumbline.app.drift;

import static dev.plumbline.testing.Fixtures.ACME;
import static dev.plumbline.testing.Fixtures.BIRCH;
import static dev.plumbline.testing.Fixtures.DAY;
import static dev.plumbline.testing.Fixtures.append;
import static dev.plumbline.testing.Fixtures.deadLetter;
import static dev.plumbline.testing.Fixtures.deliver;
import static dev.plumbline.testing.Fixtures.usage;
import static dev.plumbline.testing.Fixtures.use;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plumbline.app.accounts.OwnSource;
import dev.plumbline.app.deadletters.DeadLetterFilter;
import dev.plumbline.app.deadletters.DeadLetterPlan;
import dev.plumbline.app.deadletters.DeadLetters;
import dev.plumbline.db.Database;
import dev.plumbline.db.Schema;
import dev.plumbline.ledger.Account;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Entry;
import dev.plumbline.ledger.Kind;
import dev.plumbline.ledger.Ledger;
import dev.plumbline.ledger.Money;
import dev.plumbline.ledger.Summary;
import dev.plumbline.messaging.Outbox;
import dev.plumbline.testing.TestDatabase;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The split of a difference into its causes, the totals, and each outlook. */
class DriftTest {

    @AutoClose
    final TestDatabase test = TestDatabase.migrated();

    final Database database = test.database();
    final Database finance = test.as("plumbline_finance");
    final Acceptances acceptances = use(Acceptances.class, finance);
    final Rebuilds repairs = use(Rebuilds.class, finance);

    @Test
    void aDifferenceIsSplitExactlyIntoItsCauses() {
        deliver(database, usage("counted", ACME, DAY, "100"));
        deadLetter(test, Summary.ACCOUNT, usage("dead", ACME, DAY, "20"));
        append(database, usage("pending", ACME, DAY, "3"));
        new Outbox(database).relay();
        append(database, usage("unrelayed", ACME, DAY, "0.4"));
        append(
                database,
                Entry.of(
                        "pay",
                        "acme",
                        Kind.TOP_UP,
                        Money.of("-999", "USD"),
                        DayRange.of(DAY).start()));
        inflate("0.000000000000000000000000000001");

        SummaryCell cell = onlyAccountCell();
        assertThat(cell.ledger()).isEqualTo(measures("123.4", 4));
        assertThat(cell.inFlight()).isEqualTo(measures("3.4", 2));
        assertThat(cell.deadLettered()).isEqualTo(measures("20", 1));
        assertThat(cell.unexplained()).isEqualTo(measures("0.000000000000000000000000000001", 0));
        assertThat(report().totalsOf(Summary.ACCOUNT).get(0).summary()).isEqualTo(cell.summary());
        assertThat(report().totalsOf(Summary.MODEL).get(0).unexplained()).isEqualTo(Measures.ZERO);
    }

    @Test
    void missingCellsCellsWithNoLedgerAndWrongCountsAreAllFound() {
        deliver(database, usage("a", ACME, DAY, "5"));
        test.sql("""
                DELETE FROM plumbline.daily_by_model;
                UPDATE plumbline.daily_by_feature SET tokens = 9;
                UPDATE plumbline.daily_by_api_key SET entries = 2;
                INSERT INTO plumbline.daily_by_account (account_id, day, amount) VALUES ('ghost', '2025-03-11', 7)""");
        List<SummaryCell> cells = report().differences();
        assertThat(cells)
                .extracting(cell -> cell.summaryType().name())
                .containsExactly("account", "model", "feature", "api_key");
        assertThat(cells).extracting(SummaryCell::isMissing).containsExactly(false, true, false, false);
        assertThat(cells).extracting(SummaryCell::hasNoLedger).containsExactly(true, false, false, false);
        assertThat(report().totalsOf(Summary.ACCOUNT))
                .extracting(DriftTotal::currency)
                .containsExactly("USD", "XXX");
    }

    @Test
    void aDayOfManyAccountsIsComparedWithNoCellMissedOrSeenTwice() {
        test.sql("""
                INSERT INTO plumbline.account (id, name, currency) SELECT n, n, 'USD' FROM generate_series(1, 1100) n;
                INSERT INTO plumbline.ledger_entry (id, account_id, amount, currency, used_at)
                SELECT n, n, 1, 'USD', '%1$s 12:00+00' FROM generate_series(1, 1100) n;
                INSERT INTO plumbline.daily_by_account (account_id, day) SELECT n, '%1$s' FROM generate_series(1, 1100) n;
                INSERT INTO plumbline.daily_by_model (account_id, day, amount) VALUES ('', '%1$s', 1), ('~', '%1$s', 1)
                """.formatted(DAY));
        List<SummaryCell> cells = report().differences();
        assertThat(cells.stream().map(SummaryCell::key).distinct())
                .hasSameSizeAs(cells)
                .hasSize(4 * 1100 + 2);
        assertThat(cells.stream().filter(cell -> !cell.unexplained().isZero()))
                .extracting(cell -> cell.account().id())
                .containsExactly("", "~");
    }

    @Test
    void directionsCurrenciesAndInternalAccountsAreTotalledApart() {
        var lab = new Account("lab", "Lab", null, null, "USD", null, true);
        database.execute(handle -> Ledger.save(handle.getConnection(), lab));
        deliver(
                database,
                usage("a", ACME, DAY, "10"),
                usage("b", ACME, DAY.plusDays(1), "50"),
                usage("c", BIRCH, DAY, "10"),
                usage("d", lab, DAY, "1"));
        test.sql("UPDATE plumbline.daily_by_account SET amount = amount + CASE WHEN day = '" + DAY
                + "' THEN 14 ELSE -14 END");

        List<DriftTotal> totals = report().totalsOf(Summary.ACCOUNT);
        assertThat(totals).extracting(DriftTotal::currency).containsExactly("EUR", "USD");
        DifferenceTotals dollars = totals.get(1).customers();
        assertThat(dollars.overstated()).isEqualByComparingTo("14");
        assertThat(dollars.understated()).isEqualByComparingTo("14");
        assertThat(dollars.accounts()).isOne();
        assertThat(dollars.worst().ratio().orElseThrow()).isEqualByComparingTo("2.4");
        assertThat(totals.get(1).internal().overstated()).isEqualByComparingTo("14");

        var filter =
                new DriftFilter(Summary.ACCOUNT, DriftFilter.Cause.UNEXPLAINED, null, "NORTH", new BigDecimal("14"));
        assertThat(report().differences().stream().filter(filter)).hasSize(2);
    }

    @Test
    void whatIsInFlightWillArriveAndDoesNotAlarm() {
        append(database, usage("a", ACME, DAY, "5"));
        assertThat(onlyAccountCell().outlook()).isEqualTo(Outlook.ARRIVING);
        assertThat(report().alarms()).isFalse();
    }

    @Test
    void aDeadLetterNeedsARequeue() {
        deadLetter(test, Summary.ACCOUNT, usage("a", ACME, DAY, "5"));
        assertThat(onlyAccountCell().outlook()).isEqualTo(Outlook.NEEDS_REQUEUE);
        assertThat(report().alarms()).isTrue();
    }

    @Test
    void theOutlookFollowsTheWindowOfTheNextScheduledRun() {
        test.sql("UPDATE plumbline.rebuild_schedule SET next_due = '2900-01-10 00:30+00'");
        LocalDate run = LocalDate.of(2900, 1, 10);
        deliver(database, usage("a", ACME, run.minusDays(1), "5"), usage("b", ACME, run.minusDays(2), "5"));
        inflate("1");
        assertThat(report().differences())
                .extracting(SummaryCell::outlook)
                .containsExactly(Outlook.NEXT_REBUILD, Outlook.OUTSIDE_WINDOW);
    }

    @Test
    void driftInACellThatWasCorrectedHasComeBack() {
        deliver(database, usage("a", ACME, DAY, "5"));
        inflate("1");
        repairs.rebuild(RebuildScope.of(DayRange.of(DAY), null), "fix", done -> {});
        inflate("2");
        assertThat(onlyAccountCell().outlook()).isEqualTo(Outlook.RETURNED);
    }

    @Test
    void anAcceptedDifferenceStaysListedAndQuietUntilItChanges() {
        deliver(database, usage("a", ACME, DAY, "5"));
        inflate("1");
        SummaryCell seen = onlyAccountCell();
        acceptances.accept(List.of(seen), "negligible");
        append(database, usage("late", ACME, DAY, "3"));
        assertThat(onlyAccountCell().outlook()).isEqualTo(Outlook.ACCEPTED);
        assertThat(onlyAccountCell().acceptance().reason()).isEqualTo("negligible");
        assertThat(report().alarms()).isFalse();

        inflate("0.001");
        assertThat(onlyAccountCell().outlook()).isEqualTo(Outlook.OUTSIDE_WINDOW);
        assertThatThrownBy(() -> acceptances.accept(List.of(seen), "stale"))
                .hasMessageContaining("changed since you looked");
    }

    @Test
    void anAcceptanceDoesNotCoverTheSameDriftAfterARebuild() {
        deliver(database, usage("a", ACME, DAY, "5"));
        inflate("1");
        acceptances.accept(List.of(onlyAccountCell()), "negligible");
        repairs.rebuild(RebuildScope.of(DayRange.of(DAY), null), "fix", done -> {});
        inflate("1");
        assertThat(onlyAccountCell().outlook()).isEqualTo(Outlook.RETURNED);
    }

    @Test
    void anAcceptanceEndsWithARequeueOrRebuildThatHealsItsDeadLetter() {
        var letters = use(DeadLetters.class, database);
        deadLetter(test, Summary.ACCOUNT, usage("a", ACME, DAY, "5"));
        acceptances.accept(List.of(onlyAccountCell()), "known");
        deliver(database, usage("ordinary", ACME, DAY, "1"));
        append(database, usage("in flight", ACME, DAY, "1"));
        assertThat(onlyAccountCell().outlook()).isEqualTo(Outlook.ACCEPTED);

        letters.carryOut(letters.preview(DeadLetterPlan.Action.REQUEUE, DeadLetterFilter.ALL), "mended", null);
        deadLetter(test, Summary.ACCOUNT, usage("b", ACME, DAY, "5"));
        assertThat(onlyAccountCell().outlook()).isEqualTo(Outlook.NEEDS_REQUEUE);

        acceptances.accept(List.of(onlyAccountCell()), "known");
        repairs.rebuild(RebuildScope.of(DayRange.of(DAY), null), "settle", done -> {});
        deadLetter(test, Summary.ACCOUNT, usage("c", ACME, DAY, "5"));
        assertThat(onlyAccountCell().outlook()).isEqualTo(Outlook.NEEDS_REQUEUE);
    }

    @Test
    void anAcceptanceEndsWhenItsCellIsPutRightByHand() {
        deliver(database, usage("a", ACME, DAY, "5"));
        inflate("1");
        acceptances.accept(List.of(onlyAccountCell()), "negligible");
        inflate("0");
        assertThat(onlyAccountCell().outlook()).isEqualTo(Outlook.ACCEPTED);
        inflate("-1");
        inflate("1");
        assertThat(onlyAccountCell().outlook()).isEqualTo(Outlook.OUTSIDE_WINDOW);
    }

    @Test
    void anUpgradeEndsTheAcceptancesThatHaveHealedAndNoOthers() {
        deliver(database, usage("a", ACME, DAY, "5"), usage("b", BIRCH, DAY, "5"));
        inflate("1");
        acceptances.accept(report().differences(), "negligible");
        test.sql("""
                DELETE FROM plumbline.schema_history WHERE version IS NULL AND type = 'SQL';
                SET LOCAL session_replication_role = replica;
                UPDATE plumbline.daily_by_account SET amount = 5 WHERE account_id = 'acme'""");
        Schema.migrate(database);
        assertThat(test.column("SELECT account_id FROM plumbline.accepted_difference"))
                .containsExactly("birch");
    }

    private void inflate(String amount) {
        test.sql("UPDATE plumbline.daily_by_account SET amount = amount + " + amount);
    }

    private DriftReport report() {
        return new Drift(new OwnSource(finance)).report(DayRange.ALL_TIME, null);
    }

    private SummaryCell onlyAccountCell() {
        List<SummaryCell> cells = report().differences().stream()
                .filter(cell -> cell.summaryType().equals(Summary.ACCOUNT))
                .toList();
        assertThat(cells).hasSize(1);
        return cells.get(0);
    }

    private static Measures measures(String amount, long entries) {
        return new Measures(new BigDecimal(amount), entries, 0);
    }
}
