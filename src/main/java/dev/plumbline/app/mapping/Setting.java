package dev.plumbline.app.mapping;

import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * A setting of a mapping that the form offers, and how its column is recognised.
 *
 * @param key as in the file
 * @param types a pattern for the types that its column may have
 * @param names patterns for its column's name in lower case without separators, the likeliest first
 */
public record Setting(String key, Form form, boolean required, String types, List<String> names) {
    static final String ANY = ".*";
    static final String NUMBER = "int[248]|float[48]|numeric";
    static final String TIME = "timestamp(tz)?|int[48]|float8|numeric";
    static final String DAY = "date|text|varchar|bpchar|" + TIME;

    public enum Form {
        COLUMN,
        /** A column, and the values that it has in some rows. */
        CONDITION,
        TEXT
    }

    static Setting required(String key, String types, String names) {
        return new Setting(key, Form.COLUMN, true, types, List.of(names.split(" ")));
    }

    static Setting optional(String key, String types, String names) {
        return new Setting(key, Form.COLUMN, false, types, List.of(names.split(" ")));
    }

    static Setting condition(String key) {
        return new Setting(key, Form.CONDITION, false, ANY, List.of());
    }

    static Setting text(String key) {
        return new Setting(key, Form.TEXT, false, ANY, List.of());
    }

    /** The columns of the table that it can name. */
    public List<Catalog.Attribute> candidates(Catalog.Table table) {
        return table.columns().stream()
                .filter(column -> column.type().matches(types))
                .toList();
    }

    Optional<String> likeliest(Catalog.Table table) {
        return names.stream()
                .flatMap(pattern -> candidates(table).stream()
                        .map(Catalog.Attribute::name)
                        .filter(name -> bare(name).matches(pattern)))
                .findFirst();
    }

    static String bare(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]", "");
    }
}
