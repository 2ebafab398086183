package dev.plumbline.messaging;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/** An exception as text that the database can always store. It may quote a payload, so it goes into no log. */
record Failure(String error, String stackTrace) {

    private static final int ERROR_LENGTH = 2_000;
    private static final int STACK_LENGTH = 16_000;

    /** The first line tells faults apart, so it also names the root cause, unless the message quotes that already. */
    private static String describe(Throwable thrown) {
        // A chain of causes can be a circle.
        Throwable root = Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
                .limit(20)
                .reduce(thrown, (outer, inner) -> inner);
        String whole = typeAndMessage(thrown);
        String cause = typeAndMessage(root).lines().findFirst().orElse("");
        return whole.contains(cause)
                ? whole
                : whole.replaceFirst(
                        "(?m)$", Matcher.quoteReplacement((thrown.getMessage() == null ? ": " : "; ") + cause));
    }

    private static String typeAndMessage(Throwable thrown) {
        return thrown.getClass().getSimpleName() + (thrown.getMessage() == null ? "" : ": " + thrown.getMessage());
    }

    static Failure of(Throwable thrown) {

        var trace = new StringWriter();
        thrown.printStackTrace(new PrintWriter(trace));
        // Line by line first, so that a huge message leaves room for the frames under it.
        var lines = trace.toString().lines().map(line -> StorableText.cut(line, ERROR_LENGTH));
        return new Failure(
                StorableText.cut(describe(thrown), ERROR_LENGTH),
                StorableText.cut(String.join("\n", lines.toList()), STACK_LENGTH));
    }
}
