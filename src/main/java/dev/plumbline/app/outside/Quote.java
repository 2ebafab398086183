package dev.plumbline.app.outside;

import static java.util.stream.Collectors.joining;

import java.util.Locale;
import java.util.regex.Pattern;

/** Names and values that have to stand in a statement's text, where no value can be bound. */
public final class Quote {
    private static final Pattern PLAIN = Pattern.compile("[\\p{L}\\p{N} _.,:@/+=-]*");

    private Quote() {}

    public static String name(String name) {
        // Jdbi's parser misreads a doubled quote, so a quote goes as a Unicode escape.
        return name.contains("\"")
                ? "U&\"" + name.replace("\\", "\\\\").replace("\"", "\\0022") + '"'
                : '"' + name + '"';
    }

    /** A constant that takes the type of what it meets. No quote, backslash or control character is left in it. */
    static String value(String text) {
        if (PLAIN.matcher(text).matches()) {
            return "'" + text + "'";
        }
        return text.codePoints()
                .mapToObj(point -> PLAIN.matcher(Character.toString(point)).matches()
                        ? Character.toString(point)
                        : String.format(Locale.ROOT, point > 0xFFFF ? "\\U%08X" : "\\u%04X", point))
                .collect(joining("", "E'", "'"));
    }
}
