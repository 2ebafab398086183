package dev.plumbline.app.imports;

import dev.plumbline.internal.Sql;
import org.jdbi.v3.core.Handle;

/**
 * Gathers what the ledger holds that could be the staged rows' charges, into three temporary tables: {@code source},
 * the earlier imports, with number 0 for services; {@code held}, their entries as corrected; and {@code
 * held_version}, what each corrected entry has been.
 */
final class LedgerCandidates {

    /**
     * A time that was cut to the minute stands for that whole minute, and for the half second before it, which rounds
     * up. So an entry can be a row's charge from {@code early} before the row's time until {@code late} after it.
     */
    private static final String SOURCES = """
            CREATE TEMPORARY TABLE source ON COMMIT DROP AS
            SELECT id, has_ids AND :has_ids AS both_have_ids, comparable, remapped, content = :content AS same_rows,
                   CASE WHEN its > ours THEN time_unit ELSE :unit END AS unit,
                   CASE WHEN its > ours THEN zone ELSE :zone END AS zone,
                   CASE WHEN its > ours THEN its - '1 us' WHEN ours > its THEN least(ours, '1 s') / 2 ELSE '0' END AS early,
                   CASE WHEN ours > its THEN ours - '1 us' WHEN its > ours THEN least(its, '1 s') / 2 ELSE '0' END AS late
            FROM (SELECT id, has_ids, content, time_unit, zone,
                         (provider <> :provider) IS NOT TRUE
                             AND kinds && :kinds::plumbline.entry_kind[] AS comparable,
                         mapping IS NULL AND files = :files::text[] AND rows_read = :rows
                         OR mapping <> :mapping AND (fixed_account <> :account OR fixed_time <> :time) IS NOT TRUE
                             AND (content = :content OR EXISTS (
                                 SELECT FROM plumbline.import_total t, period p WHERE t.import_id = i.id
                                    AND t.first_at < p.last_at + '1 day' AND t.last_at > p.first_at - interval '1 day')) AS remapped
                  FROM plumbline.import i WHERE undone_by IS NULL
                  UNION ALL SELECT 0, true, NULL, 'microsecond', 'UTC', true, false) earlier,
                 LATERAL (SELECT ('1 ' || time_unit)::interval, ('1 ' || :unit)::interval) units (its, ours)""";

    private static final String COLUMNS = """
            e.id, coalesce(e.source_id, e.id) AS key, s.id AS source, s.both_have_ids, e.account_id, e.used_at, e.kind,
            e.currency, e.model, e.feature, e.api_key, e.amount AS original, e.amount, %s, e.row_digest, e.text_digest,
            0::bigint AS corrections, false AS changed, false AS gone""".formatted(Staging.each(tokens -> "e." + tokens.unit()));

    /** One index range for each account. Left to itself, the planner is misled by statistics older than an import. */
    private static final String BY_TIME = """
            CREATE TEMPORARY TABLE held ON COMMIT DROP AS
            SELECT %s, s.id <> 0 AS covered, e.used_at BETWEEN a.first_at - s.early AND a.last_at + s.late AS inside,
                   e.used_at - s.late <= a.first_at OR e.used_at + s.early >= a.last_at AS at_edge
            FROM period p, (SELECT max(early) AS early, max(late) AS late FROM source) most, staged_account a,
                 LATERAL (SELECT * FROM plumbline.ledger_entry
                          WHERE account_id = a.account_id AND corrects IS NULL AND kind = ANY (:spoken::plumbline.entry_kind[])
                            AND used_at BETWEEN p.first_at - most.early AND p.last_at + most.late OFFSET 0) e
            JOIN source s ON s.id = coalesce(e.import_id, 0)
            WHERE a.kept_in IS NOT NULL AND s.comparable AND e.used_at BETWEEN p.first_at - s.early AND p.last_at + s.late""";

