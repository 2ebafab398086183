package dev.plumbline.app.answers;

import static dev.plumbline.testing.Fixtures.BIRCH;
import static dev.plumbline.testing.Fixtures.DAY;
import static dev.plumbline.testing.Fixtures.usage;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.accounts.Reply;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Kind;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StatementTest extends AcmeLedger {
    @Test
    void callsAreSummedBetweenTheOtherEntriesAndTheBalanceRunsToTheClosingOne() {
        append(
                entry("before", Kind.TOP_UP, "02-28T23:59", "-50"),
                call("a", "03-01T00:00", "1"),
                call("b", "03-01T08:00", "2"),
                entry("paid", Kind.TOP_UP, "03-01T10:00", "-100"),
                entry("vat", Kind.TAX, "03-01T10:00", "19"),
                call("c", "03-01T11:00", "4"),
                entry("sorry", Kind.CREDIT, "03-31T23:59", "-5"),
                entry("later", Kind.CREDIT, "04-01T00:00", "-7"),
                usage("other", BIRCH, DAY, "1000"));
        correct("c", "-4", true, "04-02T00:00");

        Statement statement = answers.statement("acme", DayRange.of(MARCH));
        assertThat(plain(statement.opening(), statement.closing())).isEqualTo("50 133");
        Rows.Page<Statement.Line> first = statement.lines().page(null, 4);
        List<Statement.Line> rest = statement.lines().page(first.next(), 4).rows();
        assertThat(Stream.concat(first.rows().stream(), rest.stream()))
                .map(line -> line.movement().label() + " "
                        + plain(
                                line.movement().amount().amount(),
                                line.balance().amount()))
                .containsExactly(
                        "Usage -3 47",
                        "Top-up 100 147",
                        "Tax -19 128",
                        "Usage -4 124",
                        "Usage, corrections 4 128",
                        "Credit 5 133");
        assertThat(statement.reply(Reply.ENGLISH))
                .contains(
                        "1 March 2025 to 31 March 2025",
                        "- Usage: -7.00 USD\n- Usage (corrections): +4.00 USD\n- Top-ups: +100.00 USD",
                        "which returned 4.00 USD",
                        "We credited 5.00 USD to your balance in this period. Since then, we have credited 7.00 USD")
                .doesNotContain("rounded");
    }

    @Test
    void aCreditThatWasTakenBackIsReportedAsSuch() {
        append(entry("sorry", Kind.CREDIT, "03-05T10:00", "-5"));
        correct("sorry", "5", false, "03-06T00:00");

        assertThat(answers.statement("acme", DayRange.of(MARCH)).details())
                .containsExactly(
                        "Credits of 5.00 USD were given in this period. Credits of 5.00 USD were taken back in this period.");
    }

    @Test
    void aReplySaysSoWhenItsRoundedAmountsDoNotAddUp() {
        append(call("a", "02-01T00:00", "1.004"), call("b", "03-01T00:00", "1.004"));

        assertThat(answers.statement("acme", DayRange.of(MARCH)).reply(Reply.ENGLISH))
                .contains("-1.00 USD at the start", "-2.01 USD at its end", "Each amount is rounded");
    }

    @Test
    void everyQuestionHasAnAnswerForAnAccountWithNoEntries() {
        append();
        for (Question question : Question.values()) {
            for (DayRange period : List.of(DayRange.of(MARCH), DayRange.ALL_TIME)) {
                assertThat(answers.answer(question, "acme", period, "Tokyo").reply(Reply.ENGLISH))
                        .contains("0.00 USD");
            }
        }
    }
}
