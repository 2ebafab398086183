package dev.plumbline.app.imports;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plumbline.app.imports.BadFile.Remedy;
import dev.plumbline.ledger.Entry;
import dev.plumbline.ledger.Kind;
import dev.plumbline.ledger.Money;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.MurmurHash3;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReadingTest {

    private static final String HEADER = "account,time,amount,currency,model\n";
    private static final String PLAIN = HEADER + "café,2024-09-30T00:00:00Z,1234.5,EUR,big\n";

    @TempDir
    Path folder;

    private ImportPlan plan(String text) throws IOException {
        return plan(text.getBytes(UTF_8));
    }

    private ImportPlan plan(byte[] bytes) throws IOException {
        return ImportPlan.of(Files.write(Files.createTempFile(folder, "usage", ".csv"), bytes));
    }

    private static List<Entry> entries(ImportPlan plan) {
        Inspection inspection = Inspection.of(plan, 100);
        assertThat(inspection.problem()).isNull();
        return inspection.preview().stream().map(UsageRow::entry).toList();
    }

    private static BadFile problem(ImportPlan plan) {
        return Inspection.of(plan, 100).problem();
    }

    /** A semicolon file with these values in one column, and fixed values for the other required fields. */
    private ImportPlan column(Field field, String... values) throws IOException {
        ImportPlan plan = plan("account;" + field.key() + "\na;" + String.join("\na;", values))
                .set(Field.CURRENCY, "USD");
        plan = field == Field.TIME ? plan : plan.set(Field.TIME, "2024-09-01");
        return field == Field.AMOUNT ? plan : plan.set(Field.AMOUNT, "1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\uFEFFAccount;TIME;Amount;Currency;Model\r\ncafé;30.09.2024;1.234,50;eur;big\r\n;;;;\r\n",
                "Usage report, September\nAccount,all\n\n" + HEADER
                        + "\n  \ncafé,9/30/2024 12:00 AM,\"1,234.50\",EUR,big",
                "sep=|\nmodel|currency|amount|time|account\nbig|EUR|1.2345E+03|2024-09-30 02:00+0200|cafe\u0301\n",
                "account_id\ttimestamp\tamount\tcurrency\tmodel\t\n café \t1727654400\t€ 1\u00A0234,5\tEUR\tbig\t\n",
                "account, time, amount, currency, model\n\"café\", \"Sep 30, 2024\", 1234.5, \"EUR\", \"big\",\n",
                HEADER + "---,---,---,---,---\ncafé,20240930,1234.500,EUR,big\nTotal,,1234.5,,\n",
            })
    void everySpellingOfARowGivesTheSameEntry(String text) throws IOException {
        assertThat(entries(plan(text))).isEqualTo(entries(plan(PLAIN))).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1001.0 | 1001
            1001,00 | 1001
            1,001,000 | 1001000
            1\u00A0001 | 1001
            007 | 007
            10.5 | 10.5
            192.168.100.100 | 192.168.100.100
            """)
    void anIdThatWasFormattedAsANumberIsTheSameId(String written, String meant) throws IOException {
        assertThat(entries(column(Field.ID, written)).get(0).id()).isEqualTo(meant);
    }

    @Test
    void anAmountIsNeverComputedFromALostFigure() throws IOException {
        String header = "account,time,currency,input_tokens,output_tokens,input_price,output_price\na,2024-09-01,USD,";
        assertThat(entries(plan(header + "1000,,3,")).get(0).amount()).isEqualTo(Money.of("0.003", "USD"));
        assertThat(problem(plan(header + ",10,3,15"))).hasMessageContaining("no input_tokens");
        assertThat(problem(plan(header + "1000,10,3,"))).hasMessageContaining("no output_price");
        assertThat(problem(plan(header + "1000,10,,15"))).hasMessageContaining("no input_price");
        assertThat(problem(plan(header + "1,0,1e-30,0"))).hasMessageContaining("decimal places");
    }

    private static long murmur(String parts) {
        return MurmurHash3.hash128x64(parts.replace('|', '\0').getBytes(UTF_8))[0];
    }

    @Test
    void digestsNeverChange() throws IOException {
        ImportPlan plan = plan("account,time,amount,currency,input_tokens,Size\ncafé,2024-09-30,1234.5,EUR,7,2.50\n");
        FileMapping mapping = FileMapping.of(plan.files().get(0), plan);
        try (var file = new UsageFile(plan.files().get(0), mapping)) {
            FileRow line = file.next();
            var digests = new Digests(mapping);
            assertThat(List.of(digests.ofRow(line, file.read(line).entry()), digests.ofText(line)))
                    .containsExactly(
                            murmur("café|1727654400.0usage||||1234.5|input_tokens|7|size|2.5|"),
                            murmur("café|1234.5|EUR|7|2.50|2024-09-30|"));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            audio_tokens | 500 | --ignore audio_tokens
            images_generated | 40 | --ignore images_generated
            web_search_requests | 3 | --ignore web_search_requests
            Video minutes | 1.5 | --ignore "Video minutes"
            total_tokens | 1011 | more than the tokens that were read
            reasoning_tokens | 500 | --set reasoning_price=
            images | 2 | --set image_price=
            input_cached_tokens | 1001 | --included input_cached_tokens=no
            """)
    void noAmountIsComputedFromPartOfARowNorCheckedAgainstIt(String column, String count, String said)
            throws IOException {
        String start = "account,time,currency,input_tokens,output_tokens,input_price,output_price,amount," + column
                + "\na,2024-09-01,USD,1000,10,3,15,";
        assertThat(problem(plan(start + "," + count))).hasMessageContaining(said);
        assertThat(entries(plan(start + "9," + count)).get(0).usage().cost()).isEmpty();

        Money whole = Money.of("0.00315", "USD");
        assertThat(entries(plan(start + ",0")).get(0).amount()).isEqualTo(whole);
        ImportPlan ignoring = plan(start + "," + count);
        assertThat(entries(ignoring.with(ignoring.options().with(Option.IGNORE, column, "yes")))
                        .get(0)
                        .amount())
                .isEqualTo(whole);
    }

    @Test
    void aTotalThatIsTooSmallShowsTokensThatWouldBeBilledTwice() throws IOException {
        ImportPlan plan = plan("""
                account,time,currency,input_tokens,cached_tokens,total_tokens,input_price,cached_price
                a,2024-09-01,USD,1000000,900000,1000000,2,0.2""");
        assertThat(problem(plan)).hasMessageContaining("--included cached_tokens");
        assertThat(entries(plan.with(plan.options().with(Option.INCLUDED, "cached_tokens", "yes")))
                        .get(0)
                        .amount())
                .isEqualTo(Money.of("0.38", "USD"));
    }

    @ParameterizedTest
    @CsvSource({
        "quantity, 3 hours",
        "images, cat.png",
        "'quantity,unit_price', '1,-5'",
        "'quantity,unit', '5,input_tokens'"
    })
    void aColumnThatOnlySoundsLikeAQuantityDoesNotStopAStatedAmount(String columns, String values) throws IOException {
        Entry entry = entries(plan("account,time,currency,amount," + columns + "\na,2024-09-01,USD,2," + values))
                .get(0);
        assertThat(entry.amount()).isEqualTo(Money.of("2", "USD"));
        assertThat(entry.usage().cost()).isEmpty();
    }

    @Test
    void aProvidersDateOrderDoesNotOutlastASpreadsheet() throws IOException {
        assertThat(problem(plan("SubscriptionId;Date;MeterCategory;Cost;BillingCurrency\ns;01.03.2025;Disks;1,50;EUR")))
                .hasMessageContaining("--date-order");
    }

    @Test
    void reasoningThatTheOutputIncludesIsChargedOnce() throws IOException {
        Entry entry = entries(plan("""
                account,time,currency,prompt_tokens,completion_tokens,reasoning_tokens,total_tokens,max_tokens,input_price,output_price
                a,2024-09-01,USD,1000,100,60,1100,4096,3,15""")).get(0);
        assertThat(entry.amount()).isEqualTo(Money.of("0.0045", "USD"));
        assertThat(entry.usage().tokens()).isEqualTo(1100);
    }

    @Test
    void aZoneAppliesOnlyToTimesThatHaveNone() throws IOException {
        ImportPlan plan = column(
                Field.TIME,
                "2025-03-31 19:30:00",
                "2025-03-31 19:30:01",
                "2025-03-31T19:30:02Z",
                "2025-03-31 19:30 IST",
                "1743449400",
                "2025-03-31");
        assertThat(entries(plan.with(Option.ZONE, "Asia/Kolkata")))
                .extracting(entry -> entry.usedAt().toString())
                .containsExactly(
                        "2025-03-31T14:00:00Z",
                        "2025-03-31T14:00:01Z",
                        "2025-03-31T19:30:02Z",
                        "2025-03-31T14:00:00Z",
                        "2025-03-31T19:30:00Z",
                        "2025-03-30T18:30:00Z");
        assertThat(problem(plan.with(Option.ZONE, "Europe/Rome"))).hasMessageContaining("not a name of Europe/Rome");
        assertThat(problem(column(Field.TIME, "2025-03-30 02:30").with(Option.ZONE, "Europe/Rome")))
                .hasMessageContaining("skip");
    }

    @ParameterizedTest
    @CsvSource({
        "balance_America-Los_Angeles.csv, Report, time",
        "a.csv, Times are in Europe/Rome, time",
        "a.csv, Report, Time (PST)",
        "a.csv, Report, local_time",
        "a.csv, Report, Date (UTC+2)"
    })
    void aZoneThatTheFileMentionsIsNotPassedOver(String name, String title, String column) throws IOException {
        Path file = Files.writeString(
                folder.resolve(name), title + "\naccount,currency,amount," + column + "\na,USD,1,2025-03-31 19:30");
        ImportPlan plan = ImportPlan.of(file).map(Field.TIME, column);
        assertThat(problem(plan)).hasMessageContaining("--zone");
        assertThat(entries(plan.with(Option.ZONE, "UTC"))).hasSize(1);
    }

    @Test
    void aCurrencysOwnSignAndTheReplacementCharacterAreRead() throws IOException {
        Entry entry = entries(plan(HEADER + "a,2024-09-01,₺5,TRY,x\uFFFD")).get(0);
        assertThat(entry.amount() + entry.usage().model()).isEqualTo("5 TRYx\uFFFD");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            'map: {acount: Customer}' | line 1: There is no field named "acount"
            'zone: Mars/Olympus' | line 1: zone cannot be
            'colour: red' | "colour" is not a setting
            'map: [' | not YAML
            'just words' | no preset
            """)
    void aBadPresetSaysWhy(String yaml, String cause) {
        assertThatThrownBy(() -> Preset.read("mine.yaml", yaml)).hasMessageContainingAll("mine.yaml", cause);
    }

    @Test
    void everyBuiltInPresetSurvivesBeingSaved() {
        var presets = new Presets(() -> folder);
        assertThat(presets.names())
                .hasSize(9)
                .allSatisfy(name ->
                        assertThat(Preset.read(name, presets.find(name).yaml())).isEqualTo(presets.find(name)));
    }

    @Test
    void otherEncodingsNeedAMarkOrAnOption() throws IOException {
        List<Entry> expected = entries(plan(PLAIN));
        assertThat(entries(plan(PLAIN.getBytes(UTF_16)))).isEqualTo(expected);
        assertThat(problem(plan(PLAIN.getBytes(UTF_16LE)))).hasMessageContaining("--encoding");

        ImportPlan latin = plan(PLAIN.getBytes(ISO_8859_1));
        assertThat(problem(latin)).hasMessageContainingAll("not UTF-8", "--encoding");
        assertThat(entries(latin.with(Option.ENCODING, "ISO-8859-1"))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            8E-07 | 0.0000008
            1,5e3 | 1500
            0,125 | 0.125
            .5 | 0.5
            (12.50) | -12.5
            12,5- | -12.5
            −3 | -3
            -$1,234.56 | -1234.56
            1'234.5 USD | 1234.5
            1,23,456.7 | 123456.7
            1.234.567 | 1234567
            0e999999999 | 0
            0.000000000000000000000000000001 | 1e-30
            """)
    void readsNumbers(String written, String meant) throws IOException {
        assertThat(entries(column(Field.AMOUNT, written)).get(0).amount()).isEqualTo(Money.of(meant, "USD"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2023-11-16 18:17:03.9799600 | 2023-11-16T18:17:03.979960Z
            2024-09-30T23:59:59.9999999Z | 2024-09-30T23:59:59.999999Z
            2024-10-01 01:00:00+05:30 | 2024-09-30T19:30:00Z
            2024-10-01 01:00:00-07 | 2024-10-01T08:00:00Z
            2024-09-01 10:00:00 UTC | 2024-09-01T10:00:00Z
            2024-09-01T10:02:03 | 2024-09-01T10:02:03Z
            2024-09-01 10:02:03.25+00 | 2024-09-01T10:02:03.25Z
            2024-09-01T10:02:03+00:00 | 2024-09-01T10:02:03Z
            2024-09-01T10:02:03.5-01:00 | 2024-09-01T11:02:03.5Z
            09/18/2024 10:02:03 PM | 2024-09-18T22:02:03Z
            2024/9/1 9:05 | 2024-09-01T09:05:00Z
            1 September 2024 | 2024-09-01T00:00:00Z
            9/18/24 10:00 PM | 2024-09-18T22:00:00Z
            18. 9. 2024. 7:00 | 2024-09-18T07:00:00Z
            Mon, 31 Mar 2025 19:30:00 -0700 | 2025-04-01T02:30:00Z
            2025-03-31 19:30:00 PDT | 2025-04-01T02:30:00Z
            2025-03-31 7:30 PM America/Denver | 2025-04-01T01:30:00Z
            2025-03-31T19:30+02:00[Europe/Rome] | 2025-03-31T17:30:00Z
            05/05/2024 | 2024-05-05T00:00:00Z
            1725148800123 | 2024-09-01T00:00:00.123Z
            """)
    void readsTimes(String written, Instant meant) throws IOException {
        // The second row of a day takes a shorter path.
        assertThat(entries(column(Field.TIME, written, written)))
                .extracting(Entry::usedAt)
                .containsExactly(meant, meant);
    }

    @Test
    void anAmbiguousNumberIsSettledByEvidenceOrAnOption() throws IOException {
        assertThat(entries(column(Field.AMOUNT, "1.234", "2", "0,5")).get(0).amount())
                .isEqualTo(Money.of("1234", "USD"));
        assertThat(entries(column(Field.AMOUNT, "1.234", "2", "0.5")).get(0).amount())
                .isEqualTo(Money.of("1.234", "USD"));

        ImportPlan open = column(Field.AMOUNT, "2", "1,234");
        assertThat(problem(open)).hasMessageContainingAll("Line 3, column \"amount\"", "1,234", "--decimal");
        assertThat(entries(open.with(Option.DECIMAL, "comma")).get(1).amount()).isEqualTo(Money.of("1.234", "USD"));
        assertThat(problem(column(Field.AMOUNT, "0.5", "0,5"))).hasMessageContainingAll("Line 3", "line 2");
    }

    @Test
    void aCommaSeparatorMeansDecimalPointsUnlessANumberSaysOtherwise() throws IOException {
        String row = HEADER + "a,2024-09-01,1.234,USD,\n";
        assertThat(entries(plan(row)).get(0).amount()).isEqualTo(Money.of("1.234", "USD"));
        assertThat(entries(plan(row + "a,2024-09-01,\"0,5\",USD,\n")).get(0).amount())
                .isEqualTo(Money.of("1234", "USD"));
        assertThat(problem(plan(HEADER + "a,2024-09-01,\"1,234\",USD,\n"))
                        .advice()
                        .remedy())
                .isEqualTo(Remedy.DECIMAL_MARK);
    }

    @Test
    void anAmbiguousDateIsSettledByEvidenceOrAnOption() throws IOException {
        assertThat(entries(column(Field.TIME, "01/02/2024", "13/02/2024"))
                        .get(0)
                        .day())
                .hasToString("2024-02-01");
        assertThat(entries(column(Field.TIME, "01/02/2024", "01/13/2024"))
                        .get(0)
                        .day())
                .hasToString("2024-01-02");

        ImportPlan open = column(Field.TIME, "2024-02-20", "01/02/2024");
        assertThat(problem(open)).hasMessageContainingAll("Line 3", "2024-02-01 or 2024-01-02", "--date-order");
        assertThat(entries(open.with(Option.DATE_ORDER, "mdy")).get(1).day()).hasToString("2024-01-02");
        assertThat(problem(column(Field.TIME, "13/02/2024", "02/13/2024"))).hasMessageContainingAll("Line 3", "line 2");
    }

    static Stream<Arguments> badValues() {
        return Stream.of(
                Arguments.of(Field.AMOUNT, "NaN", "not a number"),
                Arguments.of(Field.AMOUNT, "#REF!", "not a number"),
                Arguments.of(Field.AMOUNT, "1,2,3", "not a number"),
                Arguments.of(Field.AMOUNT, "--5", "not a number"),
                Arguments.of(Field.AMOUNT, "-", "not a number"),
                Arguments.of(Field.AMOUNT, "1$5", "not a number"),
                Arguments.of(Field.AMOUNT, "€5", "currency"),
                Arguments.of(Field.AMOUNT, "1e999999999", "too large"),
                Arguments.of(Field.AMOUNT, "1e-999999999999", "decimal places"),
                Arguments.of(Field.AMOUNT, "9".repeat(500_000), "too long"),
                Arguments.of(Field.AMOUNT, "", "no amount"),
                Arguments.of(Field.INPUT_TOKENS, "1.5", "whole"),
                Arguments.of(Field.INPUT_TOKENS, "-1", "whole"),
                Arguments.of(Field.INPUT_PRICE, "-1", "negative"),
                Arguments.of(Field.TIME, "2024-02-30", "not a date"),
                Arguments.of(Field.TIME, "2024-13-01", "not a date"),
                Arguments.of(Field.TIME, "2024-09-01 25:00", "not a date"),
                Arguments.of(Field.TIME, "2024-09-01 10:00 IST", "--zone"),
                Arguments.of(Field.TIME, "9999-12-31", "years"),
                Arguments.of(Field.TIME, "45536.5", "day number"),
                Arguments.of(Field.TIME, "1" + " ".repeat(500_000) + "1", "not a date"),
                Arguments.of(Field.KIND, "gift", "top_up"),
                Arguments.of(Field.ID, "1.23457E+12", "rounded"),
                Arguments.of(Field.ID, "", "--map id="),
                Arguments.of(Field.MODEL, "a\0b", "NUL"),
                Arguments.of(Field.MODEL, "é".repeat(451), "too long"));
    }

    @ParameterizedTest(name = "{0}: {2}")
    @MethodSource("badValues")
    void aBadValueNamesItsLineColumnAndCause(Field field, String value, String cause) throws IOException {
        BadFile problem = problem(column(field, value));
        assertThat(problem).hasMessageStartingWith("Line 2, column \"" + field.key() + "\": ");
        assertThat(problem.getMessage()).contains(cause).hasSizeLessThan(300);
    }

    static Stream<Arguments> badFiles() {
        String good = "a,2024-09-01,1,USD,x\n";
        return Stream.of(
                Arguments.of("", "empty"),
                Arguments.of("account,time,currency,input_tokens,amount\na,2024-09-01,USD,7,", "no amount"),
                Arguments.of(
                        "account,time,currency,input_tokens,input_price,amount\na,2024-09-01,USD,0,,", "no amount"),
                Arguments.of("account,time,amount,currency\na,2024-09-01,1,USD\n" + HEADER + good, "Lines 1 and 3"),
                Arguments.of(
                        "account,time,currency,Quantity,UnitPrice,Net cost\na,2024-09-01,USD,24,9.6,2.3",
                        "no column for amount"),
                Arguments.of(
                        "account,time,amount,currency,timezone\na,2024-09-01 20:00,1,USD,Asia/Tokyo",
                        "--zone Asia/Tokyo"),
                Arguments.of(HEADER + "#N/A,2024-09-01,1,USD,x", "spreadsheet's error"),
                Arguments.of("when,who,amount\n1,2,3\n", "no column for account, time, currency"),
                Arguments.of("account,time,amount,Currency,CURRENCY\n", "two columns"),
                Arguments.of(HEADER + good + "a,2024-09-01,1\n", "Line 3: the row has 3 values"),
                Arguments.of(
                        "account,time,currency,amount,model\na,2024-09-01,USD,1,\na,2024-09-01,USD,1,5,", "Line 3"),
                Arguments.of(HEADER + "a,2024-09-01,1,USD,\"x\n" + good, "Line 2: a quotation mark"),
                Arguments.of(HEADER + "a,2024-09-01,1,USD,\"x\ny\"\n\n" + good.replace('1', '?'), "Line 5"),
                Arguments.of(HEADER + good + "x".repeat(3_000_000), "more than 1,000,000"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("badFiles")
    void aBadFileSaysWhy(String text, String cause) throws IOException {
        assertThat(problem(plan(text))).hasMessageContaining(cause);
    }

    @Test
    void aMissingFileSaysSo() {
        assertThatThrownBy(() -> Inspection.of(ImportPlan.of(folder.resolve("none.csv")), 1))
                .hasMessageStartingWith("There is no file");
    }

    @Test
    void tokensAndPricesGiveTheAmount() throws IOException {
        ImportPlan bare = plan("Calls in March\nAt;In;Out\n2024-03-01 10:00;4.808;10\n");
        ImportPlan mapped =
                bare.map(Field.TIME, "at").map(Field.INPUT_TOKENS, "In").map(Field.OUTPUT_TOKENS, "Out");
        assertThat(Inspection.of(bare, 1).columns()).containsExactly("At", "In", "Out");
        assertThat(Inspection.of(mapped, 1).missing())
                .containsExactly(Field.ACCOUNT, Field.CURRENCY, Field.INPUT_PRICE, Field.OUTPUT_PRICE);

        ImportPlan complete = mapped.set(Field.ACCOUNT, "lab")
                .set(Field.CURRENCY, "usd")
                .set(Field.INPUT_PRICE, "1.250")
                .set(Field.OUTPUT_PRICE, "15");
        assertThat(entries(complete).get(0).amount()).isEqualTo(Money.of("0.00616", "USD"));
        assertThat(problem(complete.set(Field.INPUT_PRICE, "cheap"))).hasMessageContaining("given for input_price");
        assertThat(problem(complete.map(Field.MODEL, "Engine"))).hasMessageContaining("no column \"Engine\"");
    }

    @Test
    void aFocusFileNeedsNoMapping() throws IOException {
        Inspection focus = Inspection.of(plan("""
                BilledCost,BillingAccountId,BillingAccountName,BillingCurrency,ChargeCategory,ChargePeriodStart,\
                ResourceId,ServiceCategory,ServiceName,SubAccountId,SubAccountName
                0.5,"9","Group","USD","Usage","2024-09-18 22:00:00","vm-1","Compute","Machines","1","Shop"
                0.5,"9","Group","USD","Usage","2024-09-18 22:00:00","vm-2","Compute","Machines","1","Shop"
                -2,"9","Group","USD","Credit","2024-09-18 22:00:00",NULL,"Other",NULL,NULL,NULL
                """), 10);

        assertThat(focus.format()).isEqualTo("FOCUS");
        assertThat(focus.preview()).extracting(row -> row.account().name()).containsExactly("Shop", "Shop", "Group");
        assertThat(focus.preview().get(0).entry().usage().model()).isEqualTo("Machines");
        Entry credit = focus.preview().get(2).entry();
        assertThat(List.of(credit.accountId(), credit.kind(), credit.usage().model()))
                .containsExactly("9", Kind.CREDIT, "");
    }
}
