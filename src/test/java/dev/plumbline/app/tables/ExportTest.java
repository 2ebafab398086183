package dev.plumbline.app.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonFactory;
import dev.plumbline.db.Problem;
import dev.plumbline.internal.Cancellation;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.ZipFile;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Element;

class ExportTest {

    private record Charge(String name, BigDecimal amount, int calls) {}

    private static final Instant NOON = Instant.parse("2024-09-01T12:00:00Z");
    private static final List<Column<Charge>> COLUMNS = List.of(
            Column.text("name", "Name", Charge::name),
            Column.amount("amount", "Amount", Charge::amount),
            Column.count("calls", "Calls", Charge::calls),
            Column.day("day", "Day", charge -> LocalDate.ofInstant(NOON, ZoneOffset.UTC)),
            Column.time("at", "Time", charge -> NOON),
            Column.flag("free", "Free", charge -> charge.amount() == null));

    @TempDir
    Path folder;

    private static Sheet<Charge> sheet(Charge... rows) {
        return Sheet.of("Charges", COLUMNS, List.of(rows));
    }

    private static Charge charge(String name, String amount) {
        return new Charge(name, new BigDecimal(amount), 1);
    }

    private static Sheet<Charge> numbered(int rows) {
        return sheet(IntStream.range(0, rows)
                .mapToObj(n -> charge("row " + n, n + ".5"))
                .toArray(Charge[]::new));
    }

    @Test
    void csvAmountsAreExactAndPlain() throws IOException {
        Path file = folder.resolve("out.CSV");
        long rows = Export.toFile(
                file,
                sheet(charge("Žito, d.o.o.", "-8.00E-29"), charge("a;=b", "1E+3"), new Charge(null, null, 0)),
                n -> {});

        assertThat(rows).isEqualTo(3);
        assertThat(Files.readAllLines(file))
                .containsExactly(
                        "\uFEFFname,amount,calls,day,at,free",
                        "\"Žito, d.o.o.\",-0.00000000000000000000000000008,1,2024-09-01,2024-09-01T12:00:00Z,false",
                        "\"a;=b\",1000,1,2024-09-01,2024-09-01T12:00:00Z,false",
                        ",,0,2024-09-01,2024-09-01T12:00:00Z,true");
    }

    @ParameterizedTest
    @ValueSource(strings = {"=1+1", "+1", "-1+1", "@SUM(A1)", "\tx", "\rx", "  =1+1"})
    void textThatLooksLikeAFormulaStaysText(String name) throws Exception {
        var csv = new StringWriter();
        Csv.write(sheet(charge(name, "-2")), csv);
        assertThat(csv.toString()).contains("'" + name).contains(",-2,");

        Path file = folder.resolve("out.xlsx");
        Export.toFile(file, sheet(charge(name, "-2")), n -> {});
        assertThat(cells(file, 1).get(1)).startsWith("text " + name, "number -2");
    }

    @Test
    void aWorkbookHasRealNumbersAndUtcDates() throws Exception {
        Path file = folder.resolve("out.xlsx");
        var verdict = new Facts(
                "Verdict: a/b", List.of(new Facts.Fact("Total", new BigDecimal("1.25")), new Facts.Fact("Made", NOON)));
        Export.workbook(file, List.of(verdict, sheet(charge("Ann", "1.25")), sheet()), n -> {});

        assertThat(cells(file, 1))
                .containsExactly(List.of("text Total", "number 1.25"), List.of("text Made", "number 45536.5"));
        assertThat(cells(file, 2).get(1))
                .startsWith("text Ann", "number 1.25", "number 1", "number 45536", "number 45536.5");
        assertThat(cells(file, 3)).hasSize(1);
        assertThat(attributes(file, "xl/workbook.xml", "sheet", "name"))
                .containsExactly("Verdict  a b", "Charges", "Charges (2)");
        assertThat(attributes(file, "xl/worksheets/sheet2.xml", "pane", "state"))
                .containsExactly("frozen");
    }

