package dev.plumbline.db;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Every row of one filter in one order. A screen pages through them; an export streams the very same rows. */
public interface Rows<T> {

    /** Where a page ended. It means something only to the {@code Rows} that gave it. */
    record Cursor(List<String> key) {}

    /**
     * Some consecutive rows.
     *
     * @param next null after the last page
     */
    record Page<T>(List<T> rows, @Nullable Cursor next) {}

    Page<T> page(@Nullable Cursor after, int limit);

    /** Visits all rows, from one snapshot and in bounded memory. */
    void forEach(Consumer<? super T> visitor);

    default List<T> first(int limit) {
        return page(null, limit).rows();
    }

    /** Rows that are already in memory. */
    static <T> Rows<T> of(List<T> all) {
        return new Rows<>() {
            @Override
            public Page<T> page(@Nullable Cursor after, int limit) {
                int start = after == null ? 0 : Integer.parseInt(after.key().get(0));
                int end = start + Math.min(limit, all.size() - start);
                return new Page<>(
                        all.subList(start, end), end < all.size() ? new Cursor(List.of(String.valueOf(end))) : null);
            }

            @Override
            public void forEach(Consumer<? super T> visitor) {
                all.forEach(visitor);
            }
        };
    }
}
