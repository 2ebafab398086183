package dev.plumbline.app.tables;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Every row of one filter in one order. A screen pages through them; an export streams the very same rows. */
public interface Rows<T> extends RowStream<T> {

    /** Where a page ended. It means something only to the {@code Rows} that gave it. */
    record Cursor(List<String> key) {}

    /**
     * Some consecutive rows.
     *
     * @param next null after the last page
     */
    record Page<T>(List<T> rows, @Nullable Cursor next) {}

    Page<T> page(@Nullable Cursor after, int limit);

    default List<T> first(int limit) {
        return page(null, limit).rows();
    }

    /**
     * The same rows in the order of one column, if they can be put in it.
     *
     * @param column the column's key, by which a query knows it
     * @param byValue the same order, ascending, for rows in memory
     */
    default Optional<Rows<T>> orderedBy(String column, Comparator<T> byValue, boolean descending) {
        return Optional.empty();
    }

    /** Rows that are already in memory. */
    static <T> Rows<T> of(List<T> all) {
        return new ListedRows<>(() -> all);
    }
}
