package dev.plumbline.app.imports;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.plumbline.app.imports.BadFile.Remedy;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a CSV file. */
final class CsvRows implements FileRows {

    private static final BitSet ALL_TEXT = new BitSet();

    private final TextFile file;
    private final RowBuilder row = new RowBuilder();
    private final Iterator<FileRow> rows;

    CsvRows(Path path, Charset encoding, char separator) {
        file = new TextFile(path, encoding);
        rows = CsvReader.builder()
                .fieldSeparator(separator)
                .trimWhitespacesAroundQuotes(true)
                .allowUnclosedQuote(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .maxBufferSize(2 * LONGEST_ROW)
                .build(row, file.reader())
                .iterator();
    }

    @Override
    public @Nullable FileRow read() {
        try {
            return rows.hasNext() ? rows.next() : null;
        } catch (CsvParseException malformed) {
            throw BadFile.at(
                    row.line,
                    null,
                    "a quotation mark is misplaced or never closed, or the row has more than 1,000,000 characters or"
                            + " 16,384 values.",
                    Remedy.LAYOUT);
        } catch (UncheckedIOException failure) {
            throw file.failed(requireNonNull(failure.getCause()), row.line);
        }
    }

    @Override
    public double fractionRead() {
        return file.fractionRead();
    }

    @Override
    public void close() {
        file.close();
    }

    /** Tracks the line of an unfinished row, which the parser gives only in its message text. */
    private static final class RowBuilder extends AbstractBaseCsvCallbackHandler<FileRow> {
        private List<String> values = new ArrayList<>();
        private long line = 1;
        private int length;

        @Override
        protected void handleBegin(long startingLine) {
            values = new ArrayList<>(values.size());
            line = startingLine;
            length = 0;
        }

        @Override
        protected void handleField(int index, char[] buffer, int offset, int size, boolean quoted) {
            length += size;
            if (length > LONGEST_ROW || index >= MOST_COLUMNS) {
                throw new CsvParseException("Past the limits of a row");
            }
            values.add(FileRow.trimmed(new String(buffer, offset, size)));
        }

        @Override
        protected FileRow buildRecord() {
            return new FileRow(line, values, ALL_TEXT);
        }
    }
}
