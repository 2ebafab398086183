package dev.plumbline.importer;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * How a file is written. What is null is taken from the evidence in the file.
 *
 * @param encoding applies unless the file starts with a byte order mark
 * @param headerLine counted from 1
 */
public record Notation(
        Charset encoding,
        @Nullable Character separator,
        @Nullable Integer headerLine,
        @Nullable DecimalMark decimalMark,
        @Nullable DateOrder dateOrder) {

    public enum DecimalMark {
        POINT,
        COMMA
    }

    public enum DateOrder {
        DMY,
        MDY,
        YMD
    }

    public static final Notation FROM_FILE = new Notation(StandardCharsets.UTF_8, null, null, null, null);
}
