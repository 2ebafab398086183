package dev.plumbline.ui.kit.table;

import dev.plumbline.app.tables.Rows;
import dev.plumbline.ui.kit.loading.Background;
import dev.plumbline.ui.kit.loading.Loader;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of a table that have been fetched so far. */
final class Pager<T> {

    static final int PAGE = 200;

    private final Loader<Rows.Page<T>> loader;
    private @Nullable Rows<T> rows;

    Pager(Background background) {
        loader = background.loader();
    }

    /** Its value holds every row fetched so far, and where the next page starts. */
    Loader<Rows.Page<T>> loader() {
        return loader;
    }

    Optional<Rows<T>> rows() {
        return Optional.ofNullable(rows);
    }

    void show(Rows<T> source) {
        rows = source;
        loader.load(() -> source.page(null, PAGE));
    }

    /** Fetches as many rows as before, so that the user's place is still among them. */
    void refresh(Rows<T> source) {
        rows = source;
        int wanted =
                Math.max(PAGE, loader.value().map(page -> page.rows().size()).orElse(0));
        loader.refresh(() -> source.page(null, wanted));
    }

    void more() {
        Rows<T> source = rows;
        Rows.Page<T> before = loader.value().orElse(null);
        boolean ready =
                !loader.loadingProperty().get() && loader.errorProperty().get() == null;
        if (source != null && before != null && before.next() != null && ready) {
            loader.refresh(() -> {
                Rows.Page<T> page = source.page(before.next(), PAGE);
                return new Rows.Page<>(
                        Stream.concat(before.rows().stream(), page.rows().stream())
                                .toList(),
                        page.next());
            });
        }
    }
}
