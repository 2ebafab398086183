package dev.plumbline.ui.account;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.demo.Demo;
import dev.plumbline.testing.TestDemo;
import dev.plumbline.testing.Workbooks;
import dev.plumbline.ui.ConsoleTest;
import dev.plumbline.ui.kit.display.Formats;
import dev.plumbline.ui.kit.navigation.Place;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import javafx.scene.input.Clipboard;
import org.junit.jupiter.api.Test;

/** "My usage page says 240, but I only used 100", as support works it on the demo. */
class SupportStoryTest extends ConsoleTest {

    @Test
    void fromTheVerdictToAnEntrysTrailAndOnToTheRepair() {
        openDemo(Demo.Role.SUPPORT);
        LocalDate yesterday = TestDemo.today(demo).minusDays(1);
        click("Accounts");
        fill("#account-search", " HARBOR ");
        click("Harbor Analytics");
        see(
                "shows 140.00 USD too much. Charges are not affected.",
                "Inference",
                "counted more than once",
                "Wallet balance",
                "150.00 USD",
                "Cap counter");
        assertNothingClipped();
        screenshot("account");

        String ofYesterday =
                "plumbline.ledger_entry WHERE account_id = '" + Demo.WORST_ACCOUNT + "' AND day = '" + yesterday + "'";
        click("#day-" + yesterday);
        see(demo.count(ofYesterday) + " entries");
        click("#slice-atlas-large");
        see(demo.count(ofYesterday + " AND model = 'atlas-large'") + " entries");

        click("Daily summaries");
        click("Only differences");
        see("2 differ");
        click("+79.00 USD");
        see("+ Unexplained");
        assertNothingClipped();
        screenshot("account-summaries");
        click("Show these entries");
        see(demo.count(ofYesterday) + " entries");
        click(Formats.bareTime(Instant.parse(
                demo.value("SELECT to_json(max(used_at) AT TIME ZONE 'UTC') #>> '{}' FROM " + ofYesterday) + "Z")));
        see("Arithmetic", " / 1M = ", "Outbox", "daily_by_account");
        screenshot("account-entry");

        go(new Place.Account(Demo.WORST_ACCOUNT));
        click("Copy reply");
        click("Español");
        see("Copied to the clipboard");
        assertThat(fromFx(() -> Clipboard.getSystemClipboard().getString()))
                .contains("cobrado 100,00 USD", "muestra 240,00 USD");
        screenshot("account-reply");
        click("Close");

        click("Export evidence");
        see("evidence-" + Demo.WORST_ACCOUNT + ".xlsx");
        Path evidence = folder.resolve("evidence-" + Demo.WORST_ACCOUNT + ".xlsx");
        eventually(() -> assertThat(evidence).exists());
        assertThat(Workbooks.text(evidence))
                .contains("140.00 USD too much", "sofia")
                .contains(demo.column(
                        "SELECT id FROM plumbline.ledger_entry WHERE account_id = '" + Demo.WORST_ACCOUNT + "'"))
                .doesNotContain(
                        demo.column("SELECT id FROM plumbline.account WHERE id <> '" + Demo.WORST_ACCOUNT + "'"));

        click("Daily summaries");
        click("Only differences");
        click("+79.00 USD");
        click("Rebuild…");
        see("will be set to the ledger’s sum", "−79.00");
        fill("#reason", "SUP-4821");
        screenshot("rebuild-preview");
        click("#confirm");
        see("summary rows were changed");
        screenshot("rebuild-result");
        click("#done");
        see("Everything agrees", "The summary equals the ledger.");

        click("Activity");
        fill("#ticket", "SUP-4821");
        fill("#note", "Rebuilt, and replied in Spanish.");
        click("Add note");
        see("Rebuild: 238.00 → 98.00 USD", "Note SUP-4821");
        eventually(() -> assertThat(demo.count("plumbline.audit_log WHERE actor = 'sofia' AND action = 'note'"))
                .isEqualTo(2));
        assertNothingClipped();
        screenshot("account-activity");
    }

    @Test
    void aDoubtfulChargeLeadsToItsEntryAndACounterCanBeRecounted() {
        openDemo(Demo.Role.ADMIN);
        String account = demo.value(
                "SELECT account_id FROM plumbline.ledger_entry GROUP BY account_id, input_tokens, day, model HAVING count(*) = 2 AND max(used_at) - min(used_at) = '320 ms'");
        demo.sql("UPDATE plumbline.budget_counter_part SET spent = spent + 1 WHERE account_id = '" + account
                + "' AND month = plumbline.month_of('" + TestDemo.today(demo).minusDays(4) + "')");
        go(new Place.Account(account));
        see("The charges themselves need a look", "1 call looks billed twice", "The cap counter for");
        click("Show these entries");
        see("Looks billed twice", "2 entries  ·");
        screenshot("account-doubt");

        click("Recount " + YearMonth.from(TestDemo.today(demo).minusDays(4)) + "…");
        fill("#reason", "Edited by hand");
        click("#confirm");
        seeNo("The cap counter for");
        see("1 call looks billed twice");
    }

    @Test
    void theMessagesTabShowsWhichEntriesWereDeliveredRepeatedly() {
        openDemo(Demo.Role.SUPPORT);
        go(new Place.Account(Demo.WORST_ACCOUNT));
        click("#tab-messages");
        click("Only open, dead or repeated ones");
        see("entry:call_", "Deliveries");
        assertNothingClipped();
        screenshot("account-messages");
        click("This account’s dead letters");
        see("Account: ");
    }

    @Test
    void anAccountThatDoesNotExistSaysSo() {
        openDemo(Demo.Role.SUPPORT);
        go(new Place.Account("nobody"));
        see("There is no account nobody.");
    }
}
