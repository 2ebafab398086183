package dev.plumbline.app.imports;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plumbline.ledger.Entry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.zip.GZIPOutputStream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Workbooks, JSON Lines and gzip give what the same table gives as CSV, and other formats are named. */
class FormatsTest {

    private static final String CSV = """
            id,account,time,currency,amount,input_tokens
            7,café,2025-03-01T23:59:59.25Z,EUR,1.234,1500
            8,café,2025-03-02T00:00:00Z,EUR,0.3,
            """;

    @TempDir
    Path folder;

    private ImportPlan plan(byte[] bytes) throws IOException {
        return ImportPlan.of(Files.write(Files.createTempFile(folder, "usage", ".data"), bytes));
    }

    private ImportPlan plan(String text) throws IOException {
        return plan(text.getBytes(UTF_8));
    }

    private static List<Entry> entries(ImportPlan plan) {
        Inspection inspection = Inspection.of(plan, 100);
        if (inspection.problem() != null) {
            throw inspection.problem();
        }
        return inspection.preview().stream().map(UsageRow::entry).toList();
    }

    private ImportPlan workbook(String dateFormat, BiConsumer<Workbook, Worksheet> change) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var book = new Workbook(bytes, "Test", "1.0")) {
            book.newWorksheet("Notes").value(0, 0, "Made in March");
            Worksheet sheet = book.newWorksheet("Usage");
            sheet.value(0, 0, "Usage report");
            List<String> names = List.of("Id", "Account", "Time", "Currency", "Amount", "Input tokens");
            names.forEach(name -> sheet.value(2, names.indexOf(name), name));
            for (int row = 3; row < 5; row++) {
                sheet.value(row, 0, row + 4);
                sheet.value(row, 1, "café");
                sheet.value(row, 2, row == 3 ? 45717 + 86_399.25 / 86_400 : 45718);
                sheet.style(row, 2).format(dateFormat).set();
                sheet.value(row, 3, "EUR");
                sheet.value(row, 4, row == 3 ? 1.234 : 0.1 + 0.2);
                sheet.style(row, 4).format("[Red]#,##0.00 \"day\"").set();
            }
            sheet.value(3, 5, 1500);
            change.accept(book, sheet);
        }
        return plan(bytes.toByteArray());
    }

    @ParameterizedTest
    @ValueSource(strings = {"mm-dd-yy", "m/d/yy h:mm", "[$-409]d\\ mmm\\ yyyy", "yyyy-mm-dd hh:mm:ss"})
    void aWorkbooksCellsAreReadByValueWhateverTheyShow(String dateFormat) throws IOException {
        assertThat(entries(workbook(dateFormat, (book, sheet) -> {}))).isEqualTo(entries(plan(CSV)));
    }

    @Test
    void aNumberCellHasADecimalPointWhateverTheTextCellsHave() throws IOException {
        assertThat(entries(workbook("yyyy-mm-dd", (book, sheet) -> sheet.value(4, 4, "0,3"))))
                .isEqualTo(entries(plan(CSV)));
    }

    @Test
    void aWorkbookThatHasLostAFigureIsRefused() {
        Map<String, BiConsumer<Workbook, Worksheet>> losses = Map.of(
                "rounded", (book, sheet) -> sheet.value(3, 0, 1234567890123456789L),
                "=A1*2", (book, sheet) -> sheet.formula(3, 5, "A1*2"));
        losses.forEach((cause, loss) -> assertThatThrownBy(() -> entries(workbook("yyyy-mm-dd", loss)))
                .hasMessageContainingAll("Line 4", cause));
        assertThatThrownBy(() -> entries(workbook("0.00", (book, sheet) -> {}))).hasMessageContaining("day number");
    }

    @Test
    void twoSheetsOfChargesNeedAChoice() throws IOException {
        ImportPlan plan = workbook("yyyy-mm-dd", (book, sheet) -> {
            Worksheet april = book.newWorksheet("April");
            april.value(0, 0, "account");
            april.value(0, 1, "amount");
        });
        assertThatThrownBy(() -> entries(plan)).hasMessageContainingAll("\"Usage\", \"April\"", "--sheet");
        assertThat(entries(plan.with(Option.SHEET, "usage"))).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"%s\n\n%s\n", "\uFEFF%s\r\n%s", "[\n%s,\n%s\n]"})
    void jsonKeysMayComeInAnyOrderOrLate(String layout) throws IOException {
        String json = layout.formatted(
                "{\"id\":7,\"amount\":1.234,\"account\":\"caf\\u00e9\",\"time\":1740873599250,\"currency\":\"EUR\","
                        + "\"usage\":{\"input_tokens\":1.5e3},\"tags\":[\"a\",{\"b\":null}]}",
                "{\"account\":\"café\",\"id\":\"8\",\"time\":\"2025-03-02\",\"currency\":\"eur\",\"amount\":\"0,30\",\"late\":true}");
        assertThat(entries(plan(json))).isEqualTo(entries(plan(CSV)));
        assertThat(Inspection.of(plan(json), 1).columns()).endsWith("tags.0", "tags.1.b", "late");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"amount\":1", "{\"amount\":1,\"amount\":2}", "17", "{\"amount\":NaN}", "oops"})
    void badJsonNamesItsLine(String second) {
        assertThatThrownBy(() -> entries(plan("{\"amount\":1}\n" + second))).hasMessageStartingWith("Line 2");
    }

    @Test
    void aDamagedGzipMemberStopsTheImport() throws IOException {
        int cut = CSV.indexOf("8,");
        var bytes = new ByteArrayOutputStream();
        int second = 0;
        for (String member : List.of(CSV.substring(0, cut), CSV.substring(cut))) {
            second = bytes.size();
            try (var out = new GZIPOutputStream(bytes)) {
                out.write(member.getBytes(UTF_8));
            }
        }
        byte[] whole = bytes.toByteArray();
        assertThat(entries(plan(whole))).isEqualTo(entries(plan(CSV)));
        for (int place : List.of(second, second + 2, second + 14, whole.length - 6)) {
            byte[] damaged = whole.clone();
            damaged[place] ^= 0x55;
            assertThatThrownBy(() -> entries(plan(damaged))).hasMessageContaining("damaged");
            assertThatThrownBy(() -> entries(plan(Arrays.copyOf(whole, place + 1))))
                    .hasMessageContaining("damaged");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "504152311504, Parquet",
        "255044462d312e37, PDF",
        "d0cf11e0a1b11ae1, .xls",
        "3c3f786d6c20, XML",
        "28b52ffd00, archive",
        "504b03040000, damaged"
    })
    void anotherFormatIsNamed(String start, String name) {
        assertThatThrownBy(() -> entries(plan(HexFormat.of().parseHex(start)))).hasMessageContaining(name);
    }
}
