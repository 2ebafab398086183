package dev.plumbline.importer;

import de.siegmar.fastcsv.reader.CloseableIterator;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.plumbline.db.Cancellation;
import dev.plumbline.db.Problem;
import dev.plumbline.importer.BadFile.Remedy;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** One pass over a CSV file's rows, leaving out those with nothing in them. */
final class CsvLines implements AutoCloseable {

    /** A row, with the line on which it starts. */
    record Line(long number, List<String> values) {

        /** A value without the spaces around it. Databases export a missing one as NULL, and that is empty here. */
        String value(int column) {
            String text = column < values.size() ? trimmed(values.get(column)) : "";
            return text.equals("NULL") || text.equals("null") || text.equals("\\N") ? "" : text;
        }
    }

    private static final int LONGEST_ROW = 1_000_000;
    private static final int MOST_COLUMNS = 16_384;
    private static final Pattern LINE_NUMBER = Pattern.compile("line (\\d+)");

    private final Path file;
    private final FileChannel channel;
    private final CloseableIterator<CsvRecord> records;
    private long lastLine;

    CsvLines(Path file, Charset encoding, char separator) {
        if (!Files.isRegularFile(file)) {
            throw Problem.badInput(
                    Files.exists(file)
                            ? file + " is not a plain file. An import reads its file more than once, so save it first."
                            : "There is no file " + file + ".");
        }
        this.file = file;
        try {
            channel = FileChannel.open(file);
        } catch (IOException failure) {
            throw unreadable(file, failure);
        }
        try {
            InputStream bytes = Channels.newInputStream(channel);
            boolean packed = file.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
            CsvRecordHandler limits = CsvRecordHandler.of(
                    row -> row.maxFields(MOST_COLUMNS).maxFieldSize(LONGEST_ROW).maxRecordSize(LONGEST_ROW));
            records = CsvReader.builder()
                    .fieldSeparator(separator)
                    .detectBomHeader(true)
                    .trimWhitespacesAroundQuotes(true)
                    .allowUnclosedQuote(false)
                    .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                    .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                    .maxBufferSize(2 * LONGEST_ROW)
                    .build(limits, packed ? new GZIPInputStream(bytes) : bytes, encoding)
                    .iterator();
        } catch (IOException | UncheckedIOException failure) {
            close();
            throw unreadable(file, failure);
        }
    }

    /** Null at the end of the file. */
    @Nullable
    Line next() {
        try {
            while (records.hasNext()) {
                Cancellation.check();
                CsvRecord row = records.next();
                lastLine = row.getStartingLineNumber();
                List<String> values = row.getFields();
                for (String value : values) {
                    if (!trimmed(value).isEmpty()) {
                        return new Line(lastLine, values);
                    }
                }
            }
            return null;
        } catch (CsvParseException failure) {
            throw malformed(String.valueOf(failure.getMessage()));
        } catch (UncheckedIOException failure) {
            throw unreadable(file, failure);
        }
    }

    /** From 0 to 1. */
    double fractionRead() {
        try {
            return (double) channel.position() / Math.max(1, channel.size());
        } catch (IOException failure) {
            throw unreadable(file, failure);
        }
    }

    private BadFile malformed(String said) {
        Matcher number = LINE_NUMBER.matcher(said);
        long line = number.find() ? Long.parseLong(number.group(1)) : lastLine + 1;
        if (said.startsWith("Unclosed")) {
            return BadFile.at(line, null, "a quotation mark opens a value, and none closes it.", Remedy.NONE);
        }
        if (said.contains("closing quote")) {
            return BadFile.at(line, null, "a value goes on after its closing quotation mark.", Remedy.LAYOUT);
        }
        return BadFile.at(
                line,
                null,
                "the row has more than 1,000,000 characters or 16,384 values. A closing quotation mark may be missing.",
                Remedy.NONE);
    }

    private static Problem unreadable(Path file, Exception failure) {
        Throwable cause = failure instanceof UncheckedIOException wrapped ? wrapped.getCause() : failure;
        String said =
                cause instanceof AccessDeniedException || cause == null ? "permission denied" : cause.getMessage();
        return new Problem(
                Problem.Kind.BAD_INPUT,
                "Could not read " + file + ": " + (said == null ? "it ends too early" : said) + ".",
                failure);
    }

    /** Unlike {@code strip}, this also removes the no-break spaces that come with pasted text. */
    static String trimmed(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isSpace(text.charAt(start))) {
            start++;
        }
        while (start < end && isSpace(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    private static boolean isSpace(char letter) {
        return Character.isWhitespace(letter)
                || Character.isSpaceChar(letter)
                || letter == '\u200B'
                || letter == '\uFEFF';
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException failure) {
            throw unreadable(file, failure);
        }
    }
}
