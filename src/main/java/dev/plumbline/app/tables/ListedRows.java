package dev.plumbline.app.tables;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Rows in memory. They come from a supplier so that sorting happens on the thread that reads them. */
record ListedRows<T>(Supplier<List<T>> rows) implements Rows<T> {

    @Override
    public Page<T> page(@Nullable Cursor after, int limit) {
        List<T> all = rows.get();
        int start = after == null ? 0 : Integer.parseInt(after.key().get(0));
        int end = start + Math.min(limit, all.size() - start);
        return new Page<>(all.subList(start, end), end < all.size() ? new Cursor(List.of(String.valueOf(end))) : null);
    }

    @Override
    public void forEach(Consumer<? super T> visitor) {
        rows.get().forEach(visitor);
    }

    @Override
    public Optional<Rows<T>> orderedBy(String column, Comparator<T> byValue, boolean descending) {
        return Optional.of(new ListedRows<>(() -> rows.get().stream()
                .sorted(descending ? byValue.reversed() : byValue)
                .toList()));
    }
}
