package dev.plumbline.app.outside;

import static java.util.stream.Collectors.joining;

import dev.plumbline.db.Problem;
import dev.plumbline.internal.Sql;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/**
 * A table or view, with the section of the mapping that names it. Only names that the catalog returns reach a
 * statement, and always quoted. A name that ends in a question mark is used only where it exists and may be read.
 */
final class SourceTable {

    record Relation(
            long oid,
            String schema,
            String name,
            boolean onPath,
            boolean readable,
            boolean isTable,
            boolean whole,
            boolean hidesRows) {}

    /** A valid unique index. An expression stands among its columns as its text. */
    record UniqueIndex(List<String> columns, boolean partial, boolean admitsNulls) {}

    private record Attribute(SourceColumn column, String declaredType, boolean readable, boolean required) {}

    private static final List<String> FIELD = List.of("column", "field");

    private final MappingSection section;
    private final Relation relation;
    private final String sql;
    private final Map<String, Attribute> attributes = new LinkedHashMap<>();
    private final Optional<String> filter;

    private SourceTable(Handle handle, MappingSection section, Relation relation) {
        this.section = section;
        this.relation = relation;
        this.sql = Quote.name(relation.schema()) + "." + Quote.name(relation.name());
        Sql.file(SourceTable.class, "columns").with("oid", relation.oid()).stream(handle, row -> {
            var column = new SourceColumn(Quote.name(row.text("attname")), row.text("type"), row.flag("indexed"));
            attributes.put(
                    row.text("attname"),
                    new Attribute(column, row.text("declared_type"), row.flag("readable"), row.flag("required")));
        });
        this.filter = RowCondition.of(handle, this, "where");
    }

    /** Whether the mapping says that the table may be absent. */
    static boolean isOptional(MappingSection section) {
        return mayBeAbsent(section.text("table"));
    }

    static String nameIn(MappingSection section) {
        return bare(section.text("table"));
    }

    /** A table that the section names, by default in this one's schema. Empty if this login cannot read it. */
    Optional<SourceTable> neighbour(Handle handle, MappingSection other) {
        String schema = other.optional("schema").orElse(relation.schema());
        Optional<Relation> found = alike(handle, other).stream()
                .filter(each -> each.schema().equals(schema) && each.name().equals(nameIn(other)))
                .findFirst();
        if (found.isEmpty() && !isOptional(other)) {
            throw other.mistake(
                    "table", "there is no table or view " + Quote.name(schema) + "." + Quote.name(nameIn(other)) + ".");
        }
        return found.filter(each -> each.readable() && !each.hidesRows())
                .map(each -> new SourceTable(handle, other, each));
    }

    static boolean exists(Handle handle, String name) {
        return Sql.file(SourceTable.class, "relations").with("name", name).list(handle, Relation.class).stream()
                .anyMatch(found -> found.name().equals(name));
    }

    static boolean exists(Handle handle, MappingSection section) {
        return !candidates(section, alike(handle, section)).isEmpty();
    }

    /** Empty only where the mapping says that the table may be absent. */
    static Optional<SourceTable> find(Handle handle, MappingSection section) {
        boolean skipped = mayBeAbsent(section.text("table"))
                && candidates(section, alike(handle, section)).stream().noneMatch(Relation::readable);
        return skipped ? Optional.empty() : Optional.of(of(handle, section));
    }

    static SourceTable of(Handle handle, MappingSection section) {
        String name = bare(section.text("table"));
        List<Relation> alike = alike(handle, section);
        List<Relation> found = candidates(section, alike);
        if (found.isEmpty()) {
            String advice = alike.stream()
                    .findFirst()
                    .map(near -> " The schema " + Quote.name(near.schema()) + " has " + Quote.name(near.name()) + ".")
                    .orElse(name.contains(".") ? " A schema goes in a setting of its own, “schema”." : "");
            String schema = section.optional("schema")
                    .map(given -> Quote.name(given) + ".")
                    .orElse("");
            throw section.mistake("table", "there is no table or view " + schema + Quote.name(name) + "." + advice);
        }
        if (found.size() > 1) {
            throw section.mistake(
                    "table",
                    "several schemas have " + Quote.name(name) + ". Name one with “schema”, or put it on the login’s"
                            + " search path.");
        }
        if (!found.get(0).readable()) {
            throw denied(section, "table", Quote.name(found.get(0).schema()) + "." + Quote.name(name));
        }
        return new SourceTable(handle, section, found.get(0));
    }

    private static List<Relation> alike(Handle handle, MappingSection section) {
        return Sql.file(SourceTable.class, "relations")
                .with("name", bare(section.text("table")))
                .list(handle, Relation.class);
    }

    /** With no schema given, the search path decides, and failing that any schema will do. */
    private static List<Relation> candidates(MappingSection section, List<Relation> alike) {
        List<Relation> named = alike.stream()
                .filter(relation -> relation.name().equals(bare(section.text("table"))))
                .filter(relation -> section.optional("schema")
                        .map(relation.schema()::equals)
                        .orElse(true))
                .toList();
        return named.stream().anyMatch(Relation::onPath)
                ? named.stream().filter(Relation::onPath).toList()
                : named;
    }

    String name() {
        return relation.name();
    }

    Relation relation() {
        return relation;
    }

