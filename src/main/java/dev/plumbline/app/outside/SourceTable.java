package dev.plumbline.app.outside;

import dev.plumbline.db.Problem;
import dev.plumbline.internal.Sql;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/**
 * A table or view, with the section of the mapping that names it. Only names that the catalog returns reach a
 * statement, and always quoted. A name that ends in a question mark is used only where it exists and may be read.
 */
final class SourceTable {

    record Relation(long oid, String schema, String name, boolean onPath, boolean readable) {}

    private record Attribute(SourceColumn column, boolean readable) {}

    private final MappingSection section;
    private final String name;
    private final String sql;
    private final Map<String, Attribute> attributes = new HashMap<>();

    private SourceTable(Handle handle, MappingSection section, Relation relation) {
        this.section = section;
        this.name = relation.name();
        this.sql = quoted(relation.schema()) + "." + quoted(relation.name());
        Sql.file(SourceTable.class, "columns").with("oid", relation.oid()).stream(handle, row -> {
            var column = new SourceColumn(quoted(row.text("attname")), row.text("type"), row.flag("indexed"));
            attributes.put(row.text("attname"), new Attribute(column, row.flag("readable")));
        });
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
                    .map(near -> " The schema " + quoted(near.schema()) + " has " + quoted(near.name()) + ".")
                    .orElse(name.contains(".") ? " A schema goes in a setting of its own, “schema”." : "");
            String schema =
                    section.optional("schema").map(given -> quoted(given) + ".").orElse("");
            throw section.mistake("table", "there is no table or view " + schema + quoted(name) + "." + advice);
        }
        if (found.size() > 1) {
            throw section.mistake(
                    "table",
                    "several schemas have " + quoted(name) + ". Name one with “schema”, or put it on the login’s"
                            + " search path.");
        }
        if (!found.get(0).readable()) {
            throw denied(section, "table", quoted(found.get(0).schema()) + "." + quoted(name));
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
        return name;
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
        String name = name(key);
        Attribute attribute = attributes.get(name);
        if (attribute == null) {
            throw section.mistake(key, sql + " has no column " + quoted(name) + "." + near(name, attributes.keySet()));
        }
        if (!attribute.readable()) {
            throw denied(section, key, "the column " + quoted(name) + " of " + sql);
        }
        return attribute.column();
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
                .map(other -> " It has " + quoted(other) + ".")
                .orElse("");
    }

    private static boolean mayBeAbsent(String written) {
        return written.endsWith("?");
    }

    private static String bare(String written) {
        return mayBeAbsent(written) ? written.substring(0, written.length() - 1) : written;
    }

    private static String quoted(String name) {
        // Jdbi's parser misreads a doubled quote, so a quote goes as a Unicode escape.
        return name.contains("\"")
                ? "U&\"" + name.replace("\\", "\\\\").replace("\"", "\\0022") + '"'
                : '"' + name + '"';
    }
}
