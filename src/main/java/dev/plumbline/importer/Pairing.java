package dev.plumbline.importer;

import dev.plumbline.db.Sql;
import dev.plumbline.importer.ImportPlan.OnRevision;
import java.util.ArrayList;
import java.util.List;
import org.jdbi.v3.core.Handle;

/**
 * Pairs staged rows, one to one, with the entries that the ledger has under the same key. A key is a row's id or,
 * without one, its account, time and dimensions, which many calls may share. Rows first take the entries with their
 * own figures. A row that is left over beside an entry that is left over is a revision of it; any other row is new.
 *
 * <p>It leaves two temporary tables: {@code import_known}, those entries with their corrections added, and {@code
 * import_pair}.
 *
 * @param same rows that the ledger holds, now or before a correction
 * @param outdated those of them that it held before a correction
 */
record Pairing(long same, long outdated, long revised) {

    static Pairing of(Handle handle, Mapping mapping, OnRevision onRevision, long rows) {
        Sql.of("""
                CREATE TEMPORARY TABLE import_pair (line bigint, id text COLLATE "C", revised boolean)
                ON COMMIT DROP""").run(handle);
        long known = findKnown(handle, mapping);
        if (known == 0) {
            return new Pairing(0, 0, 0);
        }
        long corrected = addCorrections(handle);
        if (mapping.has(Field.ID) && onRevision != OnRevision.KEEP) {
            GivenIds.requireSameIdentity(handle, mapping);
        }
        List<String> tokens = tokenColumns(mapping);
        List<String> figures = new ArrayList<>(List.of("amount"));
        figures.addAll(tokens);
        boolean byHistory = corrected > 0 && onRevision != OnRevision.RESTORE;
        long same = pair(handle, figures, byHistory ? "corrections = 0" : "true", false);
        long outdated = 0;
        if (byHistory) {
            var history = History.pair(handle, figures);
            same += history.paired();
            outdated = history.outdated();
        }
        long revised = 0;
        if (onRevision != OnRevision.SEPARATE || mapping.has(Field.ID)) {
            long possible = Math.min(rows, known) - same;
            revised += possible > 0 && !tokens.isEmpty() ? pair(handle, tokens, "true", true) : 0;
            revised += possible > revised ? pair(handle, List.of(), "true", true) : 0;
        }
        return new Pairing(same, outdated, revised);
    }

    /** A file that has no tokens says nothing about them. */
    private static List<String> tokenColumns(Mapping mapping) {
        return List.of(Field.INPUT_TOKENS, Field.OUTPUT_TOKENS).stream()
                .filter(mapping::has)
                .map(Field::key)
                .toList();
    }

    /** The first entry of a derived key has that key as its id, and the others have -2, -3 and so on after it. */
    private static long findKnown(Handle handle, Mapping mapping) {
        long known = Sql.of("""
                CREATE TEMPORARY TABLE import_known ON COMMIT DROP AS
                SELECT id AS key, id, amount, input_tokens, output_tokens, 0::bigint AS corrections
                FROM plumbline.ledger_entry WHERE id IN (SELECT key FROM import_row)""").run(handle);
        if (known > 0 && !mapping.has(Field.ID)) {
            known += Sql.of("""
                    INSERT INTO import_known
                    SELECT k.key, e.* FROM import_known k, LATERAL (
                        SELECT id, amount, input_tokens, output_tokens, 0 FROM plumbline.ledger_entry
                        WHERE id > k.key || '-' AND id < k.key || '.' AND corrects IS NULL ORDER BY id) e""").run(handle);
        }
        Sql.of("ANALYZE import_known (key, id)").run(handle);
        return known;
    }

    private static long addCorrections(Handle handle) {
        return Sql.of("""
                UPDATE import_known k
                SET amount = k.amount + c.amount, input_tokens = k.input_tokens + c.input_tokens,
                    output_tokens = k.output_tokens + c.output_tokens, corrections = c.corrections
                FROM (SELECT corrects, sum(amount) AS amount, sum(input_tokens) AS input_tokens,
                             sum(output_tokens) AS output_tokens, count(*) AS corrections
                      FROM plumbline.ledger_entry
                      WHERE corrects IS NOT NULL AND corrects IN (SELECT id FROM import_known) GROUP BY 1) c
                WHERE c.corrects = k.id""").run(handle);
    }

    /** Among those that agree on the key and these columns, pairs the nth free row with the nth free entry. */
    private static long pair(Handle handle, List<String> columns, String entryCondition, boolean revised) {
        String agreed = columns.isEmpty() ? "key" : "key, " + String.join(", ", columns);
        // Grouped, not joined: the planner may join on the key alone, in quadratic time where many calls share one.
        long paired = Sql.of("""
                INSERT INTO import_pair
                SELECT min(line), min(id), :revised FROM (
                    SELECT line, NULL AS id, {agreed},
                           row_number() OVER (PARTITION BY {agreed} ORDER BY amount, line) AS nth
                    FROM import_row r WHERE NOT EXISTS (SELECT FROM import_pair p WHERE p.line = r.line)
                    UNION ALL
                    SELECT NULL, id, {agreed}, row_number() OVER (PARTITION BY {agreed} ORDER BY amount, id)
                    FROM import_known k
                    WHERE {condition} AND NOT EXISTS (SELECT FROM import_pair p WHERE p.id = k.id)) free
                GROUP BY {agreed}, nth HAVING count(*) = 2""".replace("{agreed}", agreed).replace("{condition}", entryCondition))
                .with("revised", revised)
                .run(handle);
        Sql.of("ANALYZE import_pair").run(handle);
        return paired;
    }
}
