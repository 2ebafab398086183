package dev.plumbline.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.launch.Target;
import dev.plumbline.app.outside.LiteLlm;
import dev.plumbline.app.outside.OwnTables;
import dev.plumbline.app.workspace.Profile;
import dev.plumbline.db.Endpoint;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.ui.kit.navigation.Place;
import java.net.URI;
import org.junit.jupiter.api.Test;

/** The team that had the incident points the console at its own tables, with a login that can only read. */
class OwnTablesStoryTest extends ConsoleTest {
    @Test
    void fromAnUnknownDatabaseToTheAnswers() {
        TestDatabase billing = closedAfterwards(OwnTables.create());
        Endpoint reader = billing.login("pg_read_all_data");
        URI server = URI.create(reader.url().substring("jdbc:".length()));
        launch(null, target -> target.open(home()));
        click("#welcome-connect");
        see("None saved yet");
        fill("#name", "Billing");
        fill("#host", server.getHost());
        fill("#port", String.valueOf(server.getPort()));
        fill("#database", billing.name());
        fill("#user", reader.properties().get("user"));
        fill("#password", "secret");
        click("Connect");
        look("own-unknown", "These are not Plumbline’s tables");

        click("Map the tables…");
        look("own-form", "billing.LedgerEntries", "300.00 USD in 300 rows", "437.00 USD");
        fill("#text-where", "usage");
        see("cannot be compared");
        fill("#text-where", "0");
        click("#authoritative");
        click("Inbox");
        look("own-form-inbox", "billing.InboxState", "Usage pages differ from the ledger");
        click("Save and connect…");

        look(
                "own-overview",
                "140.00 USD",
                "3.00 USD",
                "The inbox has the wrong unique index",
                "Messages were stored without their tenant",
                "One message has 3.",
                "Checked on");
        assertThat(folder.resolve("mapping.yaml")).content().contains("authoritative: true");
        seeNo("Workers", "Audit", "Months");
        click("Messages were claimed more than once");
        look("own-messages", "Claimed more than once", "180 messages");
        seeNo("worker", "Pause", "Retention");

        click("#go-drift");
        look("own-drift", "Needs a repair", "Needs a requeue", "Dead-lettered");
        click("Harbor");
        look("own-harbor", "The usage page shows 140.00 USD too much", "Usage: 100.00 USD");
        click("Repair script…");
        see("No row can be repaired", "still waiting or dead");
        click("Done");
        billing.sql("UPDATE billing.\"InboxState\" SET \"Consumed\" = now() WHERE \"DeadLetteredAt\" IS NULL");
        click("Repair script…");
        look("own-repair", "The script repairs 2 rows");
        click("Save the script…");
        eventually(() -> assertThat(folder).isDirectoryContaining("glob:**/repair-*.sql"));
        click("Done");

        go(new Place.Account(OwnTables.BIRCH, OwnTables.DAYS, null, OwnTables.md5("Birch90")));
        look("own-birch", "3.00 USD too little", "Its message", "DbUpdateException");
        click("#go-dead-letters");
        look("own-dead-letters", "DbUpdateException", "3.00 USD", "The mapping names no way to requeue.");
        seeNo("Discard");
    }

    @Test
    void tokensAreShownOnlyIfTheMappingNamesThem() {
        TestDatabase billing = closedAfterwards(OwnTables.create());
        launch(new Target.Server(billing.endpoint(), OwnTables.MAPPING), target -> target.open(home()));
        see("Overstated");
        go(new Place.Account(OwnTables.BIRCH, OwnTables.DAYS, null, null));
        see("100 entries  ·  Usage: 100.00 USD");
        seeNo("0 tokens");
    }

    @Test
    void aServerFromTheCommandLineIsOfferedTheFormToo() {
        TestDatabase billing = closedAfterwards(OwnTables.create());
        launch(new Target.Server(billing.endpoint(), null), target -> target.open(home()));

        click("Save and connect…");

        see("Summary higher by", "140.00 USD");
    }

    @Test
    void liteLlmsCountersAndItsOtherSummariesAreOneClickAway() {
        TestDatabase gateway = closedAfterwards(LiteLlm.healthy());
        gateway.sql(LiteLlm.COUNTERS);
        Endpoint reader = gateway.login("pg_read_all_data");
        URI server = URI.create(reader.url().substring("jdbc:".length()));
        var profile = new Profile(
                "Gateway",
                "blue",
                server.getHost(),
                server.getPort(),
                gateway.name(),
                reader.properties().get("user"),
                Profile.Tls.AUTOMATIC,
                null,
                false,
                null,
                false,
                null);
        launch(new Target.Saved(profile, "secret"), target -> target.open(home()));
        look("litellm-healthy", "No findings in what was checked", "What was not checked", "LiteLLM_DailyTagSpend");

        gateway.sql(
                "UPDATE \"LiteLLM_TeamTable\" SET spend = 20; UPDATE \"LiteLLM_DailyEndUserSpend\" SET spend = 9 WHERE date = '2025-03-02'");
        click("#refresh");
        click("Running counters differ from their log");
        click("Core platform");
        look("litellm-counters", "1 of 6 counters differs", "+8.00 USD", "may have counted twice");
        click("Take a new reading…");
        click("#confirm");
        see("First reading");

        click("#go-overview");
        click("The summary and the log differ: LiteLLM per end user");
        see("visitor", "Summary is higher");
    }

    private void look(String name, String... expected) {
        see(expected);
        screenshot(name);
        assertNothingClipped();
    }
}
