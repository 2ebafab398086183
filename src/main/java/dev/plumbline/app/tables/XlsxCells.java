package dev.plumbline.app.tables;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/** Turns values into a workbook's cells. No cell is ever a formula. */
final class XlsxCells {

    static final int LONGEST_TEXT = 32_767;
    static final String AMOUNT = "#,##0.00" + "#".repeat(28);
    static final String COUNT = "#,##0";
    static final String DAY = "yyyy-mm-dd";
    static final String TIME = "yyyy-mm-dd hh:mm:ss";

    /** Excel's number for 1970-01-01. Counting from it keeps the JVM's time zone out of the file. */
    private static final long EPOCH = 25_569;

    private static final double MILLIS_PER_DAY = 86_400_000;
    private static final Pattern ILLEGAL_IN_XML =
            Pattern.compile("[^\\t\\n\\r\\x20-\\uD7FF\\uE000-\\uFFFD\\x{10000}-\\x{10FFFF}]");

    /** Spreadsheets would read {@code _x0041_} as the letter A. */
    private static final Pattern ESCAPE = Pattern.compile("_(?=x\\p{XDigit}{4}_)");

    private XlsxCells() {}

    static void put(Worksheet tab, int row, int column, @Nullable Object value) {
        if (value instanceof Number number) {
            tab.value(row, column, number);
        } else if (value instanceof LocalDate day) {
            tab.value(row, column, EPOCH + day.toEpochDay());
        } else if (value instanceof Instant time) {
            tab.value(row, column, EPOCH + time.toEpochMilli() / MILLIS_PER_DAY);
        } else if (value instanceof Boolean flag) {
            // LibreOffice would turn a Boolean cell into the formula =TRUE().
            tab.inlineString(row, column, flag ? "yes" : "no");
        } else if (value != null) {
            // Shared strings would all stay in memory until the workbook ends.
            tab.inlineString(row, column, text(value.toString()));
        }
    }

    static @Nullable String format(Column.Type type) {
        return switch (type) {
            case AMOUNT -> AMOUNT;
            case COUNT -> COUNT;
            case DAY -> DAY;
            case TIME -> TIME;
            case FLAG, TEXT -> null;
        };
    }

    static Column.Type typeOf(@Nullable Object value) {
        if (value instanceof Number) {
            return value instanceof Long || value instanceof Integer ? Column.Type.COUNT : Column.Type.AMOUNT;
        }
        if (value instanceof LocalDate) {
            return Column.Type.DAY;
        }
        return value instanceof Instant ? Column.Type.TIME : Column.Type.TEXT;
    }

    /** Roughly how many characters a spreadsheet shows for the value. */
    static int width(@Nullable Object value) {
        int plain = TextTable.width(Column.plainText(value));
        if (value instanceof Instant) {
            return TIME.length();
        }
        return value instanceof Number ? plain + plain / 3 + (value instanceof BigDecimal ? 3 : 0) : plain;
    }

    static String legal(String text) {
        return ILLEGAL_IN_XML.matcher(text).replaceAll("\uFFFD");
    }

    private static String text(String text) {
        String fitting = text.length() <= LONGEST_TEXT ? text : text.substring(0, LONGEST_TEXT - 1) + "…";
        return ESCAPE.matcher(legal(fitting)).replaceAll("_x005F_");
    }
}
