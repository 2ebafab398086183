package dev.plumbline.importer;

import dev.plumbline.importer.BadFile.Remedy;

/**
 * A value that is not empty, and where it came from.
 *
 * @param line zero for a value that was given for the whole file; the column is then the field's name
 */
record Cell(long line, String column, String text) {

    private static final int LONGEST_QUOTE = 60;

    /** The cause continues a sentence that starts with the value. */
    BadFile refused(String cause, Remedy remedy) {
        String said = quoted(text) + " " + cause;
        return line == 0
                ? new BadFile("The value given for " + column + ": " + said, remedy)
                : BadFile.at(line, column, said, remedy);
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
