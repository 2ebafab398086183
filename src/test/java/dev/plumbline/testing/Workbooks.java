package dev.plumbline.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collections;
import java.util.zip.ZipFile;

/** Looks into an exported workbook. */
public final class Workbooks {

    private Workbooks() {}

    /** All the XML in it, which holds every name, text and number. */
    public static String text(Path workbook) {
        try (var zip = new ZipFile(workbook.toFile())) {
            var all = new StringBuilder();
            for (var part : Collections.list(zip.entries())) {
                all.append(new String(zip.getInputStream(part).readAllBytes(), StandardCharsets.UTF_8));
            }
            return all.toString();
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }
}
