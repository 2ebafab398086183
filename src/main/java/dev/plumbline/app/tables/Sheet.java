package dev.plumbline.app.tables;

import dev.plumbline.internal.Cancellation;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Consumer;

/** A named table: its columns, and every row of its filter. */
public record Sheet<T>(String name, List<Column<T>> columns, RowStream<T> rows) implements WorkbookTab {

    public Sheet {
        columns = List.copyOf(columns);
    }

    public static <T> Sheet<T> of(String name, List<Column<T>> columns, List<T> rows) {
        return new Sheet<>(name, columns, Rows.of(rows));
    }

    public Sheet<T> withDaysIn(ZoneId zone) {
        return new Sheet<>(
                name, columns.stream().map(column -> column.withDaysIn(zone)).toList(), rows);
    }

    /** Visits all rows, and stops between two of them once the work is cancelled. */
    void forEach(Consumer<T> visitor) {
        rows.forEach(row -> {
            Cancellation.check();
            visitor.accept(row);
        });
    }
}
