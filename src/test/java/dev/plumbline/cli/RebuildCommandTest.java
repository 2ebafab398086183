package dev.plumbline.cli;

import static dev.plumbline.testing.Fixtures.ACME;
import static dev.plumbline.testing.Fixtures.DAY;
import static dev.plumbline.testing.Fixtures.deadLetter;
import static dev.plumbline.testing.Fixtures.usage;
import static dev.plumbline.testing.Fixtures.wrongCells;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.ledger.Summary;
import dev.plumbline.testing.TestDatabase;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RebuildCommandTest {

    @AutoClose
    final TestDatabase test = TestDatabase.migrated();

    @TempDir
    Path home;

    @Test
    void summariesFromBeforeTheLedgerGoOnlyWithTheirOwnOption() {
        deadLetter(test, Summary.ACCOUNT, usage("a", ACME, DAY, "5"));
        test.sql("INSERT INTO plumbline.daily_by_account (account_id, day, amount) VALUES ('acme', '2025-03-02', 70)");

        Cli cli = Cli.on(test.endpoint(), home);
        assertThat(cli.run("drift", "--from", "2025-03-02", "--to", "2025-03-02")
                        .exits(2)
                        .out())
                .contains("Not covered by the ledger")
                .doesNotContain("log");
        assertThat(cli.run("drift", "--from", "2025-03-03", "--to", "2025-03-03")
                        .exits(0)
                        .out())
                .contains("Neither the ledger nor a summary has usage")
                .doesNotContain("equals");

        Cli.Result ordinary = rebuild("--reason", "x");
        assertThat(ordinary.out()).contains("changed 1 cell and settled 1 message");
        assertThat(ordinary.err()).contains("before the ledger stay (2025-03-02", "--remove-uncovered");
        assertThat(rebuild("--remove-uncovered", "--dry-run").out()).contains("-70.00", "would change 1 cell");
        assertThat(wrongCells(test)).hasSize(1);

        assertThat(rebuild("--remove-uncovered", "--reason", "x", "--format", "json")
                        .json()
                        .get("cellsCorrected")
                        .asInt())
                .isOne();
        assertThat(wrongCells(test)).isEmpty();
    }

    private Cli.Result rebuild(String... options) {
        return Cli.on(test.endpoint(), home)
                .run(Stream.concat(
                                Stream.of("rebuild", "--from", "2025-03-01", "--to", "2025-03-31"), Stream.of(options))
                        .toArray(String[]::new))
                .exits(0);
    }
}
