package dev.plumbline.app.tables;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/** Writes sections as the tabs of one workbook. */
final class Xlsx {

    static final int EXCEL_ROWS = 1_048_576;
    private static final String APPLICATION = "Plumbline";
    private static final int LONGEST_NAME = 31;
    private static final int FACT_WIDTH = 100;
    private static final int LINE_HEIGHT = 15;

    private final Workbook workbook;
    private final Set<String> names = new HashSet<>();

    private Xlsx(OutputStream out) {
        workbook = new Workbook(out, APPLICATION, "1.0");
    }

    /** A spreadsheet that saves a workbook puts its own name in it. */
    static boolean isOwn(Path file) throws IOException {
        try (var zip = new ZipFile(file.toFile())) {
            ZipEntry about = zip.getEntry("docProps/app.xml");
            return about != null
                    && new String(zip.getInputStream(about).readNBytes(4_096), StandardCharsets.UTF_8)
                            .contains("<Application>" + APPLICATION + "<");
        } catch (ZipException notAWorkbook) {
            return false;
        }
    }

    static void write(List<? extends WorkbookTab> sections, OutputStream out, int rowsPerTab, Runnable afterRow)
            throws IOException {
        var xlsx = new Xlsx(out);
        for (WorkbookTab section : sections) {
            if (section instanceof Sheet<?> sheet) {
                xlsx.add(sheet, rowsPerTab, afterRow);
            } else {
                xlsx.add((Facts) section);
            }
        }
        xlsx.workbook.finish();
    }

    private <T> void add(Sheet<T> sheet, int rowsPerTab, Runnable afterRow) {
        var table = new XlsxTable<>(sheet.columns(), () -> newTab(sheet.name()), rowsPerTab);
        sheet.forEach(row -> {
            table.add(row);
            afterRow.run();
        });
        table.finish();
    }

    private void add(Facts facts) throws IOException {
        Worksheet tab = newTab(facts.name());
        int labelWidth = 12;
        int row = 0;
        for (Facts.Fact fact : facts.lines()) {
            XlsxCells.put(tab, row, 0, fact.label());
            XlsxCells.put(tab, row, 1, fact.value());
            tab.style(row, 0).bold().verticalAlignment("top").set();
            tab.style(row, 1)
                    .format(XlsxCells.format(XlsxCells.typeOf(fact.value())))
                    .horizontalAlignment("left")
                    .verticalAlignment("top")
                    .wrapText(true)
                    .set();
            int lines = Column.plainText(fact.value())
                    .lines()
                    .mapToInt(line -> 1 + TextTable.width(line) / FACT_WIDTH)
                    .sum();
            tab.rowHeight(row, Math.min(Worksheet.MAX_ROW_HEIGHT, Math.max(1, lines) * LINE_HEIGHT));
            labelWidth = Math.max(labelWidth, Math.min(FACT_WIDTH, TextTable.width(fact.label())));
            row++;
        }
        tab.width(0, labelWidth + 4);
        tab.width(1, FACT_WIDTH);
        tab.finish();
    }

    /** Excel refuses a workbook whose tab names are long, repeated in any letter case, or hold certain marks. */
    private Worksheet newTab(String wanted) {
        String cleaned = wanted.replaceAll("[\\p{C}\\\\/?*:\\[\\]'\"&<>]", " ").strip();
        String base = cleaned.isEmpty() ? "Sheet" : cleaned;
        for (int number = 1; ; number++) {
            String suffix = number == 1 ? "" : " (" + number + ")";
            String name = XlsxCells.legal(base.substring(0, Math.min(base.length(), LONGEST_NAME - suffix.length())))
                    + suffix;
            if (names.add(name.toLowerCase(Locale.ROOT))) {
                return workbook.newWorksheet(name);
            }
        }
    }
}
