package dev.plumbline.app.outside;

import java.util.List;

/** Puts errors that differ only in their values into one cause. It is done here, since nothing may be installed in a source. */
final class ErrorCause {

    private static final String JOINERS = "-+.:/@_";
    private static final List<String> BEFORE_A_STATUS = List.of("http", "status", "code", "returned", "responded with");
    private static final List<String> BEFORE_A_NAME =
            List.of("relation", "table", "column", "constraint", "index", "field", "property");

    private ErrorCause() {}

    /** The line with # for each number, id, address and quoted value. A status code or a constraint's name stays. */
    static String of(String line) {
        var cause = new StringBuilder(line.length());
        int at = 0;
        while (at < line.length()) {
            char first = line.charAt(at);
            boolean quote = first == '"'
                    || first == '`'
                    || (first == '\'' && (at == 0 || !Character.isLetter(line.charAt(at - 1))));
            int closing = quote ? line.indexOf(first, at + 1) : -1;
            int end = closing > 0 ? closing + 1 : endOfWord(line, at);
            if (closing > 0 ? follows(line, at, BEFORE_A_NAME) : !isValue(line, at, end)) {
                cause.append(line, at, end);
            } else {
                cause.append('#');
            }
            at = end;
        }
        return line.isBlank() ? "No error is recorded" : cause.toString().strip();
    }

    private static int endOfWord(String line, int start) {
        int end = start + 1;
        while (isWordAt(line, start)
                && (isWordAt(line, end) || (isWordAt(line, end + 1) && JOINERS.indexOf(line.charAt(end)) >= 0))) {
            end++;
        }
        return end;
    }

    private static boolean isWordAt(String line, int at) {
        return at < line.length() && Character.isLetterOrDigit(line.charAt(at));
    }

    private static boolean isValue(String line, int start, int end) {
        int digits = 0;
        boolean address = false;
        for (int at = start; at < end; at++) {
            digits += Character.isDigit(line.charAt(at)) ? 1 : 0;
            address |= line.charAt(at) == '@';
        }
        boolean status = digits == 3 && end - start == 3 && follows(line, start, BEFORE_A_STATUS);
        return (digits > 0 && !status) || (address && end - start > 1);
    }

    private static boolean follows(String line, int at, List<String> words) {
        int end = at;
        while (end > 0 && " :=(".indexOf(line.charAt(end - 1)) >= 0) {
            end--;
        }
        int before = end;
        return words.stream()
                .anyMatch(word -> line.regionMatches(true, before - word.length(), word, 0, word.length()));
    }
}
