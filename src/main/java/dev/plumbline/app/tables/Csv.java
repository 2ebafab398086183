package dev.plumbline.app.tables;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Writes a sheet as CSV, headed by its columns' keys, with exact amounts and ISO dates. */
public final class Csv {

    /** Some spreadsheets trim a cell before they look for a formula. */
    private static final Pattern FORMULA = Pattern.compile("[\\t\\r\\n]|[\\p{Z}\\p{C}]*+[=+\\-@＝＋－＠]");

    /** A spreadsheet may also split at semicolons and tabs, and would find a formula after one. */
    private static final QuoteStrategy OTHER_SEPARATORS = new QuoteStrategy() {
        @Override
        public boolean quoteValue(int line, int field, String value) {
            return value.indexOf(';') >= 0 || value.indexOf('\t') >= 0;
        }
    };

    private Csv() {}

    /** Flushes the writer and leaves it open. */
    public static <T> void write(Sheet<T> sheet, Writer out) {
        write(sheet, out, () -> {});
    }

    /** The same for a terminal, which must not obey what a value holds. Such characters are replaced. */
    public static <T> void show(Sheet<T> sheet, Writer out) {
        write(sheet, out, TextTable::harmless, () -> {});
    }

    static <T> void write(Sheet<T> sheet, Writer out, Runnable afterRow) {
        write(sheet, out, UnaryOperator.identity(), afterRow);
    }

    private static <T> void write(Sheet<T> sheet, Writer out, UnaryOperator<String> shown, Runnable afterRow) {
        CsvWriter csv = CsvWriter.builder()
                .quoteStrategy(OTHER_SEPARATORS)
                .lineDelimiter(LineDelimiter.LF)
                .build(out);
        csv.writeRecord(sheet.columns().stream().map(Column::key).toList());
        sheet.forEach(row -> {
            csv.writeRecord(sheet.columns().stream()
                    .map(column -> shown.apply(cell(column, row)))
                    .toList());
            afterRow.run();
        });
        try {
            csv.flush();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** A value as a spreadsheet may safely be given it, in a file or through the clipboard. */
    public static <T> String cell(Column<T> column, T row) {
        String text = column.plain(row);
        return column.type() == Column.Type.TEXT && FORMULA.matcher(text).lookingAt() ? "'" + text : text;
    }
}
