package dev.plumbline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.app.accounts.Reply;
import dev.plumbline.app.outside.LiteLlm;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.testing.Workbooks;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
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
        run("health").failsWith("outside source");
        run("migrate --source litellm").failsWith("outside source");
        run("drift --source absent.yaml" + MARCH).failsWith("no mapping file absent.yaml");
        new Cli(Map.of("PLUMBLINE_HOME", home.toString()))
                .run(("drift --source litellm" + MARCH).split(" "))
                .failsWith("--db");

        assertThat(db.count("pg_namespace WHERE nspname = 'plumbline'")).isZero();
    }
}
