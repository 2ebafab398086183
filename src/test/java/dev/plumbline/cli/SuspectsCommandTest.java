package dev.plumbline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.TestDatabase;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SuspectsCommandTest {

    @AutoClose
    final TestDatabase test = TestDatabase.migrated();

    Cli cli;

    @BeforeEach
    void importTickets(@TempDir Path home) {
        Cli.on(test.endpoint(), home)
                .run("import", Samples.path("tickets.csv").toString())
                .exits(0);
        cli = Cli.on(test.login("plumbline_support"), home);
    }

    @Test
    void exactlyTheWrongChargesAreFoundAndExplained() {
        assertThat(rows())
                .containsExactly(
                        "retry repeated 1 15 2026-12-12 2026-12-12",
                        "twice repeated 1 15 2026-12-12 2026-12-12",
                        "wrongprice odd_price 9 28.691955 2026-12-08 2026-12-10",
                        "wrongprice2 odd_price 9 37.461258 2026-12-08 2026-12-10");
        assertThat(inDecember("account", "twice").out())
                .contains("req_A2 repeats req_A1 on 2026-12-12, at the same time");
        assertThat(inDecember("account", "retry").out())
                .contains("req_B2 repeats req_B1 on 2026-12-12, 2 seconds later");
        assertThat(inDecember("account", "wrongprice").out())
                .contains(
                        "Inference: 9 calls of sonnet (2026-12-08 to 2026-12-10) cost 28.69 USD more than usual",
                        "30.00 USD instead of 3.00 USD per million input tokens",
                        "150.00 USD instead of 15.00 USD per million output tokens");
        for (String account : List.of("jump", "topup", "tokyo")) {
            assertThat(inDecember("account", account).out()).contains("none looks billed twice");
        }
        assertThat(cli.run("health").exits(1).out()).contains("Some charges look wrong", "20 entries of 4 accounts");
        cli.run("suspects", "--from", "2026-11-01", "--to", "2026-11-30").exits(0);
        cli.run("suspects", "--from", "2020-11-01", "--to", "2020-11-30").failsWith("nothing was checked");
        cli.run("suspects").failsWith("--from");
    }

    @Test
    void aDismissalNeedsAReasonAndClosesOneSuspicion() {
        inDecember("suspects", "dismiss", "retry", "--kind", "repeated").failsWith("--reason");
        inDecember("suspects", "dismiss", "retry", "--kind", "unchecked", "--dry-run")
                .failsWith("odd_price");
        inDecember("suspects", "dismiss", "jump", "--kind", "repeated", "--dry-run")
                .failsWith("no open suspicion");
        inDecember("suspects", "--account", "nobody").failsWith("no account nobody");
        assertThat(inDecember("suspects", "dismiss", "retry", "--kind", "repeated", "--dry-run", "--format", "json")
                        .exits(0)
                        .json()
                        .get("entryIds"))
                .hasToString("[\"req_B2\"]");
        inDecember("suspects", "--account", "retry").exits(1);

        inDecember("suspects", "dismiss", "retry", "--kind", "repeated", "--reason", "SUP-7")
                .exits(0);
        inDecember("suspects", "--account", "retry").exits(0);
        assertThat(rows()).hasSize(3);
    }

    private List<String> rows() {
        var rows = new ArrayList<String>();
        for (JsonNode row :
                inDecember("suspects", "--format", "json").exits(1).json().get("rows")) {
            rows.add(Stream.of("account", "kind", "entries", "amount", "firstDay", "lastDay")
                    .map(key -> row.get(key).asText())
                    .collect(Collectors.joining(" ")));
        }
        return rows;
    }

    private Cli.Result inDecember(String... arguments) {
        return cli.run(Stream.concat(Stream.of(arguments), Stream.of("--from", "2026-12-01", "--to", "2026-12-31"))
                .toArray(String[]::new));
    }
}
