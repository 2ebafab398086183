package dev.plumbline.app.accounts;

import static dev.plumbline.testing.Fixtures.ACME;
import static dev.plumbline.testing.Fixtures.BIRCH;
import static dev.plumbline.testing.Fixtures.DAY;
import static dev.plumbline.testing.Fixtures.append;
import static dev.plumbline.testing.Fixtures.deadLetter;
import static dev.plumbline.testing.Fixtures.deliver;
import static dev.plumbline.testing.Fixtures.usage;
import static dev.plumbline.testing.Fixtures.use;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.Session;
import dev.plumbline.app.audit.AuditEntry;
import dev.plumbline.app.deadletters.DeadLetterFilter;
import dev.plumbline.app.deadletters.DeadLetterPlan;
import dev.plumbline.app.deadletters.DeadLetters;
import dev.plumbline.app.demo.TenantKeyedInbox;
import dev.plumbline.app.drift.Acceptances;
import dev.plumbline.app.drift.RebuildScope;
import dev.plumbline.app.drift.Rebuilds;
import dev.plumbline.db.Database;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Entry;
import dev.plumbline.ledger.Kind;
import dev.plumbline.ledger.Money;
import dev.plumbline.ledger.Summary;
import dev.plumbline.ledger.Usage;
import dev.plumbline.testing.Fixtures;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.worker.Worker;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.YearMonth;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Each verdict, from real database state, as support's own login sees it. */
class VerdictTest {

    static final DayRange MARCH = DayRange.of(YearMonth.from(DAY));
    static final Instant NOON = DayRange.of(DAY).start().plusSeconds(43_200);
    static final Usage CALL = Usage.of("large", "chat", "prod").input(1_234_567, new BigDecimal("3"));

    final TestDatabase test = TestDatabase.migrated();
    final Database database = test.database();
    final Session session = Fixtures.session(test.login("plumbline_support"));

    @AfterEach
    void close() {
        session.close();
        test.close();
    }

    @Test
    void everythingAgrees() {
        deliver(
                database,
                Entry.call("a", ACME, NOON, CALL),
                usage("other", BIRCH, DAY, "9"),
                Entry.of("pay", "acme", Kind.TOP_UP, Money.of("-50", "USD"), NOON.minusSeconds(99 * 86_400)));
        assertThat(text(Verdict.Kind.AGREES))
                .contains("both have 3.70 USD", "the 1 entry whose price could be checked matches it");
        assertThat(review().charges().orElseThrow().wallet()).isEqualByComparingTo("46.296299");
    }

    @Test
    void aPeriodWithNoUsageClaimsNoChecks() {
        append(database);
        assertThat(text(Verdict.Kind.AGREES)).contains("no usage").doesNotContain("hecked");
    }

    @Test
    void thePageShowsTooMuchAndTheReasonIsMarkedAsAnInference() {
        append(database, usage("a", ACME, DAY, "1200"));
        var faulty = new TenantKeyedInbox(database);
        faulty.relay();
        faulty.deliver(Summary.ACCOUNT.subscriber());
        test.sql("UPDATE plumbline.inbox SET due_at = now()");
        Worker.drain(database, List.of());

        assertThat(text(Verdict.Kind.SHOWS_TOO_MUCH))
                .contains(
                        "shows 1,200.00 USD too much. Charges are not affected",
                        "on 2025-03-10",
                        "stays until someone acts")
                .contains("Inference: Some calls were counted more than once", "1 message was delivered repeatedly");
        assertThat(Reply.ENGLISH.write(review()))
                .contains("1 March 2025", "charged 1,200.00 USD", "shows 2,400.00 USD");
        assertThat(Reply.CROATIAN.write(review()))
                .contains("ožujka", "naplaćeno 1.200,00 USD", "prikazuje 2.400,00 USD");
    }

    @Test
    void thePageShowsTooLittleBecauseOfDeadAndThenDiscardedLetters() {
        deadLetter(test, Summary.ACCOUNT, usage("a", ACME, DAY, "5"));
        assertThat(text(Verdict.Kind.SHOWS_TOO_LITTLE))
                .contains("5.00 USD too little", "held back as dead letters", "have an admin requeue them");

        var letters = use(DeadLetters.class, database);
        letters.carryOut(letters.preview(DeadLetterPlan.Action.DISCARD, DeadLetterFilter.ALL), "no", null);
        assertThat(text(Verdict.Kind.SHOWS_TOO_LITTLE))
                .contains("was discarded")
                .doesNotContain("is not on its way");
    }