    private static final String BY_ID = """
            WITH unseen AS MATERIALIZED (SELECT key FROM staged_row r WHERE NOT EXISTS (SELECT FROM held WHERE key = r.key)),
            named AS (SELECT e.* FROM plumbline.ledger_entry e JOIN unseen ON e.id = key
                      UNION ALL SELECT e.* FROM plumbline.ledger_entry e JOIN unseen ON e.source_id = key),
            found AS (INSERT INTO held SELECT %s, false, false, false
                      FROM named e JOIN source s ON s.id = coalesce(e.import_id, 0))
            UPDATE staged_row SET taken = true WHERE key IN (SELECT id FROM named)""";

    /** Another mapping may have put the same text under another account or at another time. Release 1.0.0 kept no text. */
    private static final String BY_TEXT = """
            INSERT INTO held SELECT %s, false, false, false
            FROM source s JOIN plumbline.ledger_entry e ON e.import_id = s.id
            WHERE s.remapped AND e.corrects IS NULL AND coalesce(e.text_digest, 0) IN (SELECT text_digest FROM staged_row UNION SELECT 0)
              AND NOT EXISTS (SELECT FROM held WHERE id = e.id)""";

    private static final String CORRECTIONS = """
            DELETE FROM held h USING held newer WHERE newer.key <> newer.id AND newer.key = h.key AND newer.source > h.source;
            CREATE TEMPORARY TABLE restatement ON COMMIT DROP AS
            SELECT r.* FROM plumbline.import_restatement r JOIN source s ON s.id = r.import_id
            WHERE entry_id IN (SELECT id FROM held);
            UPDATE held h SET changed = true, corrections = c.corrections, amount = h.amount + c.amount, %s
            FROM (SELECT corrects, count(*) AS corrections, sum(amount) AS amount, %s FROM plumbline.ledger_entry
                  WHERE corrects IS NOT NULL AND corrects IN (SELECT id FROM held) GROUP BY 1) c
            WHERE c.corrects = h.id;
            CREATE TEMPORARY TABLE held_version ON COMMIT DROP AS
            SELECT id, source, both_have_ids, inside, account_id, used_at, model, feature, api_key, v.*
            FROM held h LEFT JOIN (SELECT entry_id AS id, array_agg(import_id) AS imports, array_agg(row_digest) AS digests,
                                          array_agg(amount) AS amounts FROM restatement GROUP BY 1) r USING (id),
                 unnest(h.source || r.imports, h.row_digest || r.digests, h.original || r.amounts) v (since, row_digest, amount)
            WHERE (h.changed OR r.id IS NOT NULL) AND v.amount IS NOT NULL;
            UPDATE held h SET changed = true, row_digest = r.row_digest, gone = r.amount IS NULL
            FROM (SELECT DISTINCT ON (entry_id) * FROM restatement ORDER BY entry_id, import_id DESC) r WHERE r.entry_id = h.id;
            ANALYZE held_version""".formatted(
                    Staging.each(tokens -> "%1$s = h.%1$s + c.%1$s".formatted(tokens.unit())),
                    Staging.each(tokens -> "sum(%1$s) AS %1$s".formatted(tokens.unit())));

    private LedgerCandidates() {}

    static void gather(Handle handle, Staged staged) {
        Sql.of("""
                CREATE TEMPORARY TABLE period ON COMMIT DROP AS
                SELECT min(first_at) AS first_at, max(last_at) AS last_at FROM staged_account; ANALYZE period""").run(handle);
        staged.describedIn(Sql.of(SOURCES)).run(handle);
        Sql.of("ANALYZE source").run(handle);
        Sql.of(BY_TIME.formatted(COLUMNS))
                .with("spoken", staged.kindsSpokenOf())
                .run(handle);
        Sql.of("ANALYZE held (id, key)").run(handle);
        if (staged.hasIds()) {
            Sql.of(BY_ID.formatted(COLUMNS)).run(handle);
        }
        if (Sql.of("SELECT count(*) FROM source WHERE remapped").number(handle) > 0) {
            Sql.of(BY_TEXT.formatted(COLUMNS)).run(handle);
        }
        // From here on whole tables are joined, and one wrong estimate would make a nested loop quadratic.
        Sql.of("SET LOCAL enable_nestloop = off; ANALYZE held (id, key, changed); " + CORRECTIONS)
                .run(handle);
    }
}
