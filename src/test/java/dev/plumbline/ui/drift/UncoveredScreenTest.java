package dev.plumbline.ui.drift;

import static dev.plumbline.testing.Fixtures.ACME;
import static dev.plumbline.testing.Fixtures.DAY;
import static dev.plumbline.testing.Fixtures.deliver;
import static dev.plumbline.testing.Fixtures.usage;
import static dev.plumbline.testing.Fixtures.wrongCells;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.ledger.DayRange;
import dev.plumbline.testing.Fixtures;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.ui.ConsoleTest;
import dev.plumbline.ui.kit.navigation.Place;
import java.time.YearMonth;
import org.junit.jupiter.api.Test;

class UncoveredScreenTest extends ConsoleTest {

    static final DayRange MARCH = DayRange.of(YearMonth.from(DAY));

    @Test
    void aRebuildLeavesOlderSummariesAndFinanceCanChooseToRemoveThem() {
        TestDatabase test = closedAfterwards(TestDatabase.migrated());
        deliver(test.database(), usage("a", ACME, DAY, "5"));
        test.sql("""
                UPDATE plumbline.daily_by_account SET amount = 6;
                INSERT INTO plumbline.daily_by_account (account_id, day, amount) VALUES ('acme', '2025-03-02', 70)""");
        open(() -> Fixtures.session(test.login("plumbline_finance")));

        go(new Place.Account("acme", MARCH, null, null));
        see("shows 1.00 USD too much", "70.00 USD on 2025-03-02 from before the ledger");
        click("Daily summaries");
        see("Not covered by the ledger");
        screenshot("uncovered-account");

        go(new Place.Drift(MARCH, null));
        see("1 difference is open. Not covered by the ledger: 2 Mar 2025 UTC.");
        click("Rebuild period…");
        see("Summaries from before the ledger stay");
        fill("#reason", "Month end");
        screenshot("uncovered-rebuild");
        click("#confirm");
        click("#done");
        see("apart from what was loaded before the ledger");
        assertNothingClipped();
        screenshot("uncovered-drift");

        click("Remove summaries from before the ledger…");
        see("may be the only record", "−70.00 USD");
        fill("#reason", "Test data");
        screenshot("uncovered-remove");
        click("#confirm");
        see("1 summary row was changed");
        click("#done");
        seeNo("Not covered");
        assertThat(wrongCells(test)).isEmpty();
    }
}
