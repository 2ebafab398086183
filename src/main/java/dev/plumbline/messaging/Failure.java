package dev.plumbline.messaging;

import java.io.PrintWriter;
import java.io.StringWriter;

/** An exception as text that the database can always store. It may quote a payload, so it goes into no log. */
record Failure(String error, String stackTrace) {

    private static final int ERROR_LENGTH = 2_000;
    private static final int STACK_LENGTH = 16_000;

    static Failure of(Throwable thrown) {
        String message = thrown.getMessage() == null ? "" : ": " + thrown.getMessage();
        var trace = new StringWriter();
        thrown.printStackTrace(new PrintWriter(trace));
        // Line by line first, so that a huge message leaves room for the frames under it.
        var lines = trace.toString().lines().map(line -> StorableText.cut(line, ERROR_LENGTH));
        return new Failure(
                StorableText.cut(thrown.getClass().getSimpleName() + message, ERROR_LENGTH),
                StorableText.cut(String.join("\n", lines.toList()), STACK_LENGTH));
    }
}
