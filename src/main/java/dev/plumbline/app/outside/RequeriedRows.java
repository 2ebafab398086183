package dev.plumbline.app.outside;

import dev.plumbline.app.tables.Rows;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Rows whose query depends on what the database holds, and so is made anew for each read.
 *
 * @param alike rows that offer the same orders, which is asked on a thread that may not reach the database
 */
record RequeriedRows<T>(Rows<T> alike, Supplier<Rows<T>> current) implements Rows<T> {
    @Override
    public Page<T> page(@Nullable Cursor after, int limit) {
        return current.get().page(after, limit);
    }

    @Override
    public void forEach(Consumer<? super T> visitor) {
        current.get().forEach(visitor);
    }

    @Override
    public Optional<Rows<T>> orderedBy(String column, Comparator<T> byValue, boolean descending) {
        return alike.orderedBy(column, byValue, descending)
                .map(ordered -> new RequeriedRows<>(
                        ordered,
                        () -> current.get()
                                .orderedBy(column, byValue, descending)
                                .orElseThrow()));
    }
}
