package dev.plumbline.importer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plumbline.importer.BadFile.Remedy;
import dev.plumbline.importer.Notation.DateOrder;
import dev.plumbline.importer.Notation.DecimalMark;
import dev.plumbline.ledger.Entry;
import dev.plumbline.ledger.Kind;
import dev.plumbline.ledger.Money;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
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
    void everySpellingOfARowGivesTheSameEntryAndId(String text) throws IOException {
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

    @Test
    void derivedIdsNeverChange() throws IOException {
        assertThat(entries(plan(PLAIN)).get(0).id()).isEqualTo("import-1727654400-8ce7a1df755c59f57ce3");
    }

    @Test
    void otherEncodingsNeedAMarkOrAnOption() throws IOException {
        List<Entry> expected = entries(plan(PLAIN));
        assertThat(entries(plan(PLAIN.getBytes(UTF_16)))).isEqualTo(expected);
        assertThat(problem(plan(PLAIN.getBytes(UTF_16LE)))).hasMessageContaining("--encoding");

        ImportPlan latin = plan(PLAIN.getBytes(ISO_8859_1));
        assertThat(problem(latin)).hasMessageContainingAll("Line 2, column \"account\"", "--encoding");
        assertThat(entries(latin.with(new Notation(ISO_8859_1, null, null, null, null))))
                .isEqualTo(expected);
    }

    @Test
    void readsAGzippedFile() throws IOException {
        Path packed = folder.resolve("usage.csv.gz");
        try (var out = new GZIPOutputStream(Files.newOutputStream(packed))) {
            out.write(PLAIN.getBytes(UTF_8));
        }
        assertThat(entries(ImportPlan.of(packed))).isEqualTo(entries(plan(PLAIN)));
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
        assertThat(entries(open.with(new Notation(UTF_8, null, null, DecimalMark.COMMA, null)))
                        .get(1)
                        .amount())
                .isEqualTo(Money.of("1.234", "USD"));
        assertThat(problem(column(Field.AMOUNT, "0.5", "0,5"))).hasMessageContainingAll("Line 3", "line 2");
    }

    @Test
    void aCommaSeparatorMeansDecimalPointsUnlessANumberSaysOtherwise() throws IOException {
        String row = HEADER + "a,2024-09-01,1.234,USD,\n";
        assertThat(entries(plan(row)).get(0).amount()).isEqualTo(Money.of("1.234", "USD"));
        assertThat(entries(plan(row + "a,2024-09-01,\"0,5\",USD,\n")).get(0).amount())
                .isEqualTo(Money.of("1234", "USD"));
        assertThat(problem(plan(HEADER + "a,2024-09-01,\"1,234\",USD,\n")).remedy())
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
        assertThat(entries(open.with(new Notation(UTF_8, null, null, null, DateOrder.MDY)))
                        .get(1)
                        .day())
                .hasToString("2024-01-02");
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
                Arguments.of(Field.TIME, "2024-09-01 10:00 EST", "not a date"),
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
                Arguments.of("PK\3\4\0\0", "workbook"),
                Arguments.of("when,who,amount\n1,2,3\n", "no column for account, time, currency"),
                Arguments.of("account,time,amount,Currency,CURRENCY\n", "two columns"),
                Arguments.of(HEADER + good + "a,2024-09-01,1\n", "Line 3: the row has 3 values"),
                Arguments.of(
                        "account,time,currency,amount,model\na,2024-09-01,USD,1,\na,2024-09-01,USD,1,5,", "Line 3"),
                Arguments.of(HEADER + "a,2024-09-01,1,USD,\"x\n" + good, "Line 2: a quotation mark"),
                Arguments.of(HEADER + "a,2024-09-01,1,USD,\"x\ny\"\n\n" + good.replace('1', '?'), "Line 5"),
                Arguments.of(HEADER + good + "x".repeat(3_000_000), "Line 3: the row has more than"));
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

        assertThat(focus.focus()).isTrue();
        assertThat(focus.preview()).extracting(row -> row.account().name()).containsExactly("Shop", "Shop", "Group");
        assertThat(focus.preview()).extracting(row -> row.entry().id()).doesNotHaveDuplicates();
        assertThat(focus.preview().get(0).entry().usage().model()).isEqualTo("Machines");
        Entry credit = focus.preview().get(2).entry();
        assertThat(List.of(credit.accountId(), credit.kind(), credit.usage().model()))
                .containsExactly("9", Kind.CREDIT, "");
    }
}
