package dev.plumbline.app.imports;

import dev.plumbline.app.imports.BadFile.Advice;
import dev.plumbline.app.imports.BadFile.Remedy;

/**
 * A value that is not empty, and where it came from.
 *
 * @param line zero for a value that an option gave; the column is then the field's name
 * @param number the format says that it is a number, so it has a decimal point whatever the file's text has
 */
record FileValue(long line, String column, String text, boolean number) {

    private static final int LONGEST_QUOTE = 60;

    static FileValue given(Field field, String text) {
        return new FileValue(0, field.key(), text, false);
    }

    /** The cause continues a sentence that starts with the value. */
    BadFile refused(String cause, Advice advice) {
        String said = quoted(text) + " " + cause;
        return line == 0
                ? new BadFile(
                        "The value given for " + column + ": " + said,
                        advice.remedy() == Remedy.DATE_ORDER || advice.remedy() == Remedy.DECIMAL_MARK
                                ? advice.remedy()
                                : Remedy.NONE)
                : BadFile.at(line, column, said, advice);
    }

    BadFile refused(String cause, Remedy remedy) {
        return refused(cause, remedy.about(null, text));
    }

    BadFile refused(String cause) {
        return refused(cause, Remedy.NONE);
    }

    /** A file's text, short and safe enough to print in a message. */
    static String quoted(String text) {
        String shown = text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
        return '"' + shown.replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]", "?") + '"';
    }
}