    @Test
    void errorsInBothDirectionsDoNotCancel() {
        deliver(database, usage("a", ACME, DAY, "5"), usage("b", ACME, DAY.plusDays(1), "9"));
        test.sql("UPDATE plumbline.daily_by_account SET amount = 7");
        assertThat(text(Verdict.Kind.SHOWS_BOTH_WAYS))
                .contains("2.00 USD too much on some days, and 2.00 USD too little")
                .doesNotContain("Inference");
    }

    @Test
    void thePageIsOnlyBehind() {
        append(database, usage("a", ACME, DAY, "5"));
        assertThat(text(Verdict.Kind.BEHIND)).contains("1 entry worth 5.00 USD on 2025-03-10 is on its way");
    }

    @Test
    void onlyABreakdownIsWrong() {
        deliver(database, usage("a", ACME, DAY, "5"));
        test.sql("UPDATE plumbline.daily_by_api_key SET dimension = 'other'");
        assertThat(text(Verdict.Kind.DETAILS_DIFFER)).contains("2 rows differ from the ledger in “By API key”");
    }

    @Test
    void aTinyDifferenceIsNeverShownAsEqualAmounts() {
        deliver(database, usage("a", ACME, DAY, "5"));
        test.sql("UPDATE plumbline.daily_by_account SET amount = 5.000004");
        assertThat(text(Verdict.Kind.SHOWS_TOO_MUCH)).contains("0.000004 USD too much", "shows 5.000004 USD");
    }

    @Test
    void anAmountThatDisagreesWithItsPriceSnapshotButNotOneThatIsOnlyRounded() {
        deliver(database, charged("rounded", "3.70", 0), charged("wrong", "3.71", 60));
        assertThat(text(Verdict.Kind.CHARGES_NEED_A_LOOK))
                .contains("1 entry disagrees", "0.0063 USD more")
                .doesNotContain("not affected");
        assertThat(doubted()).containsExactly("wrong");
    }

    @Test
    void oneCallBilledTwiceButNotTheSameCallMadeLater() {
        deliver(
                database,
                Entry.call("a", ACME, NOON, CALL),
                Entry.call("b", ACME, NOON.plusMillis(300), CALL),
                Entry.call("c", ACME, NOON.plusSeconds(60), CALL));
        assertThat(text(Verdict.Kind.CHARGES_NEED_A_LOOK))
                .contains("Inference: 1 call looks billed twice, for 3.70 USD");
        assertThat(doubted()).containsExactly("b", "a");
    }

    @Test
    void inBusyTrafficOnlyTwinsAtTheSameInstantAreDoubted() {
        var random = new Random(1);
        deliver(
                database,
                IntStream.range(0, 600)
                        .mapToObj(i -> Entry.call(
                                "e" + i,
                                ACME,
                                NOON.plusMillis(i * 100L),
                                CALL.input(1 + random.nextInt(20), BigDecimal.ONE)))
                        .toArray(Entry[]::new));
        assertThat(text(Verdict.Kind.AGREES)).contains("none looks billed twice");

        // Another call shares their instant, as many do where times are given to the day or the minute.
        deliver(database, Entry.call("a", ACME, NOON, CALL), Entry.call("b", ACME, NOON, CALL));
        text(Verdict.Kind.AGREES);

        deliver(
                database,
                Entry.call("c", ACME, NOON.plusMillis(5_050), CALL),
                Entry.call("d", ACME, NOON.plusMillis(5_050), CALL));
        assertThat(doubted()).containsExactly("d", "c");
    }

    @Test
    void aChargeThatHasBeenCorrectedIsNoLongerDoubted() {
        deliver(
                database,
                charged("wrong", "5", 0),
                Entry.call("a", ACME, NOON.plusSeconds(99), CALL),
                Entry.call("twin", ACME, NOON.plusSeconds(99), CALL));
        deliver(database, correction("wrong", "-1.296299"), correction("twin", "-3.703701"));
        text(Verdict.Kind.AGREES);
    }

