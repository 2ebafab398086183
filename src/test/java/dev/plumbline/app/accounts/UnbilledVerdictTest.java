package dev.plumbline.app.accounts;

import static dev.plumbline.testing.Fixtures.ACME;
import static dev.plumbline.testing.Fixtures.DAY;
import static dev.plumbline.testing.RefusedRecords.call;
import static dev.plumbline.testing.RefusedRecords.take;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.Session;
import dev.plumbline.app.deadletters.DeadLetterFilter;
import dev.plumbline.app.deadletters.DeadLetterGroup;
import dev.plumbline.app.deadletters.DeadLetters;
import dev.plumbline.cli.Cli;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Money;
import dev.plumbline.testing.Fixtures;
import dev.plumbline.testing.TestDatabase;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnbilledVerdictTest {

    @TempDir
    Path home;

    @AutoClose
    private final TestDatabase test = TestDatabase.migrated();

    @AutoClose
    private final Session support = Fixtures.session(test.login("plumbline_support"));

    @Test
    void nothingAgreesWhileACallOfTheAccountIsNotBilled() {
        Fixtures.deliver(test.database(), Fixtures.usage("a", ACME, DAY, "1"));
        take(test.database(), 0, call("b", "acme", "2").replace("USD", "EUR"));
        assertThat(verdict("acme").headline()).isEqualTo("Some calls are not billed yet");
        assertThat(said())
                .startsWith(
                        "1 call is not billed yet, because its record was refused. The amount in USD is not known.");
        assertThat(verdict("birch").kind()).isEqualTo(Verdict.Kind.AGREES);

        take(test.database(), 1, call("", "acme", "0.004"), call("", "acme", "3"));
        assertThat(said()).startsWith("3 calls are not billed yet").contains("2 of them are worth 3.004 USD");

        test.sql("UPDATE plumbline.inbox SET state = 'discarded' WHERE message_key = 'kafka:usage:0:0'");
        assertThat(said()).startsWith("2 calls are not billed yet").contains("They are worth 3.004 USD");

        test.sql("UPDATE plumbline.daily_by_account SET amount = 5");
        assertThat(verdict("acme").kind()).isEqualTo(Verdict.Kind.SHOWS_TOO_MUCH);
        assertThat(said()).startsWith("2 calls are not billed yet");

        test.sql(
                "UPDATE plumbline.daily_by_account SET amount = 1; UPDATE plumbline.inbox SET state = 'discarded' WHERE state = 'dead'");
        assertThat(verdict("acme").headline()).isEqualTo("Everything agrees");
    }

    @Test
    void aRefusedPaymentIsNoCallAndIsInNoSumOfCalls() {
        Fixtures.deliver(test.database(), Fixtures.usage("a", ACME, DAY, "1"));
        take(
                test.database(),
                0,
                call("", "acme", "5"),
                call("", "acme", "-100").replace("}", ",\"kind\":\"Top-up\"}"),
                call("wrong sign", "acme", "11").replace("}", ",\"kind\":\"refund\"}"));

        assertThat(verdict("acme").headline()).isEqualTo("A payment has not reached the wallet");
        assertThat(said()).startsWith("2 top-ups, credits or refunds are not in the wallet");
        assertThat(verdict("acme").statements().get(1).text())
                .contains("1 call is not billed yet", "It is worth 5.00 USD");
        assertThat(support.get(DeadLetters.class).groups(DeadLetterFilter.ALL))
                .flatMap(DeadLetterGroup::notBilled)
                .containsExactly(Money.of("5", "USD"));
        assertThat(Cli.on(test.login("plumbline_support"), home)
                        .run("health", "--quick")
                        .exits(1)
                        .out())
                .containsIgnoringWhitespaces(
                        "3 records from Kafka", "add up to 5.00 USD", "2 are top-ups, credits or refunds");
    }

    private String said() {
        return verdict("acme").statements().get(0).text();
    }

    private Verdict verdict(String account) {
        return support.disputes().review(account, DayRange.of(DAY)).verdict();
    }
}
