package dev.plumbline.app.tables;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One column of a table, defined once for the screen, the command line and exported files. */
public final class Column<T> {

    /** Each type's values are of one class, which the factory of the same name enforces. */
    public enum Type {
        TEXT,
        AMOUNT,
        COUNT,
        DAY,
        TIME,
        FLAG;

        public boolean isNumber() {
            return this == AMOUNT || this == COUNT;
        }
    }

    private final String key;
    private final String header;
    private final Type type;
    private final Function<? super T, ? extends @Nullable Object> getter;
    private final Function<? super T, String> currency;

    private Column(String key, String header, Type type, Function<? super T, ? extends @Nullable Object> getter) {
        this(key, header, type, getter, row -> "");
    }

    private Column(
            String key,
            String header,
            Type type,
            Function<? super T, ? extends @Nullable Object> getter,
            Function<? super T, String> currency) {
        this.key = key;
        this.header = header;
        this.type = type;
        this.getter = getter;
        this.currency = currency;
    }

    public static <T> Column<T> text(String key, String header, Function<T, @Nullable String> getter) {
        return new Column<>(key, header, Type.TEXT, getter);
    }

    /** A constant's name, in lower case. */
    public static <T> Column<T> constant(String key, String header, Function<T, Enum<?>> getter) {
        return text(key, header, row -> getter.apply(row).name().toLowerCase(Locale.ROOT));
    }

    public static <T> Column<T> amount(String key, String header, Function<T, @Nullable BigDecimal> getter) {
        return new Column<>(key, header, Type.AMOUNT, getter);
    }

    /** An amount that people see with its currency's decimals. */
    public static <T> Column<T> money(
            String key, String header, Function<T, @Nullable BigDecimal> getter, Function<T, String> currency) {
        return new Column<>(key, header, Type.AMOUNT, getter, currency);
    }

    /** Takes any whole number, and gives it as a {@code Long}. */
    public static <T> Column<T> count(String key, String header, Function<T, @Nullable Number> getter) {
        return new Column<>(key, header, Type.COUNT, (T row) -> {
            Number count = getter.apply(row);
            return count == null ? null : Long.valueOf(count.longValue());
        });
    }

    public static <T> Column<T> day(String key, String header, Function<T, @Nullable LocalDate> getter) {
        return new Column<>(key, header, Type.DAY, getter);
    }

    public static <T> Column<T> time(String key, String header, Function<T, @Nullable Instant> getter) {
        return new Column<>(key, header, Type.TIME, getter);
    }

    public static <T> Column<T> flag(String key, String header, Function<T, @Nullable Boolean> getter) {
        return new Column<>(key, header, Type.FLAG, getter);
    }

    /** The same column for rows that hold a {@code T}. It is empty where a row has none. */
    public <R> Column<R> of(Function<R, @Nullable T> part) {
        Function<R, Optional<T>> held = row -> Optional.ofNullable(part.apply(row));
        return new Column<>(
                key,
                header,
                type,
                (R row) -> held.apply(row).map(this::value).orElse(null),
                (R row) -> held.apply(row).map(this::currency).orElse(""));
    }

    /** The same column for days that start in another zone than UTC. Times stay in UTC. */
    public Column<T> withDaysIn(ZoneId zone) {
        return type == Type.DAY
                ? new Column<>(key, header.replace("(UTC)", "(" + zone + ")"), type, getter, currency)
                : this;
    }

    /** The name that scripts rely on, in JSON and CSV. */
    public String key() {
        return key;
    }

    /** The name that people read, on screen, in the terminal and in workbooks. */
    public String header() {
        return header;
    }

    public Type type() {
        return type;
    }

    public @Nullable Object value(T row) {
        return getter.apply(row);
    }

    /** Empty where the value is no money. */
    public String currency(T row) {
        return currency.apply(row);
    }

    /** By value, with missing ones first and text in any letter case together. */
    @SuppressWarnings("unchecked") // A column's values are of one class, and each such class is comparable.
    public Comparator<T> order() {
        Comparator<Object> values = type == Type.TEXT
                ? Comparator.comparing(Object::toString, String.CASE_INSENSITIVE_ORDER)
                : (one, other) -> ((Comparable<Object>) one).compareTo(other);
        return (one, other) -> Comparator.nullsFirst(values).compare(value(one), value(other));
    }

    /** The exact value as text, the same in every locale and time zone; empty where there is none. */
    public String plain(T row) {
        return plainText(value(row));
    }

    static String plainText(@Nullable Object value) {
        if (value instanceof BigDecimal amount) {
            return amount.stripTrailingZeros().toPlainString();
        }
        return value == null ? "" : value.toString();
    }
}
