package dev.plumbline.internal;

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
import org.jdbi.v3.core.locator.ClasspathSqlLocator;
import org.jdbi.v3.core.mapper.Mappers;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;
import org.jdbi.v3.core.result.ResultIterable;
import org.jdbi.v3.core.result.ResultIterator;
import org.jdbi.v3.core.statement.DefinedAttributeTemplateEngine;
import org.jdbi.v3.core.statement.Query;
import org.jdbi.v3.core.statement.SqlStatement;
import org.jspecify.annotations.Nullable;

/** A statement with its named values. The text comes only from code; whatever a user typed is a bound value. */
public final class Sql {

    private static final int FETCH_SIZE = 2_000;

    private static final ClasspathSqlLocator FILES = ClasspathSqlLocator.create();

    private final String text;
    private final Map<String, Argument> values;
    private final Map<String, Object> fragments;

    private Sql(String text, Map<String, Argument> values, Map<String, Object> fragments) {
        this.fragments = fragments;
        this.text = text;
        this.values = values;
    }

    public static Sql of(String text) {
        return new Sql(text, Map.of(), Map.of());
    }

    /** The statement in the resource {@code Owner/name.sql}, beside the owner's class. */
    public static Sql file(Class<?> owner, String name) {
        return of(FILES.locate(owner, name));
    }

    /** Puts SQL that the code has composed, never a user's text, wherever the statement says {@code <name>}. */
    public Sql define(String name, String fragment) {
        var more = new HashMap<>(fragments);
        more.put(name, fragment);
        return new Sql(text, values, more);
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
        return new Sql(text, more, fragments);
    }

    /** Adds a condition to the WHERE clause that ends the text, unless the value is null. */
    public Sql and(String condition, String name, @Nullable Object value) {
        return value == null ? this : then("AND " + condition).with(name, value);
    }

    public Sql then(String more) {
        return new Sql(text + "\n" + more, values, fragments);
    }

    /** Surrounds the text, keeping its values. */
    public Sql within(String before, String after) {
        return new Sql(before + "\n" + text + "\n" + after, values, fragments);
    }

    /** Rows as records whose components are named like the columns, or as the values of a single column. */
    public <T> ResultIterable<T> map(Handle handle, Class<T> type) {
        return query(handle).map(mapper(handle, type));
    }

    public <T> List<T> list(Handle handle, Class<T> type) {
        return map(handle, type).list();
    }

    public <T> T one(Handle handle, Class<T> type) {
        return map(handle, type).one();
    }

    private static <T> RowMapper<T> mapper(Handle handle, Class<T> type) {
        return handle.getConfig(Mappers.class).findFor(type).orElseGet(() -> ConstructorMapper.of(type));
    }

    public <T> ResultIterable<T> mapWith(Handle handle, RowMapper<T> mapper) {
        return query(handle).setFetchSize(FETCH_SIZE).map(mapper);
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
        return prepared(handle.createUpdate(text)).execute();
    }

    private Query query(Handle handle) {
        return prepared(handle.createQuery(text));
    }

    private <S extends SqlStatement<S>> S prepared(S statement) {
        values.forEach(statement::bind);
        fragments.forEach(statement::define);
        return fragments.isEmpty() ? statement : statement.setTemplateEngine(new DefinedAttributeTemplateEngine());
    }

    /** A LIKE pattern that finds the text anywhere, with its own wildcards taken literally. */
    public static String containing(String text) {
        return "%" + text.replaceAll("[\\\\%_]", "\\\\$0") + "%";
    }

    public String text() {
        return text;
    }

    @Override
    public String toString() {
        return text;
    }
}
