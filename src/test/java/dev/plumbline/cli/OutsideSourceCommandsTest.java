package dev.plumbline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.outside.LiteLlm;
import dev.plumbline.testing.TestDatabase;
import java.nio.file.Path;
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
                .contains("ada", "Summary is higher", "Not covered by the log")
                .doesNotContain("Overstated", "In flight");
        assertThat(run("account core --source litellm-teams" + MARCH).exits(0).out())
                .contains("Core platform", "The summary and the log differ")
                .doesNotContain("charged", "Overstated", "Wallet");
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
