package dev.plumbline.cli;

import static dev.plumbline.testing.Fixtures.ACME;
import static dev.plumbline.testing.Fixtures.DAY;
import static dev.plumbline.testing.Fixtures.usage;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.testing.Fixtures;
import dev.plumbline.testing.TestDatabase;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** reverse, credit, reprice, approvals and cases. */
class RequestCommandsTest {

    @AutoClose
    private final TestDatabase test = TestDatabase.migrated();

    @TempDir
    Path home;

    private Cli support;
    private Cli finance;

    @BeforeEach
    void twoCalls() {
        Fixtures.deliver(test.database(), usage("a", ACME, DAY, "15"));
        test.sql("""
   INSERT INTO plumbline.ledger_entry (id, account_id, currency, used_at, model, input_tokens, output_tokens, input_price, output_price, amount)
   VALUES ('b', 'acme', 'USD', '2025-03-10 12:00Z', 'dear', 1000000, 1000000, 30, 150, 180)""");
        support = Cli.on(test.login("plumbline_support"), home);
        finance = Cli.on(test.login("plumbline_finance"), home);
    }

    private static JsonNode json(Cli who, String arguments) {
        return who.run(("--format json " + arguments).split(" ")).exits(0).json();
    }

    private static String user(Cli who) {
        return who.environment().get("PGUSER");
    }

    private String wallet() {
        return test.value("SELECT -sum(amount) FROM plumbline.ledger_entry");
    }

    @Test
    void aReversalIsPreviewedRequestedAndApproved() {
        assertThat(support.run("reverse", "a", "--dry-run").exits(0).out())
                .contains("15.00 USD goes to the wallet", "needs the approval", "Nothing was changed.");
        assertThat(json(support, "reverse a --dry-run")
                        .at("/accounts/0/walletAfter")
                        .asText())
                .isEqualTo("-180");
        JsonNode made = json(support, "reverse a --reason twice");
        assertThat(made.get("status").asText()).isEqualTo("pending");
        String id = made.get("request").asText();

        assertThat(finance.run("approvals", "list").exits(0).out()).contains("Reverse a", "twice");
        support.run("approvals", "approve", id, "--reason", "mine").failsWith("plumbline_finance");
        assertThat(json(finance, "approvals approve " + id + " --dry-run")
                        .get("givenBack")
                        .asText())
                .isEqualTo("15");
        assertThat(wallet()).isEqualTo("-195");
        assertThat(json(finance, "approvals approve " + id + " --reason agreed")
                        .get("status")
                        .asText())
                .isEqualTo("applied");

        assertThat(wallet()).isEqualTo("-180");
        assertThat(finance.run("approvals", "list").out()).contains("No request waits");
        assertThat(json(finance, "audit").findValuesAsText("action")).containsExactly("approve", "request");
        support.run("reverse", "a", "--reason", "again").failsWith("reversed already");
    }

    @Test
    void withinALimitACreditAndARepricingApplyAtOnce() {
        JsonNode limit = json(support, "approvals set-limit " + user(support) + " 170 USD --reason trusted");
        json(finance, "approvals approve " + limit.get("request") + " --reason agreed");
        assertThat(json(support, "approvals limits").at("/0/amount").asText()).isEqualTo("170");

        String repricing =
                "reprice --model dear --currency USD --from 2025-03-10 --to 2025-03-10 --set input_price=3 output_price=15 --reason wrong";
        assertThat(json(support, repricing).get("givenBack").asText()).isEqualTo("162");
        support.run(repricing.split(" ")).failsWith("No call would change");
        assertThat(json(support, "credit acme 8 --reason sorry").get("status").asText())
                .isEqualTo("applied");
        JsonNode above = json(support, "credit acme 1 --reason sorry");
        assertThat(json(finance, "approvals reject " + above.get("request") + " --reason enough")
                        .get("status")
                        .asText())
                .isEqualTo("rejected");
        assertThat(wallet()).isEqualTo("-25");

        support.run(repricing.replace("input_price", "in").split(" ")).failsWith("in is no price", "input_price");
        support.run("credit", "acme", "1,5", "--reason", "x").failsWith("no comma");
        support.run("credit", "acme", "1").failsWith("--reason");
    }

    @Test
    void aCaseGathersItsNotesAndActionsAndIsHandedOverAndClosed() {
        support.run(
                        "rebuild",
                        "--account",
                        "acme",
                        "--from",
                        "2025-03-10",
                        "--to",
                        "2025-03-10",
                        "--reason",
                        "SUP-7: page looks off")
                .exits(0);
        support.run("cases", "note", "SUP-7", "acme", "Looking into it").exits(0);
        support.run("cases", "note", "SUP-70", "acme", "Another ticket").exits(0);
        JsonNode made = json(support, "reverse a --ticket sup-7 --reason twice");
        json(finance, "approvals approve " + made.get("request") + " --reason agreed");
        json(support, "cases hand-over sup-7 " + user(finance) + " --reason leaving");

        assertThat(json(support, "cases list").findValuesAsText("ticket")).containsExactly("SUP-70");
        assertThat(json(finance, "cases list").findValuesAsText("accounts")).containsExactly("Acme");
        json(finance, "cases close SUP-7 --reason answered");
        assertThat(json(finance, "cases list")).isEmpty();
        assertThat(json(support, "cases show SUP-7").get("steps").findValuesAsText("action"))
                .containsExactly("rebuild", "note", "request", "approve", "case", "case");

        finance.run("cases", "close", "SUP-7", "--reason", "again").failsWith("is closed");
        finance.run("cases", "hand-over", "SUP-7", "nobody", "--reason", "x").failsWith("no staff login nobody");
        finance.run("cases", "show", "SUP-8").failsWith("no case SUP-8");
        support.run("cases", "note", "SUP-7", "acme", "The customer wrote again")
                .exits(0);
        assertThat(json(finance, "cases list").findValuesAsText("ticket")).containsExactly("SUP-7");
    }
}
