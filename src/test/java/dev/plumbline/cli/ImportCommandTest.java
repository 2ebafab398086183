package dev.plumbline.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImportCommandTest {

    @AutoClose
    private final TestDatabase database = TestDatabase.migrated();

    @TempDir
    Path folder;

    private Cli.Result importAs(String role, String text, String options) throws IOException {
        Path file = Files.writeString(folder.resolve("usage.csv"), text, ISO_8859_1);
        return Cli.on(database.login(role), folder)
                .run(Stream.concat(Stream.of("import", file.toString()), Stream.of(options.split(" ")))
                        .toArray(String[]::new));
    }

    private Cli.Result run(String text, String options) throws IOException {
        return importAs("plumbline_service", text, options);
    }

    @Test
    void everyOptionReachesTheImport() throws IOException {
        String text = "Ref:Customer:time:amount\n7:Café:01/02/2024:1,250\n";
        String options = "--map id=Ref --map account=Customer --set currency=EUR --separator : --header-line 1"
                + " --decimal comma --date-order dmy --encoding windows-1252 --id-prefix shop-";

        assertThat(run(text, options + " --dry-run").exits(0).out())
                .contains(
                        "Read 1 row: 1 to add, 0 duplicates.",
                        "The ledger would get +1.25 EUR in 1 entry on 1 account, 2024-02-01 (UTC). Nothing was written.");
        assertThat(run(text, options + " --format json").exits(0).json().toString())
                .startsWith("{\"read\":1,\"added\":1,\"duplicates\":0,\"import\":1,");

        String revised = text.replace("1,250", "2,000");
        assertThat(run(revised, options).exits(2).err()).contains("Line 2", "--revised correct");
        assertThat(run(revised, options + " --revised correct --format json")
                        .exits(0)
                        .json()
                        .toString())
                .startsWith("{\"read\":1,\"added\":0,\"duplicates\":0,\"corrected\":1,\"kept\":0,");
        assertThat(run(text, options).exits(0).err()).contains("--revised restore");
        assertThat(database.column(
                        "SELECT concat_ws(' ', id, account_id, day, amount) FROM plumbline.ledger_entry ORDER BY id"))
                .containsExactly("shop-7 Café 2024-02-01 1.25", "shop-7#correction-1 Café 2024-02-01 0.75");
    }

    @Test
    void aMistakeIsExplained() throws IOException {
        String text = "account,time,amount\na,2024-02-01,1\n";
        run(text, "--dry-run").failsWith("no column for currency", "--set");
        run(text, "--set curency=USD").failsWith("no field named \"curency\"");
        run(text, "--set currency").failsWith("no =");
        run(text, "--set currency=USD --set currency=EUR").failsWith("twice");
        run(text, "--encoding klingon").failsWith("encoding cannot be \"klingon\"");
        run(text, "--separator ;;").failsWith("one character");
        importAs("plumbline_admin", text, "--set currency=USD").failsWith("plumbline_service");
        assertThat(database.count("plumbline.ledger_entry")).isZero();
    }
}
