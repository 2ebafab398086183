package dev.plumbline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.TestDatabase;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files that are easily billed twice, lost or misread, each imported as a person would, following what a stop says. */
class ImportCasesTest {

    @AutoClose
    private final TestDatabase database = TestDatabase.migrated();

    @TempDir
    Path folder;

    /** A word with a dot in it that is no option's value is a sample, or a file that the test has written. */
    private Cli.Result run(String line) {
        Stream<String> words = Stream.of(line.split(" "))
                .map(word -> word.replace('~', ' '))
                .map(word -> {
                    if (Files.exists(folder.resolve(word))) {
                        return folder.resolve(word).toString();
                    }
                    return word.matches("[\\w/-]+\\.(csv|tsv|jsonl)")
                            ? Samples.path("app/imports/" + (word.contains("/") ? "" : "cases/") + word)
                                    .toString()
                            : word;
                });
        return Cli.on(database.endpoint(), folder.resolve("home")).run(words.toArray(String[]::new));
    }

    private String ledger(String sums) {
        return database.value("SELECT concat_ws(' ', " + sums + ") FROM plumbline.ledger_entry");
    }

    private String total() {
        return ledger("trim_scale(sum(amount))");
    }

    private String stop(String line, String... words) {
        String before = ledger("count(*)");
        Cli.Result result = run("import " + line).exits(2);
        assertThat(result.out()).isEmpty();
        assertThat(result.err()).contains(words);
        assertThat(ledger("count(*)")).isEqualTo(before);
        return result.err();
    }

    @ParameterizedTest(name = "{0}, then {1}")
    @CsvSource(delimiter = '|', textBlock = """
            parts-1.csv | parts-2.csv | separate | 8.2
            focus-part-1.csv | focus-part-2.csv | separate | 10
            focus-before-restating.csv | focus-charge.csv | replace | 100
            remap.csv | remap.csv --map model=engine --map id=request | keep | 10
            remap.csv | remap.csv --map model=engine --map id=request | replace | 10
            remap.csv | remap.csv --map account=engine | replace | 10
            remap.csv --set account=all | remap.csv | keep | 10
            remap.csv | remap.csv --zone Pacific/Auckland | replace | 10
            exact.csv | exact-resaved.csv --date-order mdy | keep | 0.12345678901234567
            exact-resaved.csv --date-order mdy | exact.csv | keep | 0.123456789
            exact-resaved.csv --date-order mdy | exact.csv | replace | 0.12345678901234567
            exact.csv | exact-new-column.csv | keep | 0.12345678901234567
            zeros.csv | zeros-resaved.csv | keep | 5
            """)
    void aSecondFileStopsAndItsChoiceGivesTheRightTotal(String first, String second, String choice, String right) {
        run("import " + first).exits(0);
        stop(second, "Rows only in the file", "Entries only in the ledger", "--revised " + choice);
        run("import " + second + " --revised " + choice).exits(0);
        assertThat(total()).isEqualTo(right);
        if (!choice.equals("keep")) {
            assertThat(run("import " + second + " --format json")
                            .exits(0)
                            .json()
                            .at("/change/entries")
                            .asInt())
                    .isZero();
        }
    }

    @Test
    void creditsAgainstAChargeAreOnlyEverOfferedAsAdditional() {
        run("import focus-charge.csv").exits(0);
        for (String credit : List.of("focus-refund-october.csv", "focus-refund-november.csv", "focus-delta.csv")) {
            assertThat(stop(credit, "--revised separate")).containsOnlyOnce("--revised");
            run("import " + credit + " --revised separate").exits(0);
        }
        assertThat(total()).isEqualTo("70");
    }

