package dev.plumbline.drift;

import static dev.plumbline.testing.Fixtures.ACME;
import static dev.plumbline.testing.Fixtures.DAY;
import static dev.plumbline.testing.Fixtures.append;
import static dev.plumbline.testing.Fixtures.deliver;
import static dev.plumbline.testing.Fixtures.usage;
import static dev.plumbline.testing.Fixtures.wrongCells;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.dispute.Reply;
import dev.plumbline.dispute.Review;
import dev.plumbline.dispute.Verdict;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Entry;
import dev.plumbline.ledger.Kind;
import dev.plumbline.ledger.Money;
import dev.plumbline.service.Reconciliation;
import dev.plumbline.service.Session;
import dev.plumbline.testing.Fixtures;
import dev.plumbline.testing.TestDatabase;
import java.time.Instant;
import java.time.YearMonth;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Summaries from before the ledger's first day. */
class UncoveredTest {

    static final DayRange MARCH = DayRange.of(YearMonth.from(DAY));

    final TestDatabase test = TestDatabase.migrated();
    final Session session = Fixtures.session(test.login("plumbline_finance"));
    final Repairs repairs = session.requireOperations().repairs();

    @AfterEach
    void close() {
        session.close();
        test.close();
    }

    @Test
    void theyAreNoDisplayErrorAndAnOpeningBalanceDoesNotCoverThem() {
        deliver(
                test.database(),
                usage("a", ACME, DAY, "5"),
                Entry.of("opening", "acme", Kind.TOP_UP, Money.of("-50", "USD"), Instant.EPOCH));
        summary("acme", "'2025-03-02'");

        Review before = session.disputes().review("acme", DayRange.of(DAY.minusDays(8)));
        assertThat(before.verdict().kind()).isEqualTo(Verdict.Kind.BEFORE_LEDGER);
        assertThat(before.verdict().statements()).singleElement().asString().contains("shows 70.00 USD on 2025-03-02");
        assertThat(Reply.ENGLISH.write(before)).contains("could not check").doesNotContain("charged", "display error");
        assertThat(List.of(Reply.values()).stream()
                        .map(reply -> reply.write(before))
                        .filter(text -> text.contains("billing")))
                .hasSize(1);

        Review both = session.disputes().review("acme", MARCH);
        assertThat(both.verdict().headline()).isEqualTo("Everything agrees on the days that the ledger covers");
        assertThat(Reply.ENGLISH.write(both)).contains("from 3 March", "have 5.00 USD");

        DriftReport report = session.drift().report(MARCH, null);
        assertThat(report.differences()).isEmpty();
        assertThat(report.notCovered()).isEqualTo(new DayRange(MARCH.from(), DAY.minusDays(1)));
        assertThat(Reconciliation.conclusion(report)).endsWith("on the days that the ledger covers.");
    }

    @Test
    void onlyTheirOwnRemovalTakesThemAndItTakesNothingElse() {
        deliver(test.database(), usage("a", ACME, DAY, "5"));
        append(test.database(), usage("waiting", ACME, DAY, "1"));
        summary("acme", "'2025-03-09'");
        summary("birch", "'2025-03-09'");
        // Before this account's own first entry, but the ledger was running, and has nothing for it.
        summary("birch", "'2025-03-10'");

        var removal = RebuildScope.ofUncovered(MARCH, "acme");
        assertThat(repairs.preview(removal)).hasSize(1);
        Rebuild removed = repairs.rebuild(removal, "Loaded by mistake", done -> {});
        assertThat(List.of(removed.cellsChanged(), removed.messagesSettled())).containsExactly(1L, 0L);
        assertThat(test.value("SELECT subject FROM plumbline.audit_log"))
                .contains("removal of summaries before the ledger");
        assertThat(Reply.ENGLISH.write(session.disputes().review("acme", MARCH)))
                .doesNotContain("too much");
        assertThat(wrongCells(test)).contains("account birch 2025-03-10 ");

        assertThat(repairs.preview(RebuildScope.of(MARCH, null))).hasSize(5);
        repairs.rebuild(RebuildScope.of(MARCH, null), "all", done -> {});
        repairs.rebuild(RebuildScope.of(MARCH, "birch"), "one account", done -> {});
        repairs.rebuild(
                RebuildScope.of(repairs.preview(RebuildScope.ofUncovered(MARCH, null))), "selected", done -> {});
        assertThat(wrongCells(test)).containsExactly("account birch 2025-03-09 ");
    }

    @Test
    void anEmptyOrYoungLedgerCoversNothingBeforeItAndTheScheduleErasesNothing() {
        append(test.database());
        assertThat(session.drift().report(MARCH, null).notCovered()).isNull();
        var today = DayRange.dayOf(test.database().now());
        summary("acme", "'" + today.minusDays(1) + "'");
        assertThat(Reconciliation.conclusion(session.drift().report(DayRange.of(today.minusDays(1)), null)))
                .contains("nothing was compared");

        for (int run = 0; run < 2; run++) {
            test.sql("UPDATE plumbline.rebuild_schedule SET next_due = now(), days = 3");
            assertThat(new Repairs(test.database()).rebuildIfDue().orElseThrow().cellsChanged())
                    .isZero();
            deliver(test.database(), usage("first", ACME, today, "5"));
        }
        assertThat(test.count("plumbline.daily_by_account WHERE amount = 70")).isOne();
    }

    private void summary(String account, String day) {
        test.sql("INSERT INTO plumbline.daily_by_account (account_id, day, amount, entries) VALUES ('" + account + "', "
                + day + ", 70, 7)");
    }
}
