package dev.plumbline.app.imports;

import dev.plumbline.app.imports.BadFile.Remedy;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.dhatim.fastexcel.reader.ExcelReaderException;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.jspecify.annotations.Nullable;

/** The rows of one sheet of a workbook. A date cell becomes ISO text, and a formula its last result. */
final class SheetRows implements FileRows {

    /** A spreadsheet computes in binary and shows 15 digits. Those after them are noise, as in 2.3999999999999999. */
    private static final MathContext SHOWN = new MathContext(15);

    /** The reader keeps all of a workbook's distinct texts in memory. */
    private static final long MOST_TEXT = 100_000_000;

    private static final Pattern NOT_A_FORMAT_CODE = Pattern.compile("\"[^\"]*\"|\\[[^]]*]|[\\\\_*].|(?i)general");
    private static final Pattern DATE_CODE = Pattern.compile("(?i)[ydh]|mmm");

    private final ReadableWorkbook workbook;
    private final Iterator<Row> rows;
    private final Map<Integer, Boolean> dateFormats = new HashMap<>();

    SheetRows(Path file, String sheet) {
        workbook = open(file);
        try {
            rows = workbook.findSheet(sheet).orElseThrow().openStream().iterator();
        } catch (IOException | ExcelReaderException failure) {
            close();
            throw damaged();
        }
    }

    static List<String> sheets(Path file) {
        try (var archive = new ZipFile(file.toFile())) {
            if (archive.getEntry("xl/workbook.xml") == null) {
                throw FileFormat.other("a zip archive, and no XLSX workbook");
            }
            ZipEntry texts = archive.getEntry("xl/sharedStrings.xml");
            if (texts != null && texts.getSize() > MOST_TEXT) {
                throw new BadFile("The workbook has more than 100 MB of distinct text. Save it as CSV.", Remedy.NONE);
            }
            try (var workbook = open(file)) {
                return workbook.getSheets().map(Sheet::getName).toList();
            }
        } catch (IOException failure) {
            throw damaged();
        }
    }

    private static ReadableWorkbook open(Path file) {
        try {
            return new ReadableWorkbook(file.toFile(), new ReadingOptions(true, true));
        } catch (IOException | ExcelReaderException failure) {
            throw damaged();
        }
    }

    private static BadFile damaged() {
        return new BadFile(
                "This workbook or zip archive is damaged, or is Strict Open XML. Save it as an ordinary XLSX or as CSV.",
                Remedy.NONE);
    }

    @Override
    public @Nullable FileRow read() {
        Row row;
        try {
            row = rows.hasNext() ? rows.next() : null;
        } catch (RuntimeException failure) {
            // The reader reports broken XML through several unrelated classes.
            throw damaged();
        }
        if (row == null) {
            return null;
        }
        var line = new FileRow(row.getRowNum(), new ArrayList<>(), new BitSet());
        for (org.dhatim.fastexcel.reader.Cell cell : row) {
            line.values().add(cell == null ? "" : text(cell, line));
        }
        return line;
    }

    private String text(org.dhatim.fastexcel.reader.Cell cell, FileRow line) {
        if (!(cell.getValue() instanceof BigDecimal number)) {
            // A formula that was never computed must not pass for an empty cell.
            boolean uncomputed = cell.getFormula() != null && cell.getValue() == null;
            return uncomputed
                    ? "=" + cell.getFormula()
                    : FileRow.trimmed(Objects.toString(cell.getValue(), Objects.toString(cell.getRawValue(), "")));
        }
        if (isDate(cell) && Math.abs(number.doubleValue()) < 1e6) {
            LocalDate dayZero = workbook.isDate1904() ? LocalDate.of(1904, 1, 1) : LocalDate.of(1899, 12, 30);
            return dayZero.atStartOfDay()
                    .plus(Math.round(number.doubleValue() * 86_400_000), ChronoUnit.MILLIS)
                    .format(DateTimeFormatter.ISO_LOCAL_DATE_TIME);
        }
        line.numbers().set(line.values().size());
        BigDecimal shown = number.round(SHOWN).stripTrailingZeros();
        if (Objects.toString(cell.getDataFormatString(), "").matches("00+")
                && shown.scale() <= 0
                && shown.signum() >= 0) {
            // This format is how a spreadsheet keeps an id's leading zeros.
            String digits = shown.toPlainString();
            if (digits.length() < cell.getDataFormatString().length()) {
                return "0".repeat(cell.getDataFormatString().length() - digits.length()) + digits;
            }
        }
        // With its exponent, a long id shows that it has lost digits.
        return shown.precision() - shown.scale() > SHOWN.getPrecision() || shown.scale() > 100
                ? shown.toString()
                : shown.toPlainString();
    }

    private boolean isDate(org.dhatim.fastexcel.reader.Cell cell) {
        Integer format = cell.getDataFormatId();
        return format != null
                && dateFormats.computeIfAbsent(format, id -> {
                    // The standard numbers its built-in date formats, East Asian ones among them.
                    boolean builtIn = (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58);
                    String code = NOT_A_FORMAT_CODE
                            .matcher(Objects.toString(cell.getDataFormatString(), ""))
                            .replaceAll("");
                    return builtIn || DATE_CODE.matcher(code).find();
                });
    }

    @Override
    public double fractionRead() {
        return -1;
    }

    @Override
    public void close() {
        try {
            workbook.close();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
