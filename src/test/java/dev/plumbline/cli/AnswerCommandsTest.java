package dev.plumbline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.app.answers.Tickets;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.testing.Workbooks;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AnswerCommandsTest {
    @AutoClose
    final TestDatabase test = Tickets.copy();

    @TempDir
    Path home;

    Cli.Result run(String line, String... more) {
        return Cli.on(test.login("plumbline_support"), home)
                .run(Stream.concat(Stream.of(line.split(" ")), Stream.of(more)).toArray(String[]::new));
    }

    Cli.Result inDecember(String line, String... more) {
        return run(line.replaceFirst("( |$)", " --from 2026-12-01 --to 2026-12-31$1"), more);
    }

    static String texts(JsonNode object, String... keys) {
        return Stream.of(keys).map(key -> object.get(key).asText()).collect(Collectors.joining(" "));
    }

    @Test
    void theStatementOpensAndClosesAsTheWalletDoes() throws IOException {
        JsonNode json = inDecember("statement topup --format json").exits(0).json();
        assertThat(json.get("opening").textValue()).isEqualTo("15.498014");
        assertThat(json.get("closing").textValue()).isEqualTo("67.068841");
        assertThat(json.get("movements"))
                .map(movement -> texts(movement, "kind", "amount"))
                .containsExactly("usage -34.429173", "top_up 100", "credit 5", "tax -19");
        assertThat(json.get("lines"))
                .last()
                .extracting(line -> texts(line, "balance"))
                .isEqualTo("67.068841");

        Path csv = home.resolve("statement.csv");
        Path workbook = home.resolve("statement.xlsx");
        assertThat(inDecember("statement topup --export", csv.toString())
                        .exits(0)
                        .out())
                .contains(
                        "The balance opened at 15.50 EUR and closed at 67.07 EUR.",
                        "Opening balance: 15.498014 EUR",
                        "pi_t2");
        assertThat(Files.readString(csv)).contains("top_up,false,pi_t2,1,100,").endsWith("67.068841,EUR\n");
        assertThat(inDecember("statement topup --reply dutch --export", workbook.toString())
                        .exits(0)
                        .out())
                .contains("15,50 EUR", "- Opwaarderingen: +100,00 EUR", "5,00 EUR tegoed");
        assertThat(Workbooks.text(workbook)).contains("15.498014", "67.068841", "cr_1", "Movements");
    }

    @Test
    void theBillJumpedThroughANewKeyOnADearerModel() {
        JsonNode json = inDecember("bill-change jump --format json").exits(0).json();
        assertThat(texts(json.get("largestCause"), "by", "label", "change", "firstDay", "lastDay"))
                .isEqualTo("api_key batch-new 43.26252 2026-12-21 2026-12-27");
        assertThat(texts(json, "previousFrom", "previousTo", "price")).isEqualTo("2026-11-01 2026-11-30 0");
        assertThat(new BigDecimal(texts(json, "volume")).add(new BigDecimal(texts(json, "mix"))))
                .isEqualByComparingTo(test.value("""
                        SELECT sum(CASE WHEN day < '2026-12-01' THEN -amount ELSE amount END)
                        FROM plumbline.ledger_entry WHERE account_id = 'jump' AND kind = 'usage'"""));
        assertThat(inDecember("bill-change jump").out())
                .contains(
                        "the API key batch-new, new in this period and used from 21 December 2026 to 27 December 2026: +43.26 USD."
                                + " Those calls went to a dearer model, opus.");
    }

    @Test
    void tenTimesThePriceIsAChangeOfPriceOfJustThatSize() {
        assertThat(texts(inDecember("bill-change wrongprice --format json").json(), "price"))
                .isEqualTo("28.691955");
    }

    @Test
    void tokyosDayDiffersFromTheUtcDay() {
        String asked = "days tokyo --zone Asia/Tokyo --from 2026-12-15 --to 2026-12-15";
        assertThat(texts(run(asked + " --format json").exits(0).json(), "local", "utc", "page"))
                .isEqualTo("195.3225 186.1155 186.1155");
        assertThat(run(asked).out())
                .contains(
                        "15 December 2026 has 195 JPY of usage in Asia/Tokyo, and 186 JPY in UTC.",
                        "from 14 December 2026 at 15:00:00 UTC");
    }

    @Test
    void theCutOffNamesTheCallAndSaysWhereTheCapIsAssumed() {
        test.sql("UPDATE plumbline.cap_history SET cap = 0.5, since = '2026-12-01 00:00Z' WHERE account_id = 'twice'");

        assertThat(texts(
                        run("cut-off twice --month 2026-11 --format json")
                                .exits(0)
                                .json(),
                        "cap",
                        "capAssumed",
                        "reachedBy",
                        "reachedAt"))
                .isEqualTo("0.5 true c1 2026-11-01T02:09:10Z");
        assertThat(run("cut-off twice --month 2026-12").exits(0).out())
                .contains("The cap of 0.50 USD was reached on 1 December 2026")
                .doesNotContain("assume");
    }

    @Test
    void anIncidentIsOneExportWithEmailAmountsAndReply() throws IOException {
        test.sql(
                "UPDATE plumbline.daily_by_account SET amount = amount + 7 WHERE account_id = 'topup' AND day = '2026-12-03'");
        Path file = home.resolve("incident.csv");

        assertThat(inDecember("incident --reply spanish --export", file.toString())
                        .exits(0)
                        .out())
                .contains("1 account has had a wrong figure", "topup@example.com");
        assertThat(Files.readString(file))
                .contains("topup,Topup GmbH,topup@example.com", ",7,0,7,0,open,", "sigue mostrando 7,00 EUR de más");
        assertThat(texts(
                        inDecember("incident --format json").json().get("rows").get(0),
                        "account",
                        "overstated",
                        "status"))
                .isEqualTo("topup 7 open");
    }

    @Test
    void badInputIsNamedAndNoOtherFileIsReplaced() throws IOException {
        inDecember("statement nobody").failsWith("There is no account nobody");
        inDecember("days tokyo --zone IST").failsWith("IST", "Asia/Tokyo");
        run("cut-off twice --month December").failsWith("is not a month such as 2026-09");
        Path mine = Files.writeString(home.resolve("mine.csv"), "mine");
        inDecember("statement topup --export", mine.toString()).failsWith("--overwrite");
        inDecember("incident --export", mine.toString()).failsWith("--overwrite");
        assertThat(mine).hasContent("mine");
    }
}
