package dev.plumbline.app.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import dev.plumbline.app.Session;
import dev.plumbline.app.accounts.Review;
import dev.plumbline.app.accounts.Suspects;
import dev.plumbline.app.accounts.Verdict;
import dev.plumbline.app.deadletters.DeadLetterFilter;
import dev.plumbline.app.deadletters.DeadLetterGroup;
import dev.plumbline.app.deadletters.DeadLetterPlan;
import dev.plumbline.app.deadletters.DeadLetters;
import dev.plumbline.app.drift.DriftReport;
import dev.plumbline.app.drift.SummaryCell;
import dev.plumbline.app.health.Finding;
import dev.plumbline.app.health.Health;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.testing.TestDemo;
import java.time.LocalDate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class DemoTest {

    final TestDatabase demo = TestDemo.copy();
    final Session session = TestDemo.open(demo, Demo.Role.ADMIN);

    @AfterEach
    void close() {
        session.close();
        demo.close();
    }

    @Test
    void theIncidentIsThereWhenTheUserArrives() {
        assertThat(demo.count("plumbline.account")).isGreaterThan(200);
        assertThat(demo.value("SELECT count(DISTINCT day) FROM plumbline.ledger_entry"))
                .isEqualTo("60");

        Review worst = session.disputes().review(Demo.WORST_ACCOUNT, TestDemo.allDays(demo));
        assertThat(worst.ledger().amount().doubleValue()).isCloseTo(100, within(0.01));
        assertThat(worst.shown().amount().doubleValue()).isCloseTo(240, within(0.01));
        assertThat(worst.verdict().kind()).isEqualTo(Verdict.Kind.SHOWS_TOO_MUCH);

        LocalDate today = TestDemo.today(demo);
        DriftReport drift = session.drift().report(TestDemo.allDays(demo), null);
        assertThat(drift.differences().stream().map(SummaryCell::day).distinct())
                .containsExactly(today, today.minusDays(1), today.minusDays(6), today.minusDays(9));

        assertThat(session.get(Health.class).all(TestDemo.allDays(demo)))
                .extracting(Finding::kind)
                .contains(
                        Finding.Kind.CLAIMS_WITHOUT_TENANT,
                        Finding.Kind.REDELIVERED,
                        Finding.Kind.DRIFT_RETURNED,
                        Finding.Kind.REBUILDS_CORRECTING,
                        Finding.Kind.DRIFT_OUTSIDE_WINDOW,
                        Finding.Kind.DEAD_LETTERS)
                .doesNotContain(Finding.Kind.COUNTER_DIFFERS, Finding.Kind.NO_WORKER);
    }

    @Test
    void onlyThePlantedChargesAreSuspect() {
        assertThat(session.get(Suspects.class).open(TestDemo.allDays(demo)))
                .extracting(suspect -> suspect.kind() + " " + suspect.entries())
                .containsExactlyInAnyOrder("REPEATED 1", "MISPRICED 1");
    }

    @Test
    void mendedCausesSucceedOnRequeueAndOneKindFailsAgain() {
        DeadLetters letters = session.get(DeadLetters.class);
        assertThat(letters.groups(DeadLetterFilter.ALL)).hasSize(4);
        long receiptsBefore = demo.count("sample.receipt");

        long requeue = letters.carryOut(
                        letters.preview(DeadLetterPlan.Action.REQUEUE, DeadLetterFilter.ALL), "mended", null)
                .auditId();
        await().until(() -> letters.follow(requeue).isOver());

        assertThat(letters.groups(DeadLetterFilter.ALL))
                .extracting(DeadLetterGroup::error)
                .singleElement()
                .asString()
                .contains("no email address");
        assertThat(demo.count("sample.receipt")).isEqualTo(receiptsBefore + 47);
        assertThat(demo.count("sample.referral_credit"))
                .isEqualTo(demo.count(
                        "plumbline.ledger_entry JOIN sample.referral USING (account_id) WHERE kind = 'top_up'"));
    }
}
