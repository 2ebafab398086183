package dev.plumbline.app.answers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plumbline.app.accounts.Reply;
import dev.plumbline.db.Database;
import dev.plumbline.db.Problem;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.Account;
import dev.plumbline.ledger.Kind;
import dev.plumbline.ledger.Ledger;
import dev.plumbline.testing.Samples;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CutOffTest extends AcmeLedger {
    @BeforeEach
    void useTenADay() {
        append(
                call("february", "02-28T23:59", "500"),
                call("a", "03-01T09:00", "10"),
                call("b", "03-02T09:00", "4"),
                call("c", "03-02T15:00", "6"),
                call("d", "03-03T09:00", "10"),
                entry("vat", Kind.TAX, "03-01T10:00", "100"));
        test.sql("DELETE FROM plumbline.cap_history");
    }

    /** Changes the cap, and dates that change back. */
    void cap(String amount, String time) {
        test.sql("UPDATE plumbline.account SET monthly_cap = %s WHERE id = 'acme';".formatted(amount)
                + " UPDATE plumbline.cap_history SET since = '%s' WHERE since > now() - interval '1 hour'"
                        .formatted(at(time)));
    }

    CutOff march() {
        return answers.cutOff("acme", MARCH);
    }

    @Test
    void theCapThenInForceCountsAndNotTodays() {
        cap("14", "01-01T00:00");
        cap("1000", "04-01T00:00");

        assertThat(march().headline())
                .isEqualTo(
                        "The cap of 14.00 USD was reached on 2 March 2025 at 09:00:00 UTC by the call b, which took the"
                                + " month’s usage to 14.00 USD.");
        assertThat(march().needsCare()).isFalse();
        assertThat(march().details()).containsExactly("No corrections or credits fall in this period.");
    }

    @Test
    void aCapThatWasRaisedIsReachedAgain() {
        cap("12", "01-01T00:00");
        cap("25", "03-02T12:00");
        cap("NULL", "03-04T12:00");

        assertThat(march().steps())
                .map(step -> step.cap() + " " + plain(step.total()) + " "
                        + (step.reached() == null ? "-" : step.reached().entryId()))
                .containsExactly("12 10 -", "12 14 b", "25 20 -", "25 30 d", "null 30 -");
        assertThat(march().reply(Reply.ENGLISH))
                .containsSubsequence(
                        "by the call b",
                        "12:00:00 UTC the cap was set to 25.00 USD",
                        "by the call d",
                        "the cap was removed");
    }

    @Test
    void aCapThatWasLoweredBelowUsageIsReachedByNoCall() {
        cap("100", "01-01T00:00");
        cap("12", "03-02T12:00");

        assertThat(march().headline())
                .isEqualTo(
                        "The cap of 12.00 USD came into force on 2 March 2025 at 12:00:00 UTC, when the month’s usage was"
                                + " already 14.00 USD.");
        assertThat(march().steps()).filteredOn(step -> step.reached() != null).hasSize(1);
    }

    @Test
    void aChargeThatWasReversedLaterStillCutTheCustomerOff() {
        cap("14", "01-01T00:00");
        correct("b", "-4", true, "04-05T00:00");

        assertThat(march().needsCare()).isTrue();
        assertThat(march().reply(Reply.ENGLISH))
                .containsSubsequence(
                        "by the call b",
                        "too early",
                        "would have been reached on 2 March 2025 at 15:00:00",
                        "returned 4.00 USD");
    }

    @Test
    void aChargeThatWasReversedInTimeCutNobodyOff() {
        cap("28", "01-01T00:00");
        correct("a", "-10", true, "03-02T10:00");

        assertThat(march().headline())
                .startsWith("Usage did not reach the cap of 28.00 USD: at least 8.00 USD was left");
        assertThat(march().needsCare()).isFalse();

        correct("d", "8", false, "03-04T10:00");
        correct("c", "-6", true, "04-01T00:00");
        assertThat(march().details().get(0)).startsWith("That should not have happened.");
    }

    @Test
    void aCounterAboveTheLedgerIsNamed() {
        cap("35", "01-01T00:00");
        test.sql("INSERT INTO plumbline.budget_counter_part VALUES ('acme', '2025-03-01', 9, 999)");

        assertThat(march().needsCare()).isTrue();
        assertThat(march().reply(Reply.ENGLISH)).contains("did not reach", "is 9.00 USD higher than your real usage");
    }

    @Test
    void aMonthBeforeTheHistoryIsAnsweredOnlyAsAnAssumption() {
        assertThat(march().headline())
                .startsWith("No cap is on record for March 2025, but the cap history does not cover");

        cap("14", "06-01T00:00");
        assertThat(march().needsCare()).isTrue();
        assertThat(march().headline())
                .startsWith("The cap of that time is not on record")
                .contains("by the call b");
        assertThat(march().details())
                .contains("The cap history of this account starts on 1 June 2025 at 00:00:00 UTC.");
        assertThat(march().reply(Reply.ENGLISH)).contains("assumes the earliest cap");
    }

    @Test
    void theMigrationStartsEachHistoryWithTheCapOfThatDay() throws IOException {
        test.sql("""
                SET LOCAL search_path = plumbline;
                DROP TABLE cap_history;
                DROP INDEX ledger_entry_other_than_calls;
                ALTER TABLE account DISABLE TRIGGER USER;
                UPDATE account SET monthly_cap = CASE id WHEN 'acme' THEN 14 ELSE 'NaN'::numeric END;
                """ + Files.readString(Samples.path("db/migration/V9__caps.sql")));

        assertThat(test.column("SELECT concat_ws(' ', account_id, cap) FROM plumbline.cap_history ORDER BY 1"))
                .containsExactly("acme 14", "birch");
        assertThat(march().headline()).contains("assumes the first one that is, 14.00 USD", "by the call b");
    }

    @Test
    void aServiceLeavesAHistoryOfCapsThatNoRoleCanWrite() {
        Account cedar = Account.of("cedar", "Cedar", "USD").withMonthlyCap(BigDecimal.TEN);
        Database service = test.as("plumbline_service");
        for (Account version : List.of(
                cedar, cedar.withName("Cedar Ltd"), cedar.withMonthlyCap(null), cedar.withMonthlyCap(BigDecimal.ONE))) {
            service.execute(handle -> Ledger.replace(handle.getConnection(), version));
        }

        assertThat(test.column("SELECT coalesce(cap::text, 'none') FROM plumbline.cap_history ORDER BY since"))
                .containsExactly("10", "none", "1");
        Database everyRole = test.as("plumbline_service", "plumbline_support", "plumbline_finance", "plumbline_admin");
        assertThatThrownBy(() -> everyRole.execute(Sql.of("DELETE FROM plumbline.cap_history")))
                .isInstanceOfSatisfying(
                        Problem.class, problem -> assertThat(problem.kind()).isEqualTo(Problem.Kind.DENIED));
    }
}
