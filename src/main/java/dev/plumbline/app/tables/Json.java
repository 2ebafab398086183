package dev.plumbline.app.tables;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** Writes rows as JSON objects, anywhere in a document. Amounts are strings, since most readers round numbers. */
public final class Json {

    private Json() {}

    public static <T> void writeArray(Sheet<T> sheet, JsonGenerator json) throws IOException {
        json.writeStartArray();
        sheet.forEach(row -> {
            try {
                json.writeStartObject();
                writeFields(sheet.columns(), row, json);
                json.writeEndObject();
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        });
        json.writeEndArray();
    }

    /** Adds one row's fields to the object that is open. */
    public static <T> void writeFields(List<Column<T>> columns, T row, JsonGenerator json) throws IOException {
        for (Column<T> column : columns) {
            Object value = column.value(row);
            if (value == null) {
                json.writeNullField(column.key());
            } else if (value instanceof Long count) {
                json.writeNumberField(column.key(), count);
            } else if (value instanceof Boolean flag) {
                json.writeBooleanField(column.key(), flag);
            } else {
                json.writeStringField(column.key(), Column.plainText(value));
            }
        }
    }
}
