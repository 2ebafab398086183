package dev.plumbline.app.tables;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Labelled lines that are no table, such as a verdict or a report's heading. */
public record Facts(String name, List<Fact> lines) implements WorkbookTab {

    /** One line. A number, a {@code LocalDate} or an {@code Instant} becomes a real cell of that kind. */
    public record Fact(String label, @Nullable Object value) {}

    public Facts {
        lines = List.copyOf(lines);
    }

    /** One line for each column of a single row. */
    public static <T> Facts of(String name, List<Column<T>> columns, T row) {
        return new Facts(
                name,
                columns.stream()
                        .map(column -> new Fact(column.header(), column.value(row)))
                        .toList());
    }
}
