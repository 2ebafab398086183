package dev.plumbline.internal;

import dev.plumbline.db.Problem;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jspecify.annotations.Nullable;

/** The current row of a result, with getters whose types say which columns may be NULL. */
public final class Row {

    private interface Getter<T> {
        @Nullable
        T get() throws SQLException;
    }

    private final ResultSet result;

    private Row(ResultSet result) {
        this.result = result;
    }

    public static Row of(ResultSet result) {
        return new Row(result);
    }

    public static <T> RowMapper<T> mapper(Function<Row, T> mapping) {
        return (result, context) -> mapping.apply(new Row(result));
    }

    public String text(String column) {
        return present(column, textOrNull(column));
    }

    public @Nullable String textOrNull(String column) {
        return get(() -> result.getString(column));
    }

    public List<String> texts(String column) {
        return List.of(
                (String[]) present(column, get(() -> result.getArray(column).getArray())));
    }

    public BigDecimal decimal(String column) {
        return present(column, decimalOrNull(column));
    }

    public @Nullable BigDecimal decimalOrNull(String column) {
        return get(() -> result.getBigDecimal(column));
    }

    public long number(String column) {
        return present(column, numberOrNull(column));
    }

    public @Nullable Long numberOrNull(String column) {
        return get(() -> {
            long value = result.getLong(column);
            return result.wasNull() ? null : value;
        });
    }

    public int integer(String column) {
        return Math.toIntExact(number(column));
    }

    public boolean flag(String column) {
        return present(column, get(() -> result.getObject(column, Boolean.class)));
    }

    public LocalDate day(String column) {
        return present(column, dayOrNull(column));
    }

    public @Nullable LocalDate dayOrNull(String column) {
        return get(() -> result.getObject(column, LocalDate.class));
    }

    public Instant instant(String column) {
        return present(column, instantOrNull(column));
    }

    public @Nullable Instant instantOrNull(String column) {
        OffsetDateTime time = get(() -> result.getObject(column, OffsetDateTime.class));
        return time == null ? null : time.toInstant();
    }

    /** Reads a column that holds a constant's name in lower case. */
    public <E extends Enum<E>> E constant(String column, Class<E> type) {
        return Enum.valueOf(type, text(column).toUpperCase(Locale.ROOT));
    }

    private static <T> @Nullable T get(Getter<T> getter) {
        try {
            return getter.get();
        } catch (SQLException failure) {
            throw Problem.of(failure);
        }
    }

    private static <T> T present(String column, @Nullable T value) {
        if (value == null) {
            throw new IllegalStateException("Column " + column + " is NULL");
        }
        return value;
    }
}
