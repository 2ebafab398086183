package dev.plumbline.app.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import dev.plumbline.app.Session;
import dev.plumbline.app.accounts.AccountEdit;
import dev.plumbline.app.accounts.AccountEdits;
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
import java.util.List;
import java.util.Map;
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
    void aReceiptWithNoAddressIsDeliveredOnceTheAccountHasOne() {
        DeadLetters letters = session.get(DeadLetters.class);
        AccountEdits edits = session.get(AccountEdits.class);
        List<String> accounts = demo.column("SELECT id FROM plumbline.account WHERE email IS NULL");
        String theirTopUps = "plumbline.ledger_entry e WHERE kind = 'top_up' AND account_id IN ('"
                + String.join("', '", accounts) + "')";
        String sent =
                " AND EXISTS (SELECT FROM sample.receipt WHERE entry_id = e.id AND recipient = e.account_id || '@mended.example')";
        assertThat(demo.count(theirTopUps)).isEqualTo(4);

        accounts.forEach(id -> edits.save(
                edits.preview(id, Map.of(AccountEdit.Field.EMAIL, id + "@mended.example")), "They gave us one"));
        long requeue = letters.carryOut(
                        letters.preview(DeadLetterPlan.Action.REQUEUE, DeadLetterFilter.ALL), "mended", null)
                .auditId();
        await().until(() -> letters.follow(requeue).isOver());

        assertThat(letters.groups(DeadLetterFilter.ALL)).isEmpty();
        assertThat(demo.count(theirTopUps + sent)).isEqualTo(4);
    }

    @Test
    void eachOrdinaryTicketHasItsCustomerInTheLastThirtyDays() {
        String recent = "(SELECT *, (SELECT day FROM sample.finished) - day AS ago FROM plumbline.ledger_entry"
                + " WHERE day > (SELECT day FROM sample.finished) - 30) e";
        assertThat(demo.column("SELECT concat_ws(' ', account_id, max(used_at) - min(used_at), min(ago)) FROM " + recent
                        + " WHERE kind = 'usage' GROUP BY account_id, model, input_tokens, day"
                        + " HAVING count(*) > 1 AND max(used_at) - min(used_at) IN ('0', '2 s')"))
                .containsExactlyInAnyOrder(
                        TicketCustomers.CHARGED_TWICE.id() + " 00:00:00 6",
                        TicketCustomers.RETRIED.id() + " 00:00:02 5");
        assertThat(
                        demo.column(
                                "SELECT concat_ws(' ', account_id, count(*), input_price, max(ago), min(ago)) FROM "
                                        + recent
                                        + " WHERE model = 'atlas-large' AND currency <> 'JPY' AND input_price <> 3 GROUP BY account_id, input_price"))
                .containsExactlyInAnyOrder(
                        TicketCustomers.OVERPRICED.id() + " 9 30 12 10",
                        TicketCustomers.ALSO_OVERPRICED.id() + " 9 30 12 10");
        assertThat(demo.column("SELECT concat_ws(' ', account_id, model, max(ago), min(ago)) FROM " + recent
                        + " WHERE api_key = 'batch-new' GROUP BY account_id, model"))
                .containsExactly(TicketCustomers.BILL_JUMPED.id() + " atlas-reasoning 9 3");
        assertThat(demo.column("SELECT concat_ws(' ', kind, amount, currency) FROM " + recent
                        + " WHERE kind <> 'usage' AND account_id = '" + TicketCustomers.BALANCE_DOUBTED.id() + "'"))
                .containsExactlyInAnyOrder("top_up -100 EUR", "tax 19 EUR", "credit -5 EUR");
        assertThat(demo.column(
                        "SELECT concat_ws(' ', currency, (used_at AT TIME ZONE 'Asia/Tokyo')::date - day, count(*)) FROM "
                                + recent + " WHERE ago = 7 AND account_id = '" + TicketCustomers.IN_TOKYO.id()
                                + "' GROUP BY currency, (used_at AT TIME ZONE 'Asia/Tokyo')::date - day"))
                .containsExactlyInAnyOrder("JPY 0 2", "JPY 1 2");
        assertThat(demo.value(
                        "SELECT sum(amount) >= 20 AND sum(amount) - (array_agg(amount ORDER BY used_at DESC))[1] < 20 FROM "
                                + recent
                                + " WHERE kind = 'usage' AND plumbline.month_of(day) = plumbline.month_of(day + ago) AND account_id = '"
                                + TicketCustomers.CAP_REACHED.id() + "'"))
                .isEqualTo("t");
        assertThat(demo.count("plumbline.ledger_entry WHERE used_at > now()")).isZero();
    }

    @Test
    void onlyThePlantedChargesAreSuspect() {
        assertThat(session.get(Suspects.class).open(TestDemo.allDays(demo)))
                .extracting(suspect -> suspect.kind() + " " + suspect.entries())
                .containsExactlyInAnyOrder(
                        "REPEATED 1", "REPEATED 1", "REPEATED 1", "MISPRICED 1", "ODD_PRICE 9", "ODD_PRICE 9");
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
