package dev.plumbline.ui;

import dev.plumbline.app.demo.Demo;
import dev.plumbline.app.demo.TicketCustomers;
import dev.plumbline.app.launch.Target;
import dev.plumbline.app.outside.OwnTables;
import dev.plumbline.testing.TestDemo;
import dev.plumbline.ui.kit.Theme;
import dev.plumbline.ui.kit.navigation.Place;
import java.nio.file.Path;
import java.time.YearMonth;
import org.junit.jupiter.api.Test;

/** Regenerates the manual's pictures from the demo. Its name keeps it out of {@code mvn verify}. */
class Screenshots extends ConsoleTest {

    @Test
    void ofTheManual() {
        openDemo(Demo.Role.ADMIN);
        see("Drift came back after a rebuild", "Ledger checked");
        shoot("overview");

        click("#go-dead-letters");
        click("IOException: The mail relay refused the receipt for #");
        see("Requeue group of");
        shoot("dead-letters");

        click("#go-drift");
        see("differences are open", "Needs a requeue");
        shoot("drift");

        go(new Place.Account(Demo.WORST_ACCOUNT));
        see("too much", "Effect on the wallet", "production");
        shoot("account");

        click("Rebuild…");
        see("By account");
        fill("#reason", "SUP-4821");
        shoot("rebuild");
        click("Cancel");

        go(new Place.Account(TicketCustomers.CHARGED_TWICE.id()));
        click("Show these entries");
        click("Reverse the repeat…");
        see("goes to the wallet", "1 entry");
        fill("#request-ticket", "SUP-4822");
        fill("#reason", "One call, billed twice");
        shoot("reversal");
        click("#confirm");
        click("#done");
        click("View as");
        click("View as finance");
        see("farid");
        click("#go-cases");
        click("For my approval (1)");

        go(Place.Cases.ofRequest(
                Long.parseLong(demo.value("SELECT id FROM plumbline.request WHERE status = 'pending'"))));
        see("Approve…");
        shoot("approval");

        go(new Place.Months(YearMonth.from(TestDemo.allDays(demo).from())));
        click("Wallets");
        see("Opening balance", "1 late");
        shoot("months");

        String repeated = demo.value(
                "SELECT id FROM plumbline.ledger_entry JOIN plumbline.inbox ON id = plumbline.entry_of(message_key)"
                        + " WHERE account_id = '" + Demo.WORST_ACCOUNT
                        + "' AND deliveries = 3 ORDER BY day, used_at DESC");
        go(new Place.Account(Demo.WORST_ACCOUNT, null, TestDemo.today(demo).minusDays(1), repeated));
        see("Arithmetic", "too much", "Effect on the wallet");
        onFx(Theme.DARK::apply);
        shoot("account-entry");
    }

    @Test
    void ofTheMappingForm() {
        launch(new Target.Server(closedAfterwards(OwnTables.create()).endpoint(), null), target -> target.open(home()));
        see("437.00 USD");
        seeNo("plumbline migrate");
        shoot("mapping");
    }

    private void shoot(String name) {
        robot.moveTo(100, 500);
        assertNothingClipped();
        save(Path.of("docs/images", name + ".png"));
    }
}
