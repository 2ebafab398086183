package dev.plumbline.cli;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import dev.plumbline.app.tables.Column;
import dev.plumbline.app.tables.Csv;
import dev.plumbline.app.tables.Json;
import dev.plumbline.app.tables.Sheet;
import dev.plumbline.app.tables.TextTable;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Writes a command's result to standard output, in the format that was asked for. */
record Output(Format format, PrintWriter out, boolean onScreen) {

    Output(Format format, PrintWriter out) {
        this(format, out, false);
    }

    enum Format {
        TABLE,
        JSON,
        CSV
    }

    interface Document {
        void writeTo(JsonGenerator json) throws IOException;
    }

    /** A result that is one record: a sentence for people, an object in JSON, one row in CSV. */
    <T> void one(List<Column<T>> columns, T row, String sentence) {
        switch (format) {
            case TABLE -> line(sentence);
            case JSON -> object(json -> Json.writeFields(columns, row, json));
            case CSV -> csv(Sheet.of("Result", columns, List.of(row)));
        }
    }

    /** A result that is a list, which streams: a table, an array in JSON, or CSV. */
    void rows(Sheet<?> sheet) {
        switch (format) {
            case TABLE -> TextTable.write(sheet, out);
            case JSON -> json(json -> Json.writeArray(sheet, json));
            case CSV -> csv(sheet);
        }
    }

    /** A result with several parts. CSV has room for its main table only. */
    void parts(Sheet<?> main, Document fields, Runnable forPeople) {
        switch (format) {
            case CSV -> csv(main);
            case JSON -> object(fields);
            case TABLE -> forPeople.run();
        }
    }

    /** A JSON object with the given fields. */
    void object(Document fields) {
        json(json -> {
            json.writeStartObject();
            fields.writeTo(json);
            json.writeEndObject();
        });
    }

    void line(String text) {
        out.println(TextTable.harmless(text));
    }

    /** A titled table among several, for people. One with no rows is left out. Returns how many it has. */
    <T> long section(Sheet<T> sheet) {
        return TitledTable.write(sheet, out);
    }

    /** The same with only the columns of these keys, since a terminal is narrower than a file. */
    <T> long section(Sheet<T> sheet, String keys) {
        List<Column<T>> shown = Stream.of(keys.split(" "))
                .map(key -> sheet.columns().stream()
                        .filter(column -> column.key().equals(key))
                        .findAny()
                        .orElseThrow())
                .toList();
        return section(new Sheet<>(sheet.name(), shown, sheet.rows()));
    }

    static void field(JsonGenerator json, String name, Sheet<?> rows) throws IOException {
        json.writeFieldName(name);
        Json.writeArray(rows, json);
    }

    static void texts(JsonGenerator json, String name, List<String> texts) throws IOException {
        json.writeFieldName(name);
        json.writeArray(texts.toArray(String[]::new), 0, texts.size());
    }

    static String count(long number, String noun) {
        return String.format(Locale.ENGLISH, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }

    private void csv(Sheet<?> sheet) {
        if (onScreen) {
            Csv.show(sheet, out);
        } else {
            Csv.write(sheet, out);
        }
    }

    private void json(Document document) {
        var layout = new DefaultPrettyPrinter(Separators.createDefaultInstance()
                        .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                        .withArrayEmptySeparator(""))
                .withArrayIndenter(DefaultIndenter.SYSTEM_LINEFEED_INSTANCE);
        try {
            // Never closed: that would finish the brackets of a failed result and make it look whole.
            JsonGenerator json = new JsonFactory()
                    .createGenerator(out)
                    .setPrettyPrinter(layout)
                    .setCharacterEscapes(new ControlEscapes());
            document.writeTo(json);
            json.flush();
            out.println();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
