package dev.plumbline.cli;

import static dev.plumbline.testing.Fixtures.ACME;
import static dev.plumbline.testing.Fixtures.BIRCH;
import static dev.plumbline.testing.Fixtures.DAY;
import static dev.plumbline.testing.Fixtures.usage;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.testing.Fixtures;
import dev.plumbline.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** account, drift, accept, rebuild and audit. */
class DriftCommandsTest {

    @AutoClose
    private final TestDatabase test = TestDatabase.migrated();

    @TempDir
    Path home;

    private Cli cli;

    @BeforeEach
    void record() {
        Fixtures.append(
                test.database(),
                usage("a1", ACME, DAY, "60.50"),
                usage("a2", ACME, DAY, "39.50"),
                usage("b1", BIRCH, DAY, "0.000000000120"));
        cli = Cli.on(test.endpoint(), home);
    }

    private Cli.Result run(String... arguments) {
        return cli.run(Stream.concat(Stream.of(arguments), Stream.of("--from", "2025-03-01", "--to", "2025-03-31"))
                .toArray(String[]::new));
    }

    private void inflate() {
        cli.run("worker", "--drain").exits(0);
        test.sql("UPDATE plumbline.daily_by_account SET amount = 240 WHERE account_id = 'acme'");
    }

    private static List<String> fields(JsonNode node, String names) {
        return Stream.of(names.split(" "))
                .map(name -> node.get(name).toString().replace('"', '\''))
                .toList();
    }

    @Test
    void lagIsListedButDoesNotAlarmAndADrainEndsIt() {
        String amounts = "projection currency entries ledger summary inFlight deadLettered unexplained";
        JsonNode before = run("drift", "--format", "json").exits(0).json();
        assertThat(before.get("rows")).hasSize(8);
        assertThat(fields(before.at("/totals/1"), amounts))
                .containsExactly("'account'", "'USD'", "2", "'100'", "'0'", "'100'", "'0'", "'0'");

        assertThat(cli.run("worker", "--drain", "--format", "csv").exits(0).out())
                .isEqualTo("deliveries,backlog,deadLetters\n12,0,0\n");

        JsonNode after = run("drift", "--format", "json").exits(0).json();
        assertThat(after.get("rows")).isEmpty();
        assertThat(after.get("totals")).hasSize(8);
        assertThat(fields(after.at("/totals/0"), amounts))
                .containsExactly("'account'", "'EUR'", "1", "'0.00000000012'", "'0.00000000012'", "'0'", "'0'", "'0'");
        assertThat(run("drift").out())
                .contains("Every summary equals the ledger.")
                .doesNotContain("Differences");
    }

    @Test
    void driftAlarmsUntilARebuildAndTheDryRunChangesNothing() {
        inflate();

        JsonNode drift = run("drift", "--format", "json").exits(1).json();
        assertThat(drift.get("rows")).hasSize(1);
        assertThat(fields(drift.at("/rows/0"), "account day dimension unexplained outlook"))
                .containsExactly("'acme'", "'2025-03-10'", "''", "'140'", "'outside_window'");
        assertThat(fields(drift.at("/totals/1"), "overstated understated")).containsExactly("'140'", "'0'");

        JsonNode preview = run("rebuild", "--dry-run", "--reason", "not yet", "--format", "json")
                .exits(0)
                .json();
        assertThat(run("rebuild", "--dry-run").out()).contains("would change 1 cell.");
        run("drift").exits(1);
        JsonNode done = run("rebuild", "--reason", "@ticket 7", "--format", "json")
                .exits(0)
                .json();

        String change = "projection account day before after change";
        assertThat(fields(done.at("/rows/0"), change))
                .isEqualTo(fields(preview.at("/rows/0"), change))
                .endsWith("'240'", "'100'", "'-140'");
        run("drift").exits(0);
        assertThat(cli.run("audit", "--account", "acme", "--format", "json")
                        .json()
                        .findValuesAsText("reason"))
                .containsExactly("@ticket 7");
        assertThat(cli.run("audit", "--to", "2020-01-01", "--format", "json").json())
                .isEmpty();
        assertThat(run("rebuild", "--reason", "again").out()).contains("changed 0 cells");
    }

    @Test
    void filtersNarrowTheRowsButNotTheExitCode() {
        inflate();

        for (String filter : List.of(
                "--projection=model", "--cause=in_flight", "--outlook=returned", "--tenant=south", "--at-least=141")) {
            assertThat(run("drift", filter, "--format", "csv").exits(1).out())
                    .as(filter)
                    .hasLineCount(1);
        }
        assertThat(run("drift", "--tenant=north", "--at-least=140", "--format", "csv")
                        .out())
                .hasLineCount(2);
        run("drift", "--account", "birch").exits(0);
        run("drift", "--account", "nobody", "--format", "json").failsWith("no account nobody");
        run("drift", "--projection", "colour").failsWith("api_key");
    }

