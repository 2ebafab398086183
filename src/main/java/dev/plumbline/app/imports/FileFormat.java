package dev.plumbline.app.imports;

import static java.util.Map.entry;

import dev.plumbline.app.imports.BadFile.Remedy;
import dev.plumbline.db.Problem;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;

/** What a file is, by its first bytes and whatever its name. */
enum FileFormat {
    CSV,
    XLSX,
    JSON_LINES;

    private static final Map<String, String> OTHERS = Map.ofEntries(
            entry("PAR1", "a Parquet file"),
            entry("ORC[\\x01-\\x1f]", "an ORC file"),
            entry("Obj\\x01", "an Avro file"),
            entry("ARROW1", "an Arrow file"),
            entry("SQLite format 3", "an SQLite database"),
            entry("%PDF-", "a PDF document"),
            entry("\\x89PNG|\\xff\\xd8\\xff", "a picture"),
            entry("\\xd0\\xcf\\x11\\xe0", "an old Excel workbook (.xls), or a workbook with a password"),
            entry("PK\\x03\\x04.*opendocument", "an OpenDocument file (.ods)"),
            entry("\\x28\\xb5\\x2f\\xfd|BZh\\d1AY|\\xfd7zXZ|7z\\xbc\\xaf|Rar!\\x1a", "an archive other than gzip"),
            entry("(?i)\\s*<(\\?xml|!doctype|html|table)", "an XML or HTML document"));

    private static final Pattern JSON = Pattern.compile("\\s*(\\[\\s*)?\\{\\s*[\"}]|\\s*\\[\\s*]\\s*$");

    static FileFormat of(Path file) {
        if (!Files.isRegularFile(file)) {
            throw Problem.badInput(
                    Files.exists(file)
                            ? file + " is not a plain file. An import reads its file more than once, so save it first."
                            : "There is no file " + file + ".");
        }
        String start;
        try (var text = new TextFile(file, StandardCharsets.UTF_8)) {
            start = text.start();
        }
        OTHERS.forEach((signature, name) -> {
            if (Pattern.compile(signature, Pattern.DOTALL).matcher(start).lookingAt()) {
                throw other(name);
            }
        });
        return start.startsWith("PK\3\4") ? XLSX : JSON.matcher(start).lookingAt() ? JSON_LINES : CSV;
    }

    static BadFile other(String name) {
        return new BadFile(
                "This is " + name + ". Plumbline reads CSV, XLSX and JSON Lines, so save its table as one of those.",
                Remedy.NONE);
    }
}
