package dev.plumbline.torture;

import dev.plumbline.db.Database;
import dev.plumbline.internal.Row;
import dev.plumbline.internal.Sql;
import java.util.ArrayList;
import java.util.List;
import org.jdbi.v3.core.Handle;

/**
 * Checks the invariant in one snapshot: each summary is the sum of exactly those usage entries whose claim is done or
 * was counted by a rebuild. It reads plain tables, calls no function of the product's, and works out days and cells
 * for itself.
 */
final class Oracle {

    /**
     * One snapshot.
     *
     * @param uncounted entries that some summary has not counted yet
     */
    record Snapshot(List<String> violations, long uncounted) {}

    private static final String LEDGER = """
            WITH open AS MATERIALIZED (
                SELECT message_key, array_agg(consumer_group::text ORDER BY consumer_group) AS groups
                FROM (SELECT message_key, consumer_group FROM plumbline.inbox
                      WHERE state <> 'done' AND settled_by IS NULL AND consumer_group = ANY (:tables)
                      UNION ALL
                      SELECT message_key, unnest(:tables) FROM plumbline.outbox WHERE relayed_at IS NULL) claims
                GROUP BY 1)
            SELECT to_char(day, 'YYYY-MM-DD') AS day, account_id, model, feature, api_key, groups, amount, entries, tokens
            FROM (SELECT (used_at AT TIME ZONE 'UTC')::date AS day, account_id, model, feature, api_key,
                         coalesce(groups, '{}') AS groups, sum(amount) AS amount, count(*) AS entries,
                         sum(input_tokens + cached_tokens + cache_write_tokens + output_tokens + reasoning_tokens)::bigint AS tokens
                  FROM plumbline.ledger_entry LEFT JOIN open ON message_key = 'entry:' || id
                  WHERE kind = 'usage' GROUP BY 1, 2, 3, 4, 5, 6) sums""";

    private Oracle() {}

    static Snapshot look(Database owner) {
        return owner.read(handle -> {
            // The queues' statistics are always stale, and a loop over them for each entry would take minutes.
            Sql.of("SET LOCAL enable_nestloop = off").run(handle);
            var cells = new Cells();
            var uncounted = new ArrayList<Long>();
            Sql.of(LEDGER).with("tables", Cells.TABLES).stream(handle, row -> {
                List<String> open = row.texts("groups");
                List<String> labels = List.of(row.text("model"), row.text("feature"), row.text("api_key"));
                cells.expect(row.text("day"), row.text("account_id"), labels, open, sum(row));
                uncounted.add(open.isEmpty() ? 0 : row.number("entries"));
            });
            return new Snapshot(
                    against(handle, cells),
                    uncounted.stream().mapToLong(Long::longValue).sum());
        });
    }

    /** How the summaries differ from the expected cells. */
    static List<String> against(Handle handle, Cells cells) {
        for (String table : Cells.TABLES) {
            Sql.of(
                    "SELECT to_char(day, 'YYYY-MM-DD') AS day, account_id, dimension, amount, entries, tokens FROM plumbline."
                            + table)
                    .stream(
                            handle,
                            row -> cells.find(
                                    table, row.text("day"), row.text("account_id"), row.text("dimension"), sum(row)));
        }
        return cells.violations();
    }

    private static Cells.Sum sum(Row row) {
        return new Cells.Sum(row.decimal("amount"), row.number("entries"), row.number("tokens"));
    }
}