    @Test
    void awkwardTextCannotBreakAWorkbook() throws Exception {
        Path file = folder.resolve("out.xlsx");
        Export.toFile(file, sheet(charge("a\0\uD800<&_x0041_", "1"), charge("😀".repeat(20_000) + "x", "1")), n -> {});

        List<List<String>> rows = cells(file, 1);
        assertThat(rows.get(1).get(0)).isEqualTo("text a\uFFFD\uFFFD<&_x005F_x0041_");
        assertThat(rows.get(2).get(0).substring("text ".length()))
                .hasSize(XlsxCells.LONGEST_TEXT)
                .endsWith("😀…");
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 450, 451, 900, 1000})
    void rowsPastTheLimitContinueOnAnotherTab(int count) throws Exception {
        Path file = folder.resolve("out.xlsx");
        WholeFile.write(file, out -> Xlsx.write(List.of(numbered(count)), out, 451, () -> {}));

        int tabs = attributes(file, "xl/workbook.xml", "sheet", "name").size();
        assertThat(tabs).isEqualTo((count + 449) / 450);
        List<String> names = new ArrayList<>();
        for (int tab = 1; tab <= tabs; tab++) {
            List<List<String>> rows = cells(file, tab);
            assertThat(rows).hasSizeLessThanOrEqualTo(451);
            assertThat(rows.get(0)).startsWith("text Name");
            rows.stream().skip(1).forEach(row -> names.add(row.get(0)));
        }
        assertThat(names)
                .isEqualTo(
                        IntStream.range(0, count).mapToObj(n -> "text row " + n).toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"old.csv", "old.xlsx"})
    void aCancelledOrFailedExportKeepsTheOldFile(String name) throws IOException {
        Path file = Files.writeString(folder.resolve(name), "old");
        var cancellation = new Cancellation();
        List<Long> reported = new ArrayList<>();

        assertThatThrownBy(() -> cancellation.run(() -> Export.toFile(file, numbered(2_500), rows -> {
                    reported.add(rows);
                    cancellation.cancel();
                })))
                .hasMessage("Cancelled.");
        Column<String> failing = Column.text("x", "X", row -> {
            throw Problem.badInput("lost");
        });
        assertThatThrownBy(() -> Export.toFile(file, Sheet.of("x", List.of(failing), List.of("a")), n -> {}))
                .hasMessage("lost");

        assertThat(reported).containsExactly(1_000L);
        assertThat(folder.toFile().list()).containsExactly(name);
        assertThat(file).hasContent("old");
    }

    @Test
    void aFileThatCannotBeWrittenSaysWhy() {
        assertThatThrownBy(() -> Export.toFile(folder.resolve("no/out.csv"), sheet(), n -> {}))
                .hasMessageEndingWith("its folder does not exist.");
        assertThatThrownBy(() -> Export.toFile(folder.resolve("out.pdf"), sheet(), n -> {}))
                .hasMessageContaining(".csv or .xlsx");
    }

    @Test
    void jsonFitsIntoALargerDocument() throws IOException {
        var out = new StringWriter();
        try (var json = new JsonFactory().createGenerator(out)) {
            json.writeStartObject();
            json.writeFieldName("rows");
            Json.writeArray(sheet(charge(null, "0.000")), json);
            json.writeEndObject();
        }
        assertThat(out)
                .hasToString("{\"rows\":[{\"name\":null,\"amount\":\"0\",\"calls\":1,\"day\":\"2024-09-01\","
                        + "\"at\":\"2024-09-01T12:00:00Z\",\"free\":false}]}");
    }

    @Test
    void aTextTableIsAlignedAndHarmless() {
        var out = new StringWriter();
        TextTable.write(
                Sheet.of(
                        "x", COLUMNS.subList(0, 3), List.of(charge("a\u001B[2J\nb", "-120.5"), charge("東京", "0.0001"))),
                new PrintWriter(out));

        assertThat(out.toString().lines())
                .containsExactly(
                        "Name        Amount  Calls",
                        "-------  ---------  -----",
                        "a\uFFFD[2J b  -120.50        1",
                        "東京        0.0001      1");
    }

    @Test
    void aLongTextTableLosesNoRow() {
        var out = new StringWriter();
        TextTable.write(numbered(2_100), new PrintWriter(out));
        assertThat(out.toString().lines()).hasSize(2_102).last().asString().startsWith("row 2099");
    }

    private static List<List<String>> cells(Path file, int tab) throws Exception {
        Element sheet = part(file, "xl/worksheets/sheet" + tab + ".xml");
        assertThat(elements(sheet, "f")).isEmpty();
        return elements(sheet, "row").stream()
                .map(row -> elements(row, "c").stream()
                        .map(cell -> (cell.getAttribute("t").equals("inlineStr") ? "text " : "number ")
                                + cell.getTextContent())
                        .toList())
                .toList();
    }

    private static List<String> attributes(Path file, String part, String tag, String attribute) throws Exception {
        return elements(part(file, part), tag).stream()
                .map(element -> element.getAttribute(attribute))
                .toList();
    }

    private static Element part(Path file, String name) throws Exception {
        try (var zip = new ZipFile(file.toFile())) {
            return DocumentBuilderFactory.newInstance()
                    .newDocumentBuilder()
                    .parse(zip.getInputStream(zip.getEntry(name)))
                    .getDocumentElement();
        }
    }

    private static List<Element> elements(Element parent, String tag) {
        var nodes = parent.getElementsByTagName(tag);
        return IntStream.range(0, nodes.getLength())
                .mapToObj(i -> (Element) nodes.item(i))
                .toList();
    }
}
