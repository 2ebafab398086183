package dev.plumbline.app.outside;

import dev.plumbline.internal.Sql;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jdbi.v3.core.Handle;

/**
 * Whether a unique index keeps a message from being claimed twice.
 *
 * @param declared the columns that the mapping says tell one claim from another
 * @param indexes those that are meant to do that: the ones on just these columns or else all that have the message's key
 * @param nulls by column of those indexes, the rows that pass them because they have NULL there
 */
public record InboxGuard(
        String table, List<String> declared, List<String> indexes, boolean onDeclaredKey, Map<String, Long> nulls) {
    static InboxGuard of(Handle handle, ClaimTable claims) {
        SourceTable table = claims.table();
        List<SourceTable.UniqueIndex> all = table.uniqueIndexes(handle);
        List<SourceTable.UniqueIndex> exact = all.stream()
                .filter(index -> !index.partial() && Set.copyOf(index.columns()).equals(Set.copyOf(claims.uniqueKey())))
                .toList();
        List<SourceTable.UniqueIndex> meant = exact.isEmpty()
                ? all.stream()
                        .filter(index ->
                                index.columns().contains(table.section().text("key")))
                        .toList()
                : exact;
        var nulls = new LinkedHashMap<String, Long>();
        if (meant.stream().allMatch(SourceTable.UniqueIndex::admitsNulls)) {
            meant.stream()
                    .flatMap(index -> index.columns().stream())
                    .distinct()
                    .filter(table::mayRead)
                    .forEach(column -> nulls.put(
                            column,
                            Sql.of("SELECT count(*) FROM " + table.from() + " WHERE " + Quote.name(column) + " IS NULL")
                                    .number(handle)));
            nulls.values().removeIf(rows -> rows == 0);
        }
        return new InboxGuard(
                table.name(),
                claims.uniqueKey(),
                meant.stream()
                        .map(index -> "(" + String.join(", ", index.columns()) + ")"
                                + (index.partial() ? " for some rows only" : ""))
                        .toList(),
                !exact.isEmpty(),
                nulls);
    }

    public boolean holds() {
        return onDeclaredKey && nulls.isEmpty();
    }
}