    @Test
    void theReplyAddsUpRepairsThatWereMadeApartAndLeavesDeliveriesOut() {
        deliver(database, usage("a", ACME, DAY, "10"), usage("b", ACME, DAY.plusDays(1), "10"));
        test.sql("UPDATE plumbline.daily_by_account SET amount = 13");
        var repairs = session.get(Rebuilds.class);
        repairs.rebuild(RebuildScope.of(DayRange.of(DAY), "acme"), "first", done -> {});
        repairs.rebuild(RebuildScope.of(MARCH, "acme"), "second", done -> {});
        append(database, usage("c", ACME, DAY, "50"));
        repairs.rebuild(RebuildScope.of(MARCH, "acme"), "only settles", done -> {});
        assertThat(Reply.ENGLISH.write(review())).contains("showed 6.00 USD too much");
    }

    @Test
    void aCounterThatDisagreesWithTheLedger() {
        deliver(database, usage("a", ACME, DAY, "5"));
        test.sql("DELETE FROM plumbline.budget_counter_part");
        assertThat(text(Verdict.Kind.CHARGES_NEED_A_LOOK)).contains("cap counter for 2025-03 stands at 0.00 USD");
    }

    @Test
    void afterARepairTheTimelineAndTheReplyStillSayWhatTheCustomerSaw() {
        deliver(database, usage("a", ACME, DAY, "100"));
        test.sql("UPDATE plumbline.daily_by_account SET amount = 240");
        Timeline timeline = session.get(Timeline.class);
        timeline.addNote("acme", "SUP-1", "Says 240; '); DROP TABLE x; --");
        session.get(Rebuilds.class).rebuild(RebuildScope.of(MARCH, "acme"), "SUP-1", done -> {});

        List<Timeline.Event> events = timeline.of("acme").first(9);
        assertThat(events)
                .extracting(Timeline.Event::action)
                .containsExactly(AuditEntry.Action.REBUILD, AuditEntry.Action.NOTE);
        assertThat(events.get(0).shownBefore()).isEqualByComparingTo("240");
        assertThat(events.get(0).shownAfter()).isEqualByComparingTo("100");
        assertThat(events.get(1).subject()).isEqualTo("SUP-1");
        assertThat(timeline.of("birch").first(9)).isEmpty();
        assertThat(text(Verdict.Kind.AGREES)).contains("showed 240.00 USD before");
        assertThat(Reply.DUTCH.write(review())).contains("140,00 USD te veel");

        deliver(database, usage("b", ACME, DAY.plusDays(1), "10"));
        test.sql("UPDATE plumbline.daily_by_account SET amount = 71 WHERE amount = 10");
        assertThat(Reply.ENGLISH.write(review()))
                .contains("61.00 USD too much", "On other days the page showed 140.00 USD too much");
        test.sql("UPDATE plumbline.daily_by_account SET amount = 240 WHERE amount = 100");
        assertThat(Reply.ENGLISH.write(review())).doesNotContain("corrected");
        use(Acceptances.class, database)
                .accept(
                        review().cells().stream()
                                .filter(cell -> cell.day().equals(DAY)
                                        && !cell.unexplained().isZero())
                                .toList(),
                        "Known");
        assertThat(Reply.ENGLISH.write(review())).doesNotContain("corrected");
    }

    private static Entry correction(String of, String amount) {
        return new Entry(of + "-fix", "acme", Kind.USAGE, Money.of(amount, "USD"), NOON, Usage.NONE, of);
    }

    private static Entry charged(String id, String amount, int secondsLater) {
        return new Entry(id, "acme", Kind.USAGE, Money.of(amount, "USD"), NOON.plusSeconds(secondsLater), CALL, null);
    }

    private Review review() {
        return session.disputes().review("acme", MARCH);
    }

    /** Also checks that the verdict has a complete reply, and a different one, in every language. */
    private String text(Verdict.Kind expected) {
        Review review = review();
        Verdict verdict = review.verdict();
        assertThat(verdict.kind()).isEqualTo(expected);
        assertThat(List.of(Reply.values()))
                .allSatisfy(reply -> assertThat(reply.write(review))
                        .contains(review.format(review.ledger(), reply.locale()))
                        .doesNotContain("{")
                        .matches(text -> reply == Reply.ENGLISH || !text.contains("usage")));
        return verdict.headline() + "\n"
                + verdict.statements().stream().map(Verdict.Statement::marked).collect(Collectors.joining("\n"));
    }

    private List<String> doubted() {
        return session
                .accounts()
                .entries(review().verdict().statements().get(0).entries(), EntryOrder.NEWEST_FIRST)
                .first(9)
                .stream()
                .map(line -> line.entry().id())
                .toList();
    }
}
