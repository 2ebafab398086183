package dev.plumbline.app.tables;

import dev.plumbline.ledger.Money;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Writes a sheet for a terminal: aligned columns, and amounts lined up on their decimal points. */
public final class TextTable<T> {

    /** Widths come from this many rows, so that the rest can stream. Later, wider values are never cut. */
    private static final int MEASURED_ROWS = 2_000;

    /** One very long value must not widen every row. */
    private static final int WIDEST_PADDING = 60;

    private static final Pattern CONTROLS =
            Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\u061C\\u200E\\u200F\\u202A-\\u202E\\u2066-\\u2069]");
    private static final Pattern NO_WIDTH = Pattern.compile("[\\p{Mn}\\p{Me}\\p{Cf}]");
    private static final Pattern DOUBLE_WIDTH = Pattern.compile(
            "[\\u1100-\\u115F\\u2E80-\\uA4CF\\uAC00-\\uD7A3\\uFF01-\\uFF60\\x{1F300}-\\x{1FAFF}\\x{20000}-\\x{3FFFD}]");

    private final List<Column<T>> columns;
    private final PrintWriter out;
    private final List<T> held = new ArrayList<>();
    private final int[] widths;
    private final int[] decimals;
    private boolean measured;

    private TextTable(List<Column<T>> columns, PrintWriter out) {
        this.columns = columns;
        this.out = out;
        this.widths = new int[columns.size()];
        this.decimals = new int[columns.size()];
    }

    /** Flushes the writer and leaves it open. */
    public static <T> void write(Sheet<T> sheet, PrintWriter out) {
        var table = new TextTable<>(sheet.columns(), out);
        sheet.forEach(table::add);
        if (!table.measured) {
            table.measureAndRelease();
        }
        out.flush();
    }

    /** The text with nothing in it that a terminal would obey: no escape, line break or change of direction. */
    public static String harmless(String text) {
        return CONTROLS.matcher(text).replaceAll(found -> found.group().isBlank() ? " " : "\uFFFD");
    }

    private void add(T row) {
        if (measured) {
            print(cells(row));
            return;
        }
        held.add(row);
        if (held.size() == MEASURED_ROWS) {
            measureAndRelease();
        }
    }

    private void measureAndRelease() {
        measured = true;
        List<String> headers = new ArrayList<>();
        List<String> rules = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            for (T row : held) {
                if (columns.get(i).value(row) instanceof BigDecimal amount) {
                    decimals[i] = Math.max(decimals[i], fraction(exact(i, row, amount)));
                }
            }
            headers.add(harmless(columns.get(i).header()));
            widths[i] = width(headers.get(i));
            for (T row : held) {
                widths[i] = Math.max(widths[i], Math.min(WIDEST_PADDING, width(cell(i, row))));
            }
            rules.add("-".repeat(widths[i]));
        }
        print(headers);
        print(rules);
        held.forEach(row -> print(cells(row)));
        held.clear();
    }

    private List<String> cells(T row) {
        List<String> cells = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            cells.add(cell(i, row));
        }
        return cells;
    }

    private String cell(int column, T row) {
        Object value = columns.get(column).value(row);
        if (value instanceof BigDecimal amount) {
            BigDecimal exact = exact(column, row, amount);
            return exact.toPlainString() + " ".repeat(Math.max(0, decimals[column] - fraction(exact)));
        }
        if (value instanceof Instant time) {
            return time.truncatedTo(ChronoUnit.SECONDS).toString();
        }
        if (value instanceof Boolean flag) {
            return flag ? "yes" : "no";
        }
        return harmless(Column.plainText(value));
    }

    /** Every digit, and at least the currency's decimals. */
    private BigDecimal exact(int column, T row, BigDecimal amount) {
        int least = Money.decimals(columns.get(column).currency(row));
        return amount.setScale(Math.max(amount.stripTrailingZeros().scale(), least));
    }

    /** The characters from the decimal point on. */
    private static int fraction(BigDecimal amount) {
        return amount.scale() == 0 ? 0 : amount.scale() + 1;
    }

    private void print(List<String> cells) {
        var line = new StringBuilder();
        for (int i = 0; i < cells.size(); i++) {
            String padding = " ".repeat(Math.max(0, widths[i] - width(cells.get(i))));
            line.append(columns.get(i).type().isNumber() ? padding + cells.get(i) : cells.get(i) + padding);
            line.append("  ");
        }
        out.println(line.toString().stripTrailing());
    }

    /** How many character cells the text takes. */
    static int width(String text) {
        return text.codePointCount(0, text.length())
                + (int) DOUBLE_WIDTH.matcher(text).results().count()
                - (int) NO_WIDTH.matcher(text).results().count();
    }
}
