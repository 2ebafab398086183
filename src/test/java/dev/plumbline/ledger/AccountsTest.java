package dev.plumbline.ledger;

import static dev.plumbline.testing.Fixtures.use;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plumbline.app.accounts.Timeline;
import dev.plumbline.db.Database;
import dev.plumbline.testing.TestDatabase;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AccountsTest {

    static final Account FULL =
            new Account("acme", "Acme", "ap@acme.example", "north", "USD", new BigDecimal("150.00"), true);

    @AutoClose
    final TestDatabase test = TestDatabase.migrated();

    final Database service = test.as("plumbline_service");

    @BeforeEach
    void create() {
        save(FULL);
    }

    @Test
    void savingRemovesNothing() {
        assertThatThrownBy(() -> save(Account.of("acme", "New name", "USD")))
                .hasMessageContaining("would remove its monthly cap, email, tenant, internal mark");
        for (Account lacking : List.of(FULL.withEmail(null), FULL.withTenant(null), FULL.withMonthlyCap(null))) {
            assertThatThrownBy(() -> save(lacking)).hasMessageContaining("Ledger.replace");
        }
        assertThatThrownBy(() -> save(Account.of("acme", "Acme", "EUR"))).hasMessageContaining("another currency");
        assertThat(stored()).isEqualTo(FULL);

        save(stored().withName("New name"));
        assertThat(stored()).isEqualTo(FULL.withName("New name"));
    }

    @Test
    void everyChangeIsAuditedWhoeverMakesItAndNothingElseIs() {
        save(FULL);
        test.sql("UPDATE plumbline.account SET monthly_cap = 150.000");
        assertThat(test.count("plumbline.audit_log")).isZero();

        save(FULL.withMonthlyCap(BigDecimal.TEN));
        test.sql("UPDATE plumbline.account SET name = 'By hand'");
        service.execute(handle -> Ledger.replace(handle.getConnection(), Account.of("acme", "By hand", "USD")));

        assertThat(stored()).isEqualTo(Account.of("acme", "By hand", "USD"));
        List<Timeline.Event> events =
                use(Timeline.class, test.as("plumbline_support")).of("acme").first(9);
        assertThat(events)
                .extracting(Timeline.Event::text)
                .containsExactly(
                        "Email removed, internal from true to false, monthly cap from 10 to none, tenant from \"north\" to none",
                        "Name from \"Acme\" to \"By hand\"",
                        "Monthly cap from 150.000 to 10");
        assertThat(events.get(0).actor())
                .startsWith("login_")
                .isNotEqualTo(events.get(1).actor());
    }

    private void save(Account account) {
        service.execute(handle -> Ledger.save(handle.getConnection(), account));
    }

    private Account stored() {
        return service.read(handle -> Ledger.account(handle.getConnection(), "acme"))
                .orElseThrow();
    }
}
