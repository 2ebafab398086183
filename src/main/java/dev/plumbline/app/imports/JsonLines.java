package dev.plumbline.app.imports;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.plumbline.app.imports.BadFile.Remedy;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The objects of a JSON Lines file, or of one array. A nested value is the column {@code outer.inner}. */
final class JsonLines implements FileRows {

    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(LONGEST_ROW)
                    .maxNestingDepth(32)
                    .build())
            .build();

    private final TextFile file;
    private final JsonParser parser;
    private final Map<String, Integer> columns = new LinkedHashMap<>();
    private long line = 1;
    private long length;

    JsonLines(Path path, Charset encoding) {
        file = new TextFile(path, encoding);
        try {
            parser = JSON.createParser(file.reader());
        } catch (IOException failure) {
            file.close();
            throw file.failed(failure, line);
        }
    }

    /** Reads to the end, since any object may bring a new key. Columns are in the order in which they first appear. */
    List<String> allColumns() {
        FileRow last;
        do {
            last = next();
        } while (last != null);
        return List.copyOf(columns.keySet());
    }

    @Override
    public @Nullable FileRow read() {
        try {
            JsonToken token = parser.nextToken();
            while (token == JsonToken.END_ARRAY
                    || (token == JsonToken.START_ARRAY
                            && parser.getParsingContext().getParent().inRoot())) {
                token = parser.nextToken();
            }
            if (token == null) {
                return null;
            }
            line = parser.currentTokenLocation().getLineNr();
            length = 0;
            if (token != JsonToken.START_OBJECT) {
                throw BadFile.at(line, null, "a JSON object was expected here.", Remedy.NONE);
            }
            var row = new FileRow(line, new ArrayList<>(Collections.nCopies(columns.size(), "")), new BitSet());
            readInto(row, "");
            return row;
        } catch (StreamConstraintsException tooMuch) {
            throw tooLarge();
        } catch (JsonProcessingException malformed) {
            throw BadFile.at(
                    parser.getParsingContext().inRoot()
                            ? parser.currentLocation().getLineNr()
                            : line,
                    null,
                    "this is not valid JSON, or an object has the same key twice.",
                    Remedy.NONE);
        } catch (IOException failure) {
            throw file.failed(failure, line);
        }
    }

    private void readInto(FileRow row, String prefix) throws IOException {
        for (JsonToken token = parser.nextValue(); !token.isStructEnd(); token = parser.nextValue()) {
            JsonStreamContext place =
                    token.isStructStart() ? parser.getParsingContext().getParent() : parser.getParsingContext();
            String name = prefix + (place.inArray() ? String.valueOf(place.getCurrentIndex()) : place.getCurrentName());
            if (token.isStructStart()) {
                readInto(row, name + ".");
                continue;
            }
            int column = columns.computeIfAbsent(name, absent -> columns.size());
            length += parser.getTextLength();
            if (column >= MOST_COLUMNS || length > LONGEST_ROW) {
                throw tooLarge();
            }
            if (column == row.values().size()) {
                row.values().add("");
            }
            row.values().set(column, token == JsonToken.VALUE_NULL ? "" : FileRow.trimmed(parser.getText()));
            row.numbers().set(column, token.isNumeric());
        }
    }

    private BadFile tooLarge() {
        return BadFile.at(
                line,
                null,
                "the object has more than 1,000,000 characters or 32 levels, or the file has more than 16,384 keys.",
                Remedy.NONE);
    }

    @Override
    public double fractionRead() {
        return file.fractionRead();
    }

    @Override
    public void close() {
        file.close();
    }
}
