package dev.plumbline.ui.overview;

import dev.plumbline.app.Session;
import dev.plumbline.app.Sessions;
import dev.plumbline.app.accounts.EntryFilter;
import dev.plumbline.app.accounts.Suspects;
import dev.plumbline.app.demo.Demo;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Entry;
import dev.plumbline.ledger.Usage;
import dev.plumbline.testing.Fixtures;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.ui.ConsoleTest;
import dev.plumbline.worker.Worker;
import java.math.BigDecimal;
import java.time.Instant;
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
    void aSuspectChargeNeedsAttentionUntilItIsDismissed() {
        TestDatabase test = closedAfterwards(TestDatabase.migrated());
        Usage usage = Usage.of("large", "chat", "prod").input(5_000_000, BigDecimal.ONE);
        Instant at = DayRange.of(Fixtures.DAY).start().plusSeconds(99);
        Fixtures.deliver(
                test.database(),
                Entry.call("first", Fixtures.ACME, at, usage),
                Entry.call("second", Fixtures.ACME, at.plusSeconds(2), usage));
        var label = new Session.Label("Test", "", Session.Kind.SERVER);
        open(() -> Sessions.withWorker(label, test.endpoint(), test.endpoint(), List.of(), () -> {}));
        see("1 finding needs attention", "1 entry of 1 account failed a check");
        screenshot("suspects");
        click("Some charges look wrong");
        see("Looks billed twice");
        click("Acme");
        see("second repeats first");
        screenshot("suspects-account");

        Suspects suspects = Fixtures.use(Suspects.class, test.database());
        suspects.dismiss(suspects.preview("acme", DayRange.ALL_TIME, EntryFilter.Suspicion.REPEATED), "Two calls");
        click("#go-overview");
        robot.push(KeyCode.F5);
        see("Nothing needs attention");
    }

    @Test
    void findingsLeadToTheirRows() {
        openDemo(Demo.Role.SUPPORT);
        String internal = demo.value("SELECT name FROM plumbline.account WHERE internal");
        // The charges are checked last, and their finding redraws the list.
        see("Some charges look wrong");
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