    /** The rows that the mapping means, for a FROM clause, under the alias {@code t}. */
    String from() {
        String readable = attributes.values().stream()
                .filter(Attribute::readable)
                .map(each -> each.column().sql())
                .collect(joining(", "));
        return filter.map(condition -> "(SELECT " + readable + " FROM " + sql + " WHERE " + condition + ")")
                        .orElse(sql) + " t";
    }

    /** What tells apart rows with the same key. A grant on some columns does not include a row's address. */
    String place(SourceColumn key) {
        return relation.isTable() && relation.whole() ? "ctid::text" : key.key();
    }

    /** Whether row security may keep some rows from this login. */
    boolean hidesRows() {
        return relation.hidesRows();
    }

    /** The columns to which the mapping's filter leaves one value, quoted. */
    List<String> fixedByFilter() {
        if (!section.isSection("where")) {
            return List.of();
        }
        MappingSection where = section.section("where", List.of());
        return where.keys().stream()
                .filter(name -> where.is(name, "null")
                        || (!where.isSection(name)
                                && !where.is(name, "not null")
                                && where.texts(name).size() == 1))
                .map(Quote::name)
                .toList();
    }

    /** The condition that those rows meet. */
    Optional<String> filter() {
        return filter;
    }

    List<UniqueIndex> uniqueIndexes(Handle handle) {
        return Sql.file(SourceTable.class, "unique-indexes")
                .with("oid", relation.oid())
                .list(handle, UniqueIndex.class);
    }

    /** Those that an insert must give a value. */
    List<SourceColumn> requiredColumns() {
        return attributes.values().stream()
                .filter(Attribute::required)
                .map(Attribute::column)
                .toList();
    }

    /** As in a cast, such as {@code numeric(18,8)}. */
    String declaredType(SourceColumn column) {
        return attributes.values().stream()
                .filter(each -> each.column().equals(column))
                .findFirst()
                .orElseThrow()
                .declaredType();
    }

    boolean mayRead(String name) {
        Attribute attribute = attributes.get(name);
        return attribute != null && attribute.readable();
    }

    String sql() {
        return sql;
    }

    MappingSection section() {
        return section;
    }

    boolean hasColumn(String name) {
        return attributes.containsKey(name);
    }

    SourceColumn column(String key) {
        return named(section, key, name(key));
    }

    /** A column that some setting names. */
    SourceColumn named(MappingSection place, String key, String name) {
        Attribute attribute = attributes.get(name);
        if (attribute == null) {
            throw place.mistake(
                    key, sql + " has no column " + Quote.name(name) + "." + near(name, attributes.keySet()));
        }
        if (!attribute.readable()) {
            throw denied(place, key, "the column " + Quote.name(name) + " of " + sql);
        }
        return attribute.column();
    }

    /** A column, or the first of some fields that a column of JSON has. */
    Optional<SourceColumn> optionalValue(String key) {
        if (!section.isSection(key)) {
            return optional(key);
        }
        MappingSection place = section.section(key, FIELD);
        SourceColumn column = columnOfField(key);
        if (!column.type().matches("_?jsonb?")) {
            throw place.mistake(
                    "column", column.sql() + " is of type " + column.type() + ", and must be JSON to have a field.");
        }
        String json = column.type().startsWith("_") ? "to_json(" + column.sql() + ")" : column.sql();
        String fields = place.texts("field").stream()
                .map(path -> Stream.of(path.split("\\.", -1))
                        .map(Quote::value)
                        .collect(joining(", ", json + " #>> ARRAY[", "]")))
                .collect(joining(", ", "coalesce(", ")"));
        return Optional.of(new SourceColumn(fields, "text", false));
    }

    SourceColumn columnOfField(String key) {
        MappingSection place = section.section(key, FIELD);
        return named(place, "column", place.text("column"));
    }

    Optional<SourceColumn> optional(String key) {
        if (!section.has(key)) {
            return Optional.empty();
        }
        Attribute attribute = attributes.get(name(key));
        boolean skipped = !name(key).equals(section.text(key)) && (attribute == null || !attribute.readable());
        return skipped ? Optional.empty() : Optional.of(column(key));
    }

    Optional<SourceColumn> optionalNumber(String key) {
        return optional(key).map(column -> number(key));
    }

    SourceColumn number(String key) {
        SourceColumn column = column(key);
        if (!column.isNumber()) {
            throw wrongType(key, "a number");
        }
        return column;
    }

    Problem wrongType(String key, String needed) {
        SourceColumn column = column(key);
        return section.mistake(key, column.sql() + " is of type " + column.type() + ", and must be " + needed + ".");
    }

    private String name(String key) {
        String written = section.text(key);
        return hasColumn(written) ? written : bare(written);
    }

    private static Problem denied(MappingSection section, String key, String what) {
        String advice = "this login may not read " + what + ". Ask an administrator to grant it SELECT.";
        return new Problem(Problem.Kind.DENIED, section.mistake(key, advice).getMessage());
    }

    private static String near(String name, Collection<String> names) {
        return names.stream()
                .filter(other -> other.replace("_", "").equalsIgnoreCase(name.replace("_", "")))
                .findFirst()
                .map(other -> " It has " + Quote.name(other) + ".")
                .orElse("");
    }

    private static boolean mayBeAbsent(String written) {
        return written.endsWith("?");
    }

    private static String bare(String written) {
        return mayBeAbsent(written) ? written.substring(0, written.length() - 1) : written;
    }
}
