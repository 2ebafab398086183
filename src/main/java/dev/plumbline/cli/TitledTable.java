package dev.plumbline.cli;

import dev.plumbline.app.tables.RowStream;
import dev.plumbline.app.tables.Sheet;
import dev.plumbline.app.tables.TextTable;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.function.Consumer;

/** Prints a table under its name, or nothing if it has no rows. Rows that stream tell that only by coming. */
final class TitledTable<T> extends Writer implements RowStream<T> {

    private final Sheet<T> sheet;
    private final PrintWriter out;
    private long rows;

    private TitledTable(Sheet<T> sheet, PrintWriter out) {
        this.sheet = sheet;
        this.out = out;
    }

    static <T> long write(Sheet<T> sheet, PrintWriter out) {
        var table = new TitledTable<>(sheet, out);
        TextTable.write(new Sheet<>(sheet.name(), sheet.columns(), table), new PrintWriter(table));
        if (table.rows > 0) {
            out.println();
        }
        return table.rows;
    }

    @Override
    public void forEach(Consumer<? super T> visitor) {
        sheet.rows().forEach(row -> {
            if (rows++ == 0) {
                out.println(TextTable.harmless(sheet.name()));
            }
            visitor.accept(row);
        });
    }

    @Override
    public void write(char[] text, int start, int length) {
        if (rows > 0) {
            out.write(text, start, length);
        }
    }

    @Override
    public void flush() {
        out.flush();
    }

    @Override
    public void close() {
        flush();
    }
}
