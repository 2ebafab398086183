package dev.plumbline.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.launch.Target;
import dev.plumbline.app.outside.LiteLlm;
import dev.plumbline.app.text.Words;
import dev.plumbline.db.Endpoint;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.testing.Workbooks;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.display.Formats;
import dev.plumbline.ui.kit.navigation.Place;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.time.LocalDate;
import java.time.YearMonth;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A team points the console at its LiteLLM database, with a login that can only read. */
class OutsideSourceStoryTest extends ConsoleTest {
    private TestDatabase gateway;
    private Endpoint reader;

    @BeforeEach
    void loseSomeRows() {
        gateway = closedAfterwards(LiteLlm.healthy());
        reader = gateway.login("pg_read_all_data");
        gateway.sql("""
                DELETE FROM "LiteLLM_SpendLogs"
                WHERE "startTime" < '2025-03-01 09:00' OR request_id LIKE 'ada-4-1_' OR request_id = 'nobody-2-2';
                INSERT INTO "LiteLLM_DailyUserSpend" (user_id, date, spend, api_requests) VALUES ('ada', '2025-02-28', 3, 30);
                DELETE FROM "LiteLLM_DailyUserSpend" WHERE user_id = 'bob' AND date = '2025-03-03'""");
    }

    @Test
    void fromConnectingToTheEvidence() throws IOException {
        URI server = URI.create(reader.url().substring("jdbc:".length()));
        launch(null, target -> target.open(home()));
        click("#welcome-connect");
        see("None saved yet");
        fill("#name", "Gateway");
        fill("#host", server.getHost());
        fill("#port", String.valueOf(server.getPort()));
        fill("#database", gateway.name());
        fill("#user", reader.properties().get("user"));
        fill("#password", "secret");
        fill("#source", "absent.yaml");
        click("Test connection");
        see("The outside source cannot be read", "no mapping file absent.yaml");
        screenshot("outside-requeueing");
        assertNothingClipped();
        fill("#source", "");
        click("Test connection");
        see("The connection works", "LiteLLM per user");
        screenshot("outside-connect");
        click("Connect");

        see("LiteLLM per user", "Plumbline only reads it.");
        click("Drift");
        see(
                "3 differences are open",
                "Not covered by both log and summary",
                "Summary is higher",
                "Log is higher",
                "(no account)");
        seeNo("Overstated", "Rebuild", "Accept", "Dead letters", "In flight");
        screenshot("outside-drift");
        assertNothingClipped();
        click("Export");
        click(Words.beside(Kit.class).get("export.csv"));
        eventually(() -> assertThat(folder.resolve("drift.csv")).exists());
        assertThat(Files.readAllLines(folder.resolve("drift.csv")))
                .hasSize(4)
                .anyMatch(line -> line.contains("bob") && line.contains("-2.4") && line.contains("log_higher"));

        click("Ada Marković");
        see("The summary and the log differ", "The summary has 9.60 USD, and the log has 8.60 USD.", "86 entries");
        seeNo("Wallet", "Activity", "too much");
        screenshot("outside-account");
        assertNothingClipped();
        click("Export evidence");
        eventually(() -> assertThat(folder).isDirectoryContaining("glob:**/*.xlsx"));
        try (var saved = Files.newDirectoryStream(folder, "*.xlsx")) {
            assertThat(Workbooks.text(saved.iterator().next()))
                    .contains("Either side may be the wrong one", "ada-4-20")
                    .doesNotContain("Overstated", "bob-");
        }

        go(new Place.Account("ada", DayRange.of(YearMonth.of(2025, 3)), null, null));
        see("Not covered by both log and summary, and so left out: 2025-03-01.");
        click("Daily summaries");
        see("Ledger 8.60 USD  ·  Summary 9.60 USD");
        screenshot("outside-summaries");

        click("Drift");
        click("(no account)");
        see("The summary has 9.60 USD, and the log has 9.50 USD.");
    }

    /** At any hour, today in one of these zones is not today in UTC. */
    @ParameterizedTest
    @ValueSource(strings = {"Pacific/Kiritimati", "Pacific/Pago_Pago"})
    void daysAndPresetsAreInTheSourcesZone(String zone) throws IOException {
        String mapping = LiteLlm.mappingWithDaysIn(zone, folder).toString();
        launch(new Target.Server(reader, mapping), target -> target.open(home()));
        see("LiteLLM per user");
        click("Drift");
        see("Day (" + zone + ")", "by day (" + zone + ")", "2025 " + zone);
        seeNo("(UTC)", "2025 UTC");
        screenshot("outside-zone-drift");

        go(new Place.Account("ada", DayRange.of(YearMonth.of(2025, 3)), null, null));
        see("1 Mar – 31 Mar 2025 " + zone);
        click("Daily summaries");
        see("Day (" + zone + ")");
        seeNo("Day (UTC)", "2025 UTC");
        screenshot("outside-zone-account");

        click("1 Mar – 31 Mar 2025 " + zone);
        click("Today");
        see(Formats.day(LocalDate.parse(gateway.value("SELECT (now() AT TIME ZONE '" + zone + "')::date::text"))) + " "
                + zone);
    }

    @Test
    void anEmptyLogIsNoAllClear() {
        gateway.sql("TRUNCATE \"LiteLLM_SpendLogs\"");
        launch(new Target.Server(reader, "litellm"), target -> target.open(home()));
        see("LiteLLM per user");
        click("Drift");
        see("so nothing was compared", "Nothing was compared");
        seeNo("No differences", "None");
        screenshot("outside-empty");
    }

    @Test
    void theSameDatabaseOpensPerTeam() {
        launch(new Target.Server(reader, "litellm-teams"), target -> target.open(home()));
        see("LiteLLM per team");
        click("Accounts");
        doubleClick("Core platform");
        see("The summary and the log differ");
    }
}
