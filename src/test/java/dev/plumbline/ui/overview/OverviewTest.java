package dev.plumbline.ui.overview;

import dev.plumbline.app.Session;
import dev.plumbline.app.Sessions;
import dev.plumbline.app.demo.Demo;
import dev.plumbline.testing.Fixtures;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.ui.ConsoleTest;
import dev.plumbline.worker.Worker;
import java.util.List;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class OverviewTest extends ConsoleTest {

    @Test
    void aHealthyDatabaseSaysSoUntilASummaryIsInflated() {
        TestDatabase test = closedAfterwards(TestDatabase.migrated());
        Fixtures.append(
                test.database(),
                Fixtures.usage("e1", Fixtures.ACME, Fixtures.DAY, "100"),
                Fixtures.usage("a year later", Fixtures.BIRCH, Fixtures.DAY.plusYears(1), "1"));
        Worker.drain(test.database(), List.of());
        var label = new Session.Label("Test", "", Session.Kind.SERVER);
        open(() -> Sessions.withWorker(label, test.endpoint(), test.endpoint(), List.of(), () -> {}));
        see("Nothing needs attention", "What was checked");
        screenshot("healthy");

        test.sql("UPDATE plumbline.daily_by_account SET amount = 240 WHERE account_id = 'acme'");
        robot.push(KeyCode.F5);
        see(
                "1 finding needs attention",
                "140.00 USD",
                "Acme sees 240.00 USD instead of 100.00 USD: 2.4 times its ledger");
        seeNo("What was checked");
    }

    @Test
    void findingsLeadToTheirRows() {
        openDemo(Demo.Role.SUPPORT);
        String internal = demo.value("SELECT name FROM plumbline.account WHERE internal");
        click("Older drift will not heal by itself");
        see(internal);
        click("#back");
        click("Scheduled rebuilds had to correct summaries");
        seeNo("What was seen");
        click("#back");
        click("Messages were delivered again and again");
        see("Delivered again and again");
        click("daily_by_account");
        seeNo("Delivered again and again");
    }
}
