package dev.plumbline.app.mapping;

import dev.plumbline.app.outside.Quote;
import dev.plumbline.db.Database;
import dev.plumbline.db.Problem;
import dev.plumbline.internal.Sql;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import org.jdbi.v3.core.Handle;

/** The tables and views that a login may read in a database. */
public record Catalog(List<Table> tables) {
    private static final int MOST_COLUMNS = 200_000;

    public record Table(String schema, String name, List<Attribute> columns) {
        public String fullName() {
            return schema + "." + name;
        }

        String sql() {
            return Quote.name(schema) + "." + Quote.name(name);
        }
    }

    /** A column, with the catalog's name of its type. */
    public record Attribute(String name, String type) {
        boolean isNumber() {
            return type.matches(Setting.NUMBER);
        }
    }

    static Catalog read(Handle handle) {
        var columns = new LinkedHashMap<List<String>, List<Attribute>>();
        int count = query(MOST_COLUMNS + 1).stream(
                handle,
                row -> columns.computeIfAbsent(
                                List.of(row.text("schema"), row.text("table")), table -> new ArrayList<>())
                        .add(new Attribute(row.text("name"), row.text("type"))));
        if (count > MOST_COLUMNS) {
            throw Problem.badInput(
                    "This login can read more than 200,000 columns. Use one that can read only the billing tables.");
        }
        return new Catalog(columns.entrySet().stream()
                .map(table -> new Table(table.getKey().get(0), table.getKey().get(1), table.getValue()))
                .toList());
    }

    public static boolean hasTables(Database database) {
        return !database.read(query(1)::texts).isEmpty();
    }

    private static Sql query(int limit) {
        return Sql.file(Catalog.class, "columns").with("limit", limit);
    }
}