    @Test
    void noCorrectionTurnsAChargeIntoACredit() {
        run("import focus-charge.csv").exits(0);
        stop("focus-delta.csv --revised correct", "--revised separate");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            parts-1.csv parts-2.csv | 4 8.2 0 | Columns not used: resource
            focus-part-1.csv focus-part-2.csv | 2 10 0 | as FOCUS
            unmapped-tokens.csv | 1 0.02 5700 | 1 added
            account-case.csv | 2 30 0 | differ only in letter case
            cached-billed.csv | 2 0.87 1062000 | 2 added
            idle-days.csv | 1 1.25 0 | Left out 2 empty periods
            extra-empty.tsv | 2 3 0 | 2 added
            usage.jsonl | 2 4 0 | 2 added
            other-date.csv | 1 1 0 | 2025-03-02
            zone-names.csv | 2 3 0 | account, 2025-04-01 (UTC)
            yen.csv | 3 2009.234 5191346 | +2,008 JPY and +1.234 KWD
            providers/openai-cost.csv | 2 1.2345005 0 | as OpenAI cost
            providers/anthropic.csv --set account=a | 3 1.76 0 | as Anthropic cost
            providers/openrouter.csv --set account=a | 2 0.010377 6140 | as OpenRouter activity
            providers/cursor.csv --set account=a | 2 0.4 4285 | as Cursor usage
            providers/aws.csv | 5 0.0452 0 | as AWS cost and usage
            providers/azure.csv | 2 91.234 0 | 2025-03-02 to 2025-03-04
            """)
    void importsAsItComesAndOnlyOnce(String line, String entriesAmountTokens, String said) {
        Cli.Result result = run("import " + line).exits(0);
        assertThat(result.out() + result.err()).contains(said);
        assertThat(run("import " + line).exits(0).out()).contains(" 0 added", "no change");
        assertThat(ledger("count(*), trim_scale(sum(amount)), sum(plumbline.tokens_of(ledger_entry))"))
                .isEqualTo(entriesAmountTokens);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            positive-top-up.csv | --flip payments | --flip payments | -75
            cached-priced.csv --set input_price=2 --set output_price=8 | --set cached_price= | --set cached_price=0.20 | 0.46
            word-amount.csv | --map kind= | --map kind= --word amount:included=0 | 0.4
            word-amount.csv --map kind= | --word amount:Included=0 | --word amount:Included=0 | 0.4
            no-account.csv | --default account= | --default account=shared | 1.5
            providers/cursor.csv | --set account= | --set account=a | 0.4
            parts-1.csv parts-1.csv | --parts | --parts | 9.6
            exact.csv --set currency=UDS | --new-currency UDS | --new-currency uds | 0.12345678901234567
            """)
    void aStopNamesTheOptionThatGivesTheRightTotal(String line, String named, String options, String right) {
        stop(line, named);
        run("import " + line + " " + options).exits(0);
        assertThat(total()).isEqualTo(right);
    }

    @Test
    void aColumnThatNamesAZoneIsNotReadAsUtc() {
        String line = "local-time.csv --map time=Time~(America/Denver)";
        stop(line, "--zone America/Denver");
        run("import " + line + " --zone America/Denver").exits(0);
        assertThat(ledger("string_agg(day || ':' || amount, ' ' ORDER BY day)"))
                .isEqualTo("2025-03-31:10 2025-04-01:25");
    }

    @Test
    void eachModelMayHaveItsOwnPricesAndAPresetKeepsThem() {
        String file = "providers/openai-usage.csv";
        stop(file, "OpenAI usage", "input_price, output_price");
        run("import " + file + " --dry-run --save-preset team --set input_price=2 --set output_price=8"
                        + " --set cached_price=0.20 --set small:input_price=0.5")
                .exits(0);
        stop(file, "input_price");
        stop("parts-1.csv --preset team", "which the preset team needs");
        stop(file + " --save-preset team", "already a preset");

        run("import " + file + " --preset team").exits(0);

        assertThat(
                        ledger(
                                "string_agg(concat_ws(':', account_id, model, input_tokens, cached_tokens, amount), ' ' ORDER BY model)"))
                .isEqualTo("proj_a:large:100000:900000:0.46 proj_a:small:2000000:0:1");
    }

