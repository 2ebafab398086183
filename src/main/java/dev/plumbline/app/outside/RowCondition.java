package dev.plumbline.app.outside;

import static java.util.stream.Collectors.joining;

import dev.plumbline.db.Problem;
import dev.plumbline.internal.Sql;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.JdbiException;

/** Turns a mapping's description of some rows, such as {@code state: [created, retry]}, into a condition. */
final class RowCondition {
    private static final List<String> TESTS = List.of("not", "at_least", "below");

    private RowCondition() {}

    /** Empty if the table's section lacks the setting. The condition may be NULL for a row that does not meet it. */
    static Optional<String> of(Handle handle, SourceTable table, String key) {
        if (!table.section().has(key)) {
            return Optional.empty();
        }
        if (table.section().is(key, "always")) {
            return Optional.of("true");
        }
        MappingSection columns = table.section().section(key, List.of());
        if (columns.keys().isEmpty()) {
            throw table.section().mistake(key, "“" + key + "” needs a column and its value.");
        }
        return Optional.of(columns.keys().stream()
                .map(name -> tried(handle, table, columns, name))
                .collect(joining(" AND ", "(", ")")));
    }

    private static String tried(Handle handle, SourceTable table, MappingSection columns, String name) {
        String column = table.named(columns, name, name).sql();
        String condition = columns.isSection(name)
                ? tests(table, column, columns.section(name, TESTS))
                : is(column, columns, name);
        try {
            Sql.of("SELECT 1 FROM " + table.sql() + " WHERE " + condition + " LIMIT 0")
                    .texts(handle);
        } catch (JdbiException refused) {
            Problem problem = Problem.of(refused);
            throw problem.kind() == Problem.Kind.UNEXPECTED
                    ? columns.mistake(name, "this cannot be compared with " + column + ". " + problem.getMessage())
                    : problem;
        }
        return condition;
    }

    private static String tests(SourceTable table, String column, MappingSection tests) {
        return tests.keys().stream()
                .map(test -> {
                    if (test.equals("not")) {
                        return "(" + is(column, tests, test) + ") IS NOT TRUE";
                    }
                    String other = tests.text(test);
                    return column
                            + (test.equals("below") ? " < " : " >= ")
                            + (table.hasColumn(other)
                                    ? table.named(tests, test, other).sql()
                                    : Quote.value(other));
                })
                .collect(joining(" AND "));
    }

    private static String is(String column, MappingSection section, String key) {
        if (section.is(key, "null") || section.is(key, "not null")) {
            return column + (section.is(key, "null") ? " IS NULL" : " IS NOT NULL");
        }
        return section.texts(key).stream().map(Quote::value).collect(joining(", ", column + " IN (", ")"));
    }
}
