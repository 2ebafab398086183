package dev.plumbline.app.text;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Lays out a message's payload for reading. */
public final class Payloads {

    private static final ObjectReader JSON = new ObjectMapper().reader(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    private static final int LONGEST = 100_000;

    private Payloads() {}

    /**
     * A JSON object or array with a line for each value; anything else as it is. Only the space between values changes.
     * A JSON writer would also respell numbers and escapes, and an edit would then change more than was typed.
     */
    public static String formatted(String payload) {
        if (!isJson(payload)) {
            return payload;
        }
        var text = new StringBuilder();
        int depth = 0;
        boolean quoted = false;
        char last = ' ';
        for (int i = 0; i < payload.length(); i++) {
            char next = payload.charAt(i);
            if (quoted) {
                text.append(next);
                if (next == '\\') {
                    text.append(payload.charAt(++i));
                }
                quoted = next != '"';
            } else if (next > ' ') {
                boolean opened = last == '{' || last == '[';
                boolean closes = next == '}' || next == ']';
                depth += (opened ? 1 : 0) - (closes ? 1 : 0);
                if (opened != closes || last == ',') {
                    text.append('\n').append("  ".repeat(Math.min(depth, 20)));
                }
                text.append(next).append(next == ':' ? " " : "");
                quoted = next == '"';
                last = next;
            }
        }
        return text.toString();
    }

    /**
     * Which lines of the formatted payload differ from the other one's. If the two differ in length, those are all from
     * the first difference to the last.
     */
    public static IntPredicate changedLines(String payload, String other) {
        List<String> mine = bareLines(payload);
        List<String> theirs = bareLines(other);
        if (mine.size() == theirs.size()) {
            return line -> !mine.get(line).equals(theirs.get(line));
        }
        int shorter = Math.min(mine.size(), theirs.size());
        long before = IntStream.range(0, shorter)
                .takeWhile(i -> mine.get(i).equals(theirs.get(i)))
                .count();
        long after = IntStream.rangeClosed(1, shorter - (int) before)
                .takeWhile(i -> mine.get(mine.size() - i).equals(theirs.get(theirs.size() - i)))
                .count();
        return line -> line >= before && line < mine.size() - after;
    }

    /** A line of JSON does not change by gaining a neighbour. */
    private static List<String> bareLines(String payload) {
        boolean json = isJson(payload);
        return formatted(payload)
                .lines()
                .map(line -> json ? line.replaceFirst(",$", "") : line)
                .toList();
    }

    private static boolean isJson(String payload) {
        try {
            return payload.length() <= LONGEST && JSON.readTree(payload).isContainerNode();
        } catch (JsonProcessingException other) {
            return false;
        }
    }
}
