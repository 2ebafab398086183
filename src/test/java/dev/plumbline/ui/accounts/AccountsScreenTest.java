package dev.plumbline.ui.accounts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.demo.Demo;
import dev.plumbline.app.demo.TicketCustomers;
import dev.plumbline.ui.ConsoleTest;
import javafx.scene.control.Label;
import org.junit.jupiter.api.Test;

class AccountsScreenTest extends ConsoleTest {

    @Test
    void supportFindsWhoReachedTheCapAndChangesIt() {
        openDemo(Demo.Role.SUPPORT);
        click("#go-accounts");
        see("Balance", "Used this month", "Monthly cap", " USD");
        assertNothingClipped();
        screenshot("accounts");

        fill("#account-search", "foxglove");
        seeNo("Alder");
        find(".badge", Label.class);
        click(TicketCustomers.CAP_REACHED.id());
        click("#edit-account");
        fill("#edit-monthly_cap", "1,000");
        click("#preview-edit");
        see("The cap must be zero or more");
        assertNothingClipped();
        screenshot("account-edit");

        // Meanwhile the billing service renames the account, which the form must not undo.
        demo.sql("UPDATE plumbline.account SET name = 'Foxglove Hospital' WHERE name = 'Foxglove Clinic'");
        fill("#edit-monthly_cap", "15");
        click("#preview-edit");
        see("20.00 USD → 15.00 USD", "already reaches this cap");
        fill("#reason", "SUP-5 asked for it");
        screenshot("account-edit-preview");
        click("#confirm");
        see("The account was changed");
        click("#done");
        see("Foxglove Hospital", "15.00 USD");
        screenshot("accounts-capped");
        assertThat(
                        demo.column(
                                "SELECT reason || ': ' || effect FROM plumbline.audit_log WHERE actor = 'sofia' AND action = 'account'"))
                .containsExactly("SUP-5 asked for it: Monthly cap from 20 to 15");
    }
}
