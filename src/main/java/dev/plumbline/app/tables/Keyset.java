package dev.plumbline.app.tables;

import static java.util.stream.Collectors.joining;

import dev.plumbline.db.Database;
import dev.plumbline.internal.Cancellation;
import dev.plumbline.internal.Row;
import dev.plumbline.internal.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;
import org.jdbi.v3.core.statement.StatementContext;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a query, paged by key, so that a deep page costs what the first one does.
 *
 * @param order result columns that are never NULL and together are unique
 * @param sorts the other orders on offer, by the key of a screen's column
 * @param parts conditions of which each row meets exactly one. A page is merged from a page of each
 * @param unindexed whether a page first finds its last value of the first key, which spares working out the other rows
 */
public record Keyset<T>(
        Database database,
        Sql query,
        List<Key> order,
        boolean descending,
        RowMapper<T> mapping,
        Map<String, Sort> sorts,
        List<String> parts,
        boolean unindexed)
        implements Rows<T> {

    /** A result column and its SQL type. */
    public record Key(String column, String type) {}

    /** An order, and the query whose result it is an expression over. */
    public record Sort(Key key, Sql query, List<String> parts) {}

    private static final List<String> WHOLE = List.of("true");

    private record Keyed<T>(T row, Cursor key) {}

    /** For a record whose components are named like the query's columns. */
    public Keyset(Database database, Sql query, List<Key> order, boolean descending, Class<T> type) {
        this(database, query, order, descending, ConstructorMapper.of(type), Map.of(), WHOLE, false);
    }

    public Keyset(Database database, Sql query, List<Key> order, boolean descending, Function<Row, T> mapping) {
        this(database, query, order, descending, Row.mapper(mapping), Map.of(), WHOLE, false);
    }

    /** Offers the order of an expression over the result's columns, which must never be NULL. */
    public Keyset<T> sortable(String column, String expression, String type) {
        return sortable(column, expression, type, query);
    }

    /** The same with a query of its own, which gives the same rows and is quicker when all of them are needed. */
    public Keyset<T> sortable(String column, String expression, String type, Sql ofAll) {
        return offering(column, new Sort(new Key(expression, type), ofAll, WHOLE));
    }

    /** The same for a column in which nearly all rows are equal. Their part is in order already, and the rest is small. */
    public Keyset<T> sortableInParts(String column, String type, List<String> conditions) {
        return offering(column, new Sort(new Key(column, type), query, conditions));
    }

    private Keyset<T> offering(String column, Sort sort) {
        var more = new HashMap<>(sorts);
        more.put(column, sort);
        return new Keyset<>(database, query, order, descending, mapping, more, parts, unindexed);
    }

    /** For a table that may have no index in this order. */
    public Keyset<T> withoutIndex() {
        return new Keyset<>(database, query, order, descending, mapping, sorts, parts, true);
    }

    @Override
    public Optional<Rows<T>> orderedBy(String column, Comparator<T> byValue, boolean reversed) {
        return Optional.ofNullable(sorts.get(column))
                .map(sort -> new Keyset<>(
                        database,
                        sort.query().within("SELECT *, " + sort.key().column() + " AS sort_key FROM (", ") unsorted"),
                        Stream.concat(Stream.of(new Key("sort_key", sort.key().type())), order.stream())
                                .toList(),
                        reversed,
                        mapping,
                        Map.of(),
                        sort.parts(),
                        unindexed));
    }

    @Override
    public Page<T> page(@Nullable Cursor after, int limit) {
        Sql page = query.within("SELECT * FROM (", ") listed WHERE true");
        if (after != null) {
            String columns = order.stream().map(Key::column).collect(joining(", "));
            String bounds = IntStream.range(0, order.size())
                    .mapToObj(i -> "CAST(:after" + i + " AS " + order.get(i).type() + ")")
                    .collect(joining(", "));
            page = page.then("AND (" + columns + ") " + (descending ? "<" : ">") + " (" + bounds + ")");
            for (int i = 0; i < order.size(); i++) {
                page = page.with("after" + i, after.key().get(i));
            }
        }
        if (unindexed) {
            page = page.then(
                    "AND %1$s %2$s coalesce((SELECT %1$s FROM (%3$s) ahead ORDER BY 1 %4$s OFFSET :limit LIMIT 1), %1$s)"
                            .formatted(
                                    order.get(0).column(),
                                    descending ? ">=" : "<=",
                                    page.text(),
                                    descending ? "DESC" : "ASC"));
        }
        String first = " " + orderBy() + " LIMIT :limit";
        Sql limited = page.then("AND " + parts.get(0) + first).with("limit", limit + 1L);
        for (String part : parts.subList(1, parts.size())) {
            limited = limited.within("(", ") UNION ALL (" + page.text() + " AND " + part + first + ")" + first);
        }
        List<Keyed<T>> found = read(limited);
        return new Page<>(
                found.stream().limit(limit).map(Keyed::row).toList(),
                found.size() > limit ? found.get(limit - 1).key() : null);
    }

    @Override
    public void forEach(Consumer<? super T> visitor) {
        Sql all = query.within("SELECT * FROM (", ") listed").then(orderBy());
        database.read(handle -> all.mapWith(handle, mapping).forEachWithCount(row -> {
            Cancellation.check();
            visitor.accept(row);
        }));
    }

    private List<Keyed<T>> read(Sql page) {
        return database.read(handle -> page.mapWith(handle, withKeys()).list());
    }

    private RowMapper<Keyed<T>> withKeys() {
        return new RowMapper<>() {
            @Override
            public Keyed<T> map(ResultSet result, StatementContext context) throws SQLException {
                return specialize(result, context).map(result, context);
            }

            @Override
            public RowMapper<Keyed<T>> specialize(ResultSet result, StatementContext context) throws SQLException {
                RowMapper<T> values = mapping.specialize(result, context);
                Row row = Row.of(result);
                return (same, unused) -> new Keyed<>(
                        values.map(result, context),
                        new Cursor(order.stream()
                                .map(key -> row.text(key.column()))
                                .toList()));
            }
        };
    }

    private String orderBy() {
        return order.stream()
                .map(key -> key.column() + (descending ? " DESC" : ""))
                .collect(joining(", ", "ORDER BY ", ""));
    }
}
