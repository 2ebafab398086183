package dev.plumbline.messaging;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;

/**
 * An exception as text that the database can always store.
 *
 * @param cause the error's first line without what varies from message to message; dead letters are grouped by it
 */
public record Failure(String cause, String error, String stackTrace) {

    private static final int CAUSE_LENGTH = 300;
    private static final int ERROR_LENGTH = 2_000;
    private static final int STACK_LENGTH = 16_000;

    /** An email address, or a word with a digit in it: a number, an id, a UUID, a time. */
    private static final Pattern VARYING = Pattern.compile(
            "[\\w.+-]+@[\\w.-]*\\w|[\\w:./-]*\\d(?:[\\w:.,/-]*\\w)?|\\b[a-z]{2,5}_[A-Za-z]{10,}\\b|\\b[a-f]{8,}(?:-[a-f]+)*\\b");

    public static Failure of(Throwable thrown) {
        String message = thrown.getMessage() == null ? "" : ": " + thrown.getMessage();
        String error = storable(thrown.getClass().getSimpleName() + message, ERROR_LENGTH);
        String firstLine = storable(error.lines().findFirst().orElse(""), CAUSE_LENGTH);
        String cause = VARYING.matcher(firstLine.replace("PSQLException: ERROR: ", "Database: "))
                .replaceAll("#");

        var trace = new StringWriter();
        thrown.printStackTrace(new PrintWriter(trace));
        // Line by line first, so that a huge message leaves room for the frames under it.
        var lines = trace.toString().lines().map(line -> storable(line, ERROR_LENGTH));
        return new Failure(cause, error, storable(String.join("\n", lines.toList()), STACK_LENGTH));
    }

    private static String storable(String text, int length) {
        String cut = text.length() > length ? text.substring(0, length) + "…" : text;
        // The round trip replaces half a surrogate pair. PostgreSQL takes neither that nor a NUL.
        return new String(cut.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8).replace('\0', '�');
    }
}
