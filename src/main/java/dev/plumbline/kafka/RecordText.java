package dev.plumbline.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CoderResult;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * Bytes as text that the database can store. A NUL, or a byte that is not UTF-8, is written as {@code \xE9}. That keeps
 * it, and is not JSON, so a record cannot be billed to a garbled account.
 *
 * @param defect why the text is not just what was sent, or null
 */
record RecordText(String text, @Nullable String defect) {

    static RecordText of(byte[] bytes) {
        String text = new String(bytes, UTF_8);
        return text.indexOf('\uFFFD') < 0 && text.indexOf('\0') < 0 ? new RecordText(text, null) : escaped(bytes);
    }

    private static RecordText escaped(byte[] bytes) {
        var in = ByteBuffer.wrap(bytes);
        var out = CharBuffer.allocate(bytes.length * 4);
        var decoder = UTF_8.newDecoder();
        String defect = null;
        for (CoderResult result = decoder.decode(in, out, true);
                result.isError();
                result = decoder.decode(in, out, true)) {
            out.put("\\x" + HexFormat.of().withUpperCase().toHexDigits(in.get()));
            defect = "The record is not UTF-8 text";
        }
        String text = out.flip().toString();
        return new RecordText(
                text.replace("\0", "\\x00"),
                defect == null && text.indexOf('\0') >= 0 ? "The record holds a NUL byte" : defect);
    }
}
