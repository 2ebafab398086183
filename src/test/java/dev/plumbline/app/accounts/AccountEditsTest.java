package dev.plumbline.app.accounts;

import static dev.plumbline.app.accounts.AccountEdit.Field.EMAIL;
import static dev.plumbline.app.accounts.AccountEdit.Field.MONTHLY_CAP;
import static dev.plumbline.app.accounts.AccountEdit.Field.NAME;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plumbline.internal.Sql;
import dev.plumbline.testing.Fixtures;
import dev.plumbline.testing.TestDatabase;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AccountEditsTest {

    @AutoClose
    final TestDatabase test = TestDatabase.migrated();

    final AccountEdits edits = Fixtures.use(AccountEdits.class, test.as("plumbline_support"));

    @BeforeEach
    void accounts() {
        test.sql(
                "INSERT INTO plumbline.account (id, name, email, currency, monthly_cap) VALUES ('acme', 'Acme', 'old+x@acme.example', 'USD', 250.00)");
    }

    private String stored() {
        return test.value("SELECT concat_ws('|', name, email, trim_scale(monthly_cap)) FROM plumbline.account");
    }

    @Test
    void anEditWritesOneAuditRowWithItsReasonAndNoAddress() {
        long id = edits.save(
                edits.preview(
                        "acme", Map.of(NAME, " O'Neil \"& Co\" ", EMAIL, "new@acme.example", MONTHLY_CAP, "1000.50")),
                "SUP-1: OLD+x@acme.example bounces, use new@acme.example.");

        assertThat(stored()).isEqualTo("O'Neil \"& Co\"|new@acme.example|1000.5");
        assertThat(
                        test.column(
                                "SELECT concat_ws('|', id, actor, reason, effect) FROM plumbline.audit_log JOIN plumbline.audit_account ON audit_id = id"))
                .containsExactly(
                        id + "|" + edits.login().user() + "|SUP-1: (email address) bounces, use (email address)."
                                + "|Email changed, monthly cap from 250.00 to 1000.5, name from \"Acme\" to \"O'Neil \\\"& Co\\\"\"");
        assertThat(test.count("plumbline.audit_log")).isOne();
    }

    @Test
    void aLaterChangeInTheSameTransactionDoesNotInheritTheReason() {
        test.sql(
                "SELECT plumbline.edit_account('acme', '{name}', '{Acme}', '{Apex}', 'why'); UPDATE plumbline.account SET internal = true");
        assertThat(test.column("SELECT reason FROM plumbline.audit_log ORDER BY id"))
                .containsExactly("why", "Account changed");
    }

    @Test
    void whatAServiceChangesAfterThePreviewIsNeverOverwritten() {
        AccountEdit removal = edits.preview("acme", Map.of(NAME, "Acme", EMAIL, ""));
        AccountEdit cap = edits.preview("acme", Map.of(MONTHLY_CAP, "5"));
        test.sql("UPDATE plumbline.account SET name = 'Apex', monthly_cap = 300");

        edits.save(removal, "why");
        assertThatThrownBy(() -> edits.save(cap, "why"))
                .hasMessageContaining("monthly cap has changed since the preview");
        assertThat(stored()).isEqualTo("Apex|300");
    }

    @Test
    void aCapThatThisMonthsUsageReachesIsPointedOut() {
        test.sql("INSERT INTO plumbline.ledger_entry (id, account_id, currency, amount, used_at)"
                + " VALUES ('now', 'acme', 'USD', 30, now()), ('old', 'acme', 'USD', 99, '2025-03-10Z')");
        assertThat(edits.preview("acme", Map.of(MONTHLY_CAP, "30")).warning().orElseThrow())
                .contains("30.00 USD");
        assertThat(edits.preview("acme", Map.of(MONTHLY_CAP, "30.01")).warning())
                .isEmpty();
        assertThat(edits.preview("acme", Map.of(MONTHLY_CAP, "")).warning()).isEmpty();
    }

    @Test
    void badValuesAreRefusedByThePreviewAndByTheDatabaseItself() {
        Map.of(
                        NAME, List.of("", " ", "two\nlines", "x".repeat(201)),
                        EMAIL,
                                List.of(
                                        "nobody",
                                        "a@b",
                                        "a@b.example, c@d.example",
                                        "a b@c.example",
                                        "a@@b.example",
                                        "a@b..example"),
                        MONTHLY_CAP, List.of("-1", "1,000", "NaN", "Infinity", "1e3", "ten", "9".repeat(21)))
                .forEach((field, values) -> values.forEach(value -> {
                    String cause = field == MONTHLY_CAP ? "cap must be" : field.key();
                    assertThatThrownBy(() -> edits.preview("acme", Map.of(field, value)))
                            .as(value)
                            .hasMessageContaining(cause);
                    AccountLine line =
                            edits.preview("acme", Map.of(NAME, "Apex")).line();
                    var unchecked = new AccountEdit(
                            line, List.of(new AccountEdit.Change(field, field.of(line.account()), value)));
                    assertThatThrownBy(() -> edits.save(unchecked, "why"))
                            .as(value)
                            .hasMessageContaining(cause);
                }));
        assertThatThrownBy(() -> edits.preview("acme", Map.of(MONTHLY_CAP, "250.0")))
                .hasMessageContaining("already");
        assertThatThrownBy(() -> edits.preview("nobody", Map.of(NAME, "x"))).hasMessage("There is no account nobody.");
        for (String reason : List.of("", " ")) {
            assertThatThrownBy(() -> edits.save(edits.preview("acme", Map.of(NAME, "Apex")), reason))
                    .hasMessageContaining("Give a reason");
        }
        assertThatThrownBy(() -> test.sql("SELECT plumbline.edit_account('acme', '{tenant}', '{a}', '{b}', 'why')"))
                .hasMessageContaining("Only name, email and monthly_cap");
        assertThat(stored()).isEqualTo("Acme|old+x@acme.example|250");
        assertThat(test.count("plumbline.audit_log")).isZero();
    }

    @Test
    void everyStaffRoleMayEditAndAServiceMayNot() {
        for (String role : List.of("support", "finance", "admin")) {
            AccountEdits own = Fixtures.use(AccountEdits.class, test.as("plumbline_" + role));
            own.save(own.preview("acme", Map.of(NAME, role)), "why");
            assertThat(stored()).startsWith(role);
        }
        assertThatThrownBy(() -> test.as("plumbline_service")
                        .execute(Sql.of("SELECT plumbline.edit_account('acme', '{name}', '{admin}', '{x}', 'why')")))
                .hasMessageContaining("permission denied");
    }
}