    @Test
    void oneIdInTwoCurrenciesIsNoDuplicate() throws IOException {
        String header = "id,account,time,currency,amount\n";
        Files.writeString(folder.resolve("both.csv"), header + "1,a,2025-03-01,USD,100\n1,a,2025-03-01,EUR,100\n");
        Files.writeString(folder.resolve("usd.csv"), header + "1,a,2025-03-01,USD,100\n");
        Files.writeString(folder.resolve("eur.csv"), header + "1,a,2025-03-01,EUR,100\n");
        stop("both.csv", "Line 3", "currency");
        run("import usd.csv").exits(0);
        stop("eur.csv", "kept in USD");
    }

    @Test
    void aFileAndItsResavedCopyAreNotPartsOfOneExport() {
        stop("exact.csv exact-resaved.csv --date-order mdy", "is also in exact-resaved.csv");
        stop("exact.csv zeros.csv", "zeros.csv: Its columns are not those of exact.csv");
    }

    @Test
    void aResourceIsTheSameInEveryEncoding() throws IOException {
        String text = Files.readString(Samples.path("app/imports/cases/focus-charge.csv"))
                .replace("vm1", "München");
        Files.writeString(folder.resolve("composed.csv"), text);
        Files.writeString(folder.resolve("decomposed.csv"), Normalizer.normalize(text, Normalizer.Form.NFD));
        Files.writeString(folder.resolve("windows.csv"), text, Charset.forName("windows-1252"));

        run("import composed.csv").exits(0);
        run("import decomposed.csv").exits(0);
        stop("windows.csv", "--encoding windows-1252");
        run("import windows.csv --encoding windows-1252").exits(0);

        assertThat(ledger("count(*)")).isEqualTo("1");
    }

    @Test
    void anAccountThatHasLostItsLeadingZeroIsNotOpenedAgain() throws IOException {
        Files.writeString(
                folder.resolve("resaved.csv"),
                Files.readString(Samples.path("app/imports/providers/aws.csv")).replace(",0123", ",123"));
        run("import providers/aws.csv").exits(0);
        stop("resaved.csv", "--word account:12345678901=");
        run("import resaved.csv --word account:12345678901=012345678901").exits(0);
        assertThat(total()).isEqualTo("0.0452");
    }

    @Test
    void twoProvidersFilesForOneAccountDoNotConflict() {
        run("import providers/aws.csv --set account=a").exits(0);
        run("import providers/anthropic.csv --set account=a").exits(0);
        run("import providers/anthropic.csv --set account=a --revised replace").exits(0);
        assertThat(total()).isEqualTo("1.8052");
    }

    @Test
    void anImportIsListedLeadsToItsEntriesAndIsUndone() {
        assertThat(run("import parts-1.csv parts-2.csv --format json")
                        .exits(0)
                        .json()
                        .get("import")
                        .asInt())
                .isOne();
        JsonNode listed = run("imports list --format json").exits(0).json().get(0);
        assertThat(listed.get("files").asText()).isEqualTo("parts-1.csv, parts-2.csv");
        assertThat(listed.get("mapping").asText()).contains("amount: amount");
        assertThat(run("imports show 1").exits(0).out()).contains("acme", "8.20", "model: model");
        assertThat(run("imports entries 1 --format json").exits(0).json()).hasSize(4);

        run("imports undo 1").failsWith("--reason");
        run("imports undo 2 --dry-run").failsWith("no import 2");
        assertThat(run("imports undo 1 --dry-run").exits(0).out())
                .contains("-8.20 USD in 4 entries", "Nothing was changed");
        assertThat(total()).isEqualTo("8.2");
        assertThat(run("imports undo 1 --reason Mistake --format json")
                        .exits(0)
                        .json()
                        .at("/change/amounts/0/amount")
                        .asText())
                .isEqualTo("-8.2");

        assertThat(total()).isEqualTo("0");
        assertThat(run("imports list").exits(0).out()).contains("undone");
        assertThat(database.column("SELECT effect FROM plumbline.audit_log ORDER BY id"))
                .containsExactly(
                        "Entries: 4 added, 0 corrected. +8.2 USD on 1 account, 2025-03-01 to 2025-03-02",
                        "Entries: 4 reversed. -8.2 USD on 1 account, 2025-03-01 to 2025-03-02");
    }
}
