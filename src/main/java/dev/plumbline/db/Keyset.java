package dev.plumbline.db;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a query, paged by key, so that a deep page costs what the first one does.
 *
 * @param order result columns that are never NULL and together are unique
 */
public record Keyset<T>(Database database, Sql query, List<Key> order, boolean descending, Function<Row, T> mapping)
        implements Rows<T> {

    /** A result column and its SQL type. */
    public record Key(String column, String type) {}

    @Override
    public Page<T> page(@Nullable Cursor after, int limit) {
        Sql page = query.within("SELECT * FROM (", ") listed");
        if (after != null) {
            String columns = order.stream().map(Key::column).collect(joining(", "));
            String bounds = IntStream.range(0, order.size())
                    .mapToObj(i -> "CAST(:after" + i + " AS " + order.get(i).type() + ")")
                    .collect(joining(", "));
            page = page.then("WHERE (" + columns + ") " + (descending ? "<" : ">") + " (" + bounds + ")");
            for (int i = 0; i < order.size(); i++) {
                page = page.with("after" + i, after.key().get(i));
            }
        }
        Sql limited = page.then(orderBy()).then("LIMIT :limit").with("limit", limit + 1L);
        var cursors = new ArrayList<Cursor>();
        List<T> rows = database.read(handle -> limited.list(handle, row -> {
            cursors.add(
                    new Cursor(order.stream().map(key -> row.text(key.column())).toList()));
            return mapping.apply(row);
        }));
        return rows.size() > limit
                ? new Page<>(rows.subList(0, limit), cursors.get(limit - 1))
                : new Page<>(rows, null);
    }

    @Override
    public void forEach(Consumer<? super T> visitor) {
        Sql all = query.within("SELECT * FROM (", ") listed").then(orderBy());
        database.read(handle -> all.stream(handle, row -> visitor.accept(mapping.apply(row))));
    }

    private String orderBy() {
        return order.stream()
                .map(key -> key.column() + (descending ? " DESC" : ""))
                .collect(joining(", ", "ORDER BY ", ""));
    }
}
