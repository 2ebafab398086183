package dev.plumbline.cli;

import static dev.plumbline.testing.Fixtures.ACME;
import static dev.plumbline.testing.Fixtures.BIRCH;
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

class AccountsCommandTest {

    @AutoClose
    final TestDatabase test = TestDatabase.migrated();

    Cli cli;

    @BeforeEach
    void accounts(@TempDir Path home) {
        Fixtures.append(test.database(), usage("old", ACME, DAY, "10"), usage("b", BIRCH, DAY, "1"));
        test.sql(
                "INSERT INTO plumbline.ledger_entry (id, account_id, currency, kind, amount, used_at)"
                        + " VALUES ('now', 'acme', 'USD', 'usage', 2.5, now()), ('paid', 'birch', 'EUR', 'top_up', -50, now())");
        cli = Cli.on(test.login("plumbline_support"), home);
    }

    @Test
    void theListSortsSearchesAndLimits() {
        assertThat(cli.run("accounts", "list", "--sort", "balance", "--descending", "--format", "csv")
                        .exits(0)
                        .out()
                        .lines())
                .containsExactly(
                        "name,account,email,tenant,currency,balance,month_usage,monthly_cap,internal",
                        "Birch,birch,,,EUR,49,0,,false",
                        "Acme,acme,,north,USD,-12.5,2.5,,false");
        assertThat(cli.run("accounts", "list", "--search", " BIR ").exits(0).out())
                .contains("Birch")
                .doesNotContain("Acme");
        assertThat(cli.run("accounts", "list", "--limit", "1").exits(0).out())
                .contains("Acme")
                .doesNotContain("Birch");
        cli.run("accounts", "list", "--sort", "size").failsWith("month_usage");
        cli.run("accounts", "list", "--limit", "0").failsWith("--limit");
    }

    @Test
    void anEditIsPreviewedThenSavedAndACapIsLiftedOnlyOnPurpose() {
        Cli.Result preview = cli.run("accounts", "edit", "acme", "--cap", "2", "--email", "a@acme.example", "--dry-run")
                .exits(0);
        assertThat(preview.out().lines())
                .containsExactly(
                        "Email: none → a@acme.example", "Monthly cap: none → 2.00 USD", "Nothing was changed.");
        assertThat(preview.err()).contains("2.50 USD already reaches this cap");
        assertThat(test.count("plumbline.audit_log")).isZero();

        JsonNode saved = cli.run("accounts", "edit", "acme", "--cap", "20", "--reason", "SUP-1", "--format", "json")
                .exits(0)
                .json();
        assertThat(saved.at("/changes/0/after").asText()).isEqualTo("20");
        assertThat(test.value("SELECT reason FROM plumbline.audit_log WHERE id = " + saved.get("auditId")))
                .isEqualTo("SUP-1");

        cli.run("accounts", "edit", "acme", "--cap", "", "--reason", "x").failsWith("--no-cap");
        cli.run("accounts", "edit", "acme", "--cap", "5", "--no-cap", "--reason", "x")
                .failsWith("--no-cap");
        cli.run("accounts", "edit", "acme", "--no-cap").failsWith("--reason");
        cli.run("accounts", "edit", "acme", "--reason", "x").failsWith("Say what to change");
        assertThat(test.count("plumbline.account WHERE monthly_cap = 20")).isOne();
        assertThat(cli.run("accounts", "edit", "acme", "--no-cap", "--reason", "x")
                        .exits(0)
                        .out())
                .contains("20.00 USD → none", "Saved account acme.");
        assertThat(test.count("plumbline.account WHERE monthly_cap IS NOT NULL"))
                .isZero();
    }
}
