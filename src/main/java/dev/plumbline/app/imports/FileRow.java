package dev.plumbline.app.imports;

import java.util.BitSet;
import java.util.List;

/**
 * A row of a file, with the line on which it starts.
 *
 * @param values without the spaces around them
 * @param numbers the columns whose value the format itself calls a number
 */
record FileRow(long number, List<String> values, BitSet numbers) {

    /** Databases export a missing value as NULL, and that is empty here. */
    String value(int column) {
        String text = column < values.size() ? values.get(column) : "";
        return text.equals("NULL") || text.equals("null") || text.equals("\\N") ? "" : text;
    }

    /** The first value that is there; empty in a blank row. */
    String first() {
        for (String value : values) {
            if (!value.isEmpty()) {
                return value;
            }
        }
        return "";
    }

    /** Unlike {@code strip}, this also removes the no-break spaces that come with pasted text. */
    static String trimmed(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isSpace(text.charAt(start))) {
            start++;
        }
        while (start < end && isSpace(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    private static boolean isSpace(char letter) {
        return Character.isWhitespace(letter)
                || Character.isSpaceChar(letter)
                || letter == '\u200B'
                || letter == '\uFEFF';
    }
}
