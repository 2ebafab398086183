package dev.plumbline.app.outside;

import dev.plumbline.internal.Sql;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/** Where a message's body is: in its own row, or in another table under the same key. A login need not be able to read it. */
sealed interface PayloadColumn {
    record Granted(SourceTable table, SourceColumn key, SourceColumn body) implements PayloadColumn {
        /** Of the rows with this key, the first that meets the condition. */
        Optional<String> read(Handle handle, String value, String condition, String group) {
            return Sql.of("SELECT " + body.sql() + "::text FROM " + table.from() + " WHERE " + key.is("key", value)
                            + " AND " + condition + " AND " + body.sql() + " IS NOT NULL LIMIT 1")
                    .with("key", value)
                    .with("group", group)
                    .texts(handle)
                    .stream()
                    .findFirst();
        }
    }

    record Denied(String table) implements PayloadColumn {}

    static Optional<PayloadColumn> of(Handle handle, SourceTable messages) {
        MappingSection section = messages.section();
        if (!section.isSection("payload")) {
            return section.optional("payload").map(name -> in(messages, "payload"));
        }
        MappingSection other = section.section("payload", List.of("table", "schema", "key", "column"));
        return Optional.of(messages.neighbour(handle, other)
                .map(table -> in(table, "column"))
                .orElse(new Denied(SourceTable.nameIn(other))));
    }

    private static PayloadColumn in(SourceTable table, String setting) {
        boolean denied = Stream.of(setting, "key")
                .map(table.section()::text)
                .anyMatch(name -> table.hasColumn(name) && !table.mayRead(name));
        return denied ? new Denied(table.name()) : new Granted(table, table.column("key"), table.column(setting));
    }
}