    @Test
    void anAcceptedDifferenceStaysListedAndStopsAlarming() {
        inflate();

        assertThat(run("accept", "--account", "birch", "--reason", "none").out())
                .contains("Accepted 0");
        assertThat(run("accept", "--reason", "known").out()).contains("Accepted 1 difference.");

        assertThat(run("drift").exits(0).out()).contains("Counted apart", "No difference is open. Accepted: 1.");
        assertThat(run("drift", "--format", "json")
                        .json()
                        .at("/rows/0/acceptedBecause")
                        .asText())
                .isEqualTo("known");
    }

    @Test
    void acceptCanTakeTheSameDaysInEverySummary() {
        inflate();
        test.sql("UPDATE plumbline.daily_by_model SET entries = 7");

        assertThat(run("accept", "--at-least", "100", "--every-summary", "--reason", "known")
                        .out())
                .contains("Accepted 2 differences.");
        assertThat(test.column("SELECT DISTINCT account_id FROM plumbline.accepted_difference"))
                .containsExactly("acme");
    }

    @ParameterizedTest
    @CsvSource({"drift --account acme --report, 1", "account acme --evidence, 0"})
    void aCommandThatAlsoWritesAWorkbookComparesOnce(String command, int exitCode) {
        inflate();
        test.sql("ALTER DATABASE " + test.name() + " SET track_functions = 'all'");

        assertThat(run((command + " " + home.resolve("out.xlsx")).split(" "))
                        .exits(exitCode)
                        .out())
                .contains("140.00");

        // A connection reports its calls when it ends.
        await().until(() -> test.count(
                        "pg_stat_activity WHERE datname = current_database() AND application_name = 'Plumbline command'")
                == 0);
        assertThat(test.column("SELECT calls FROM pg_stat_user_functions WHERE funcname = 'compare'"))
                .containsExactly("1");
    }

    @ParameterizedTest
    @CsvSource({
        "drift --export, out.csv",
        "drift --export, out.xlsx",
        "drift --report, out.xlsx",
        "account acme --evidence, out.xlsx"
    })
    void onlyAnEarlierExportIsReplacedUnasked(String command, String name) throws IOException {
        cli.run("worker", "--drain").exits(0);
        Path file = Files.writeString(home.resolve(name), "the only copy");
        String line = command + " " + file;

        run(line.split(" ")).failsWith("is not an earlier export", "--overwrite");
        assertThat(file).hasContent("the only copy");

        run((line + " --overwrite").split(" ")).exits(0);
        assertThat(Files.size(file)).isGreaterThan(100);
        run(line.split(" ")).exits(0);
    }

    @Test
    void accountGivesTheVerdictAndTheReply() {
        inflate();

        JsonNode account = run("account", "acme", "--format", "json").exits(0).json();
        assertThat(account.at("/verdict/kind").asText()).isEqualTo("shows_too_much");
        assertThat(fields(account, "ledger summary overstated wallet cap"))
                .containsExactly("'100'", "'240'", "'140'", "'-100'", "null");
        assertThat(fields(account.at("/counters/0"), "month counter")).containsExactly("'2025-03'", "'100'");
        assertThat(account.get("days")).hasSize(1);
        assertThat(run("account", "acme").out())
                .contains(account.at("/verdict/headline").asText(), "2025-03-10");
        assertThat(run("account", "acme", "--reply", "dutch").out()).contains("140,00 USD", "maart");
        run("account", "@nobody").failsWith("no account @nobody");
    }

    @Test
    void writesExportsReportsAndEvidence() throws IOException {
        inflate();
        Path rows = home.resolve("rows.csv");
        Path report = home.resolve("report.xlsx");
        Path evidence = home.resolve("evidence.xlsx");

        run("drift", "--export", rows.toString(), "--report", report.toString()).exits(1);
        run("account", "acme", "--evidence", evidence.toString()).exits(0);

        assertThat(rows)
                .content()
                .isEqualTo('\uFEFF' + run("drift", "--format", "csv").out());
        assertThat(sheetsOf(report)).contains("Totals", "Differences");
        assertThat(sheetsOf(evidence)).contains("Verdict", "Entries");
        run("drift", "--report", rows.toString()).failsWith(".xlsx");
    }

    private static String sheetsOf(Path workbook) throws IOException {
        try (var zip = new ZipFile(workbook.toFile())) {
            return new String(
                    zip.getInputStream(zip.getEntry("xl/workbook.xml")).readAllBytes(), UTF_8);
        }
    }

    @Test
    void supportMayRebuildOneAccountAndNoMore() {
        inflate();
        cli = Cli.on(test.login("plumbline_support"), home);

        run("rebuild", "--reason", "all").failsWith("plumbline_finance");
        run("accept", "--reason", "fine").failsWith("plumbline_finance");
        cli.run("audit").failsWith("plumbline_finance");
        cli.run("dead-letters", "requeue", "--all", "--reason", "why").failsWith("plumbline_admin");
        cli.run("pause", "daily_by_model", "--reason", "why").failsWith("plumbline_admin");
        cli.run("worker", "--drain").failsWith("plumbline_service");

        run("rebuild", "--account", "acme", "--reason", "ticket").exits(0);
        run("drift").exits(0);
    }
}
