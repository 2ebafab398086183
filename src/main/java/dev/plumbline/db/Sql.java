package dev.plumbline.db;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.argument.Argument;
import org.jdbi.v3.core.result.ResultIterable;
import org.jdbi.v3.core.result.ResultIterator;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;

/** A statement with its named values. The text comes only from code; whatever a user typed is a bound value. */
public final class Sql {

    private static final int FETCH_SIZE = 2_000;

    private final String text;
    private final Map<String, Argument> values;

    private Sql(String text, Map<String, Argument> values) {
        this.text = text;
        this.values = values;
    }

    public static Sql of(String text) {
        return new Sql(text, Map.of());
    }

    /**
     * Binds a value. A time goes as UTC whatever the JVM's zone. An enum (its name in lower case), a duration and a
     * list go as text or an array of text, for the statement to cast.
     */
    public Sql with(String name, @Nullable Object value) {
        Object bound;
        if (value instanceof Enum<?> constant) {
            bound = constant.name().toLowerCase(Locale.ROOT);
        } else if (value instanceof Instant instant) {
            bound = instant.atOffset(ZoneOffset.UTC);
        } else if (value instanceof Duration duration) {
            bound = duration.toMillis() + " milliseconds";
        } else if (value instanceof List<?> list) {
            bound = list.stream().map(String::valueOf).toArray(String[]::new);
        } else {
            bound = value;
        }
        var more = new HashMap<>(values);
        more.put(name, (position, statement, context) -> statement.setObject(position, bound));
        return new Sql(text, more);
    }

    /** Adds a condition to the WHERE clause that ends the text, unless the value is null. */
    public Sql and(String condition, String name, @Nullable Object value) {
        return value == null ? this : then("AND " + condition).with(name, value);
    }

    public Sql then(String more) {
        return new Sql(text + "\n" + more, values);
    }

    /** Surrounds the text, keeping its values. */
    public Sql within(String before, String after) {
        return new Sql(before + "\n" + text + "\n" + after, values);
    }

    public <T> ResultIterable<T> map(Handle handle, Function<Row, T> mapping) {
        return query(handle).map(Row.mapper(mapping));
    }

    public <T> List<T> list(Handle handle, Function<Row, T> mapping) {
        return map(handle, mapping).list();
    }

    public <T> T one(Handle handle, Function<Row, T> mapping) {
        return map(handle, mapping).one();
    }

    /** Visits the rows as they arrive, in bounded memory, and returns how many there were. */
    public int stream(Handle handle, Consumer<Row> visitor) {
        return query(handle)
                .setFetchSize(FETCH_SIZE)
                .map(Row.mapper(row -> {
                    Cancellation.check();
                    visitor.accept(row);
                    return 1;
                }))
                .reduce(0, Integer::sum);
    }

    /** The rows as they arrive, for a reader that goes through two results side by side. */
    public <T> ResultIterator<T> cursor(Handle handle, Function<Row, T> mapping) {
        return query(handle).setFetchSize(FETCH_SIZE).map(Row.mapper(mapping)).iterator();
    }

    /** The single number that the statement returns. */
    public long number(Handle handle) {
        return query(handle).mapTo(Long.class).one();
    }

    public List<String> texts(Handle handle) {
        return query(handle).mapTo(String.class).list();
    }

    /** Runs a statement for its effect, and returns the number of rows that it changed. */
    public int run(Handle handle) {
        var update = handle.createUpdate(text);
        values.forEach(update::bind);
        return update.execute();
    }

    private Query query(Handle handle) {
        Query query = handle.createQuery(text);
        values.forEach(query::bind);
        return query;
    }

    /** A LIKE pattern that finds the text anywhere, with its own wildcards taken literally. */
    public static String containing(String text) {
        return "%" + text.replaceAll("[\\\\%_]", "\\\\$0") + "%";
    }

    @Override
    public String toString() {
        return text;
    }
}
