package dev.plumbline.app.outside;

import java.util.Optional;
import org.jdbi.v3.core.Handle;

/**
 * An outbox, whose {@code rows} have the columns of Plumbline's own.
 *
 * @param tracksRelay whether a row tells if it is still waiting
 */
record OutboxTable(
        SourceTable table,
        SourceColumn key,
        Optional<SourceColumn> entry,
        boolean hasTenants,
        boolean tracksRelay,
        Optional<PayloadColumn> payload,
        String rows) {

    static OutboxTable of(Handle handle, MappingSection section) {
        SourceTable table = SourceTable.of(handle, section);
        SourceColumn key = table.column("key");
        table.column("time");
        Optional<SourceColumn> entry = table.optionalValue("entry");
        Optional<SourceColumn> tenant = table.optionalValue("tenant");
        Optional<String> waiting = RowCondition.of(handle, table, "waiting")
                .or(() -> table.optional("relayed_at").map(column -> "(" + column.sql() + " IS NULL)"));
        String columns = String.join(
                ", ",
                key.sql() + " AS raw_key",
                "coalesce(nullif(left(" + key.key() + ", 250), ''), '(no key)') AS message_key",
                table.place(key) + " AS place",
                entry.map(SourceColumn::sql).orElse("NULL::text") + " AS entry",
                ClaimTable.text(tenant) + " AS tenant",
                "coalesce(" + ClaimTable.text(table.optionalValue("topic")) + ", '') AS topic",
                "coalesce(" + TimeColumn.instant(table, "time").orElseThrow() + ", timestamptz 'epoch') AS created_at",
                TimeColumn.instant(table, "relayed_at").orElse("NULL::timestamptz") + " AS relayed_at",
                waiting.orElse("false") + " AS is_waiting");
        return new OutboxTable(
                table,
                key,
                entry,
                tenant.isPresent(),
                waiting.isPresent(),
                PayloadColumn.of(handle, table),
                "(SELECT " + columns + " FROM " + table.sql() + " WHERE "
                        + table.filter().orElse("true") + ")");
    }
}
