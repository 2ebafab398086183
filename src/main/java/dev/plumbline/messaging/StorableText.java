package dev.plumbline.messaging;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** PostgreSQL refuses text with a NUL, and its driver turns half a surrogate pair into a question mark. */
final class StorableText {

    private static final int KEY_PREFIX_LENGTH = 200;

    private StorableText() {}

    static boolean isStorable(@Nullable String text) {
        return text == null || (text.indexOf('\0') < 0 && text.codePoints().noneMatch(StorableText::isHalfAPair));
    }

    /** With � in place of what cannot be stored. */
    static String of(String text) {
        var stored = new StringBuilder(text.length());
        text.codePoints().forEach(point -> stored.appendCodePoint(point == 0 || isHalfAPair(point) ? '�' : point));
        return stored.toString();
    }

    static String cut(String text, int length) {
        return of(text.length() > length ? text.substring(0, length) + "…" : text);
    }

    /** A key that had to be changed gets a digest of the original, so that it is not taken for another message's. */
    static String of(MessageKey key) {
        String text = key.value();
        return isStorable(text)
                ? text
                : cut(text, KEY_PREFIX_LENGTH) + "#"
                        + UUID.nameUUIDFromBytes(
                                Arrays.toString(text.chars().toArray()).getBytes(UTF_8));
    }

    private static boolean isHalfAPair(int codePoint) {
        return codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE;
    }
}
