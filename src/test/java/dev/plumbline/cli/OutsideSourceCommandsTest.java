package dev.plumbline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.app.accounts.Reply;
import dev.plumbline.app.outside.LiteLlm;
import dev.plumbline.app.outside.OwnTables;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.testing.Workbooks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutsideSourceCommandsTest {
    private static final String MARCH = " --from 2025-03-01 --to 2025-03-31";

    @AutoClose
    private final TestDatabase db = LiteLlm.healthy();

    @TempDir
    private Path home;

    private Cli.Result run(String line) {
        return Cli.on(db.endpoint(), home).run(line.split(" "));
    }

    @Test
    void driftAndAccountAnswerAsTheyDoOnPlumblinesOwnTables() {
        db.sql("DELETE FROM \"LiteLLM_SpendLogs\" WHERE \"startTime\" < '2025-03-02 12:00'");
        JsonNode pruned =
                run("drift --source litellm --format json" + MARCH).exits(0).json();
        assertThat(pruned.at("/notCovered/to").asText()).isEqualTo("2025-03-02");
        assertThat(pruned.at("/totals/0/projection").asText()).isEqualTo("account");
        assertThat(pruned.at("/totals/0/ledger").textValue()).isEqualTo("21.6");
        assertThat(pruned.get("rows")).isEmpty();

        db.sql("DELETE FROM \"LiteLLM_SpendLogs\" WHERE request_id = 'ada-4-4'");
        JsonNode teams = run("drift --source litellm-teams --format json" + MARCH)
                .exits(1)
                .json();
        assertThat(teams.at("/rows/0/account").asText()).isEqualTo("core");
        assertThat(teams.at("/totals/0/unexplained").textValue()).isEqualTo("0.1");
        assertThat(run("drift" + MARCH).exits(1).out())
                .contains("ada", "Summary is higher", "Not covered by both log and summary")
                .doesNotContain("Overstated", "In flight");
        assertThat(run("account core --source litellm-teams" + MARCH).exits(0).out())
                .contains("Core platform", "The summary and the log differ")
                .doesNotContain("charged", "Overstated", "Wallet");
    }

    @Test
    void accountsAreListedWithoutFiguresAndCannotBeEdited() {
        assertThat(run("accounts list --source litellm-teams").exits(0).out())
                .contains("Core platform")
                .doesNotContain("Balance");
        assertThat(run("accounts edit core --source litellm-teams --name x --reason y")
                        .exits(2)
                        .err())
                .contains("only reads");
    }

    @Test
    void driftIsFineOnlyForWhatItCouldCompare() {
        assertThat(run("drift" + MARCH).exits(0).out())
                .contains("No difference was found. Compared with the log: LiteLLM_DailyUserSpend.")
                .doesNotContain("Every summary");
        assertThat(run("drift --from 2025-04-01 --to 2025-04-02").exits(2).out())
                .contains("nothing was compared");
        run("drift --account ada --from 2025-04-01 --to 2025-04-02").exits(2);
        run("drift --from 2025-01-01 --to 2025-01-31").exits(2);

        db.sql("INSERT INTO \"LiteLLM_DailyUserSpend\" (user_id, date, spend) VALUES ('ada', '03/02/2025', 5)");
        Cli.Result unreadable = run("drift --format json" + MARCH).exits(1);
        assertThat(unreadable.json().at("/unreadable/LiteLLM_DailyUserSpend").asLong())
                .isEqualTo(1);
        assertThat(unreadable.err()).contains("1 row of LiteLLM_DailyUserSpend has no readable day");

        db.sql("TRUNCATE \"LiteLLM_SpendLogs\"");
        assertThat(run("drift" + MARCH).exits(2).out()).contains("nothing was compared");
        assertThat(run("drift --format csv --from 2025-03-01 --to 2999-01-01")
                        .exits(2)
                        .err())
                .contains("nothing was compared");
    }

    @Test
    void daysAreLabelledWithTheSourcesZone() throws IOException {
        String source = " --source " + LiteLlm.mappingWithDaysIn("Asia/Tokyo", home) + MARCH;
        Path report = home.resolve("report.xlsx");
        Path evidence = home.resolve("evidence.xlsx");

        assertThat(List.of(
                        run("drift --report " + report + source).exits(1).out(),
                        run("account ada --evidence " + evidence + source).out(),
                        Workbooks.text(report),
                        Workbooks.text(evidence)))
                .allSatisfy(
                        text -> assertThat(text).contains("Day (Asia/Tokyo)").doesNotContain("Day (UTC)"));
        for (Reply language : Reply.values()) {
            assertThat(run("account ada --reply " + language + source).out())
                    .contains("(Asia/Tokyo)")
                    .doesNotContain("UTC");
        }
    }

    @Test
    void whatWouldWriteIsRefused() {
        run("rebuild --reason test" + MARCH).failsWith("outside source");
        run("worker --drain").failsWith("outside source");
        run("dead-letters groups").failsWith("describes no “inbox” or “jobs”");
        run("repair-script" + MARCH).failsWith("authoritative");
        run("migrate --source litellm").failsWith("outside source");
        run("drift --source absent.yaml" + MARCH).failsWith("no mapping file absent.yaml");
        new Cli(Map.of("PLUMBLINE_HOME", home.toString()))
                .run(("drift --source litellm" + MARCH).split(" "))
                .failsWith("--db");

        assertThat(db.count("pg_namespace WHERE nspname = 'plumbline'")).isZero();
    }

    @Test
    void countersAndHealthExitByWhatTheyCouldCompare() {
        assertThat(run("counters --source litellm").exits(2).out()).contains("No counter was compared", "Not checked");
        run("health --quick").exits(2);
        db.sql(LiteLlm.COUNTERS);
        run("counters --source litellm").exits(0);
        assertThat(run("health").exits(0).out())
                .contains("No findings", "Not checked:  The sums in LiteLLM_DailyTagSpend");

        db.sql("UPDATE \"LiteLLM_TeamTable\" SET spend = 20");
        assertThat(run("counters --source litellm --format json")
                        .exits(1)
                        .json()
                        .at("/rows/0/difference")
                        .textValue())
                .isEqualTo("8");
        assertThat(run("health --format json")
                        .exits(1)
                        .json()
                        .at("/findings/0/kind")
                        .asText())
                .isEqualTo("counter_differs");
        run("counters --read-anew team:core").exits(0);
    }

    @Test
    void anUnknownDatabaseGoesFromAProposedMappingToARequeueAndARepair() throws IOException {
        try (TestDatabase billing = OwnTables.create()) {
            Cli cli = Cli.on(billing.endpoint(), home);
            cli.run("health").failsWith("plumbline mapping");
            String proposed = cli.run("mapping").exits(0).out();
            Path file = Files.writeString(
                    home.resolve("billing.yaml"),
                    proposed.replace("ledger:", "ledger:\n  authoritative: True")
                            + "  requeue: {set: {DeadLetteredAt: null}}\n");
            Function<String, Cli.Result> run = line -> cli.run((line + " --source " + file).split(" "));
            String days = " --from 2024-12-28 --to 2024-12-30";

            JsonNode totals =
                    run.apply("drift --format json" + days).exits(1).json().at("/totals/0");
            assertThat(List.of(
                            totals.get("unexplained").asText(),
                            totals.get("deadLettered").asText()))
                    .containsExactly("140", "3");
            assertThat(run.apply("health").exits(1).out())
                    .contains("wrong unique index", "without their tenant", "claimed more than once");
            assertThat(run.apply("queues").exits(0).out())
                    .contains("180 open messages")
                    .doesNotContain("worker");
            assertThat(run.apply("dead-letters list").exits(0).out()).contains(OwnTables.BIRCH);
            assertThat(run.apply("dead-letters show " + OwnTables.md5("Birch90"))
                            .exits(0)
                            .out())
                    .contains("DbUpdateException", "Payload: {}");
            run.apply("dead-letters discard --all --dry-run").exits(2);
            assertThat(run.apply("dead-letters requeue --all --reason Fixed")
                            .exits(2)
                            .err())
                    .contains("--allow-requeue");
            assertThat(run.apply("dead-letters requeue --all --reason Fixed --allow-requeue")
                            .exits(0)
                            .out())
                    .contains("Requeued 3 messages", "the audit log of the local workspace");
            assertThat(new Cli(Map.of("PLUMBLINE_HOME", home.toString()))
                            .run("audit")
                            .exits(0)
                            .out())
                    .contains("Fixed", "3 requeued");

            run.apply("repair-script" + days).exits(1);
            billing.sql("UPDATE billing.\"InboxState\" SET \"Consumed\" = now()");
            billing.sql(run.apply("repair-script" + days).exits(0).out());
            run.apply("drift" + days).exits(0);
            assertThat(billing.count("pg_namespace WHERE nspname = 'plumbline'"))
                    .isZero();
        }
    }
}
