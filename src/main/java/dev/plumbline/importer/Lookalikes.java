package dev.plumbline.importer;

import dev.plumbline.db.Sql;
import dev.plumbline.importer.BadFile.Remedy;
import dev.plumbline.importer.ImportPlan.OnRevision;
import dev.plumbline.ledger.DayRange;
import org.jdbi.v3.core.Handle;

/**
 * Catches calls that come once with ids and once without. No key joins the two, so such a row is only known by an entry
 * of the other sort with its account, time, dimensions and amount, and a person has to say whether it is the same call.
 */
final class Lookalikes {

    private static final String CONTENT = "used_at, account_id, amount, kind, model, feature, api_key";

    private Lookalikes() {}

    /** Returns how many new rows are left out, as the user chose; without a choice, refuses any. */
    static long leaveOut(Handle handle, Mapping mapping, OnRevision choice, DayRange period) {
        if (choice == OnRevision.SEPARATE || findOtherSort(handle, mapping, period) == 0) {
            return 0;
        }
        long found = Sql.of("""
                CREATE TEMPORARY TABLE import_lookalike ON COMMIT DROP AS
                SELECT min(line) AS line, min(id) AS id FROM (
                    SELECT line, NULL AS id, {content}, row_number() OVER (PARTITION BY {content} ORDER BY line) AS nth
                    FROM import_row r WHERE NOT EXISTS (SELECT FROM import_pair p WHERE p.line = r.line)
                    UNION ALL
                    SELECT NULL, id, {content}, row_number() OVER (PARTITION BY {content} ORDER BY id)
                    FROM import_other o WHERE NOT EXISTS (SELECT FROM import_pair p WHERE p.id = o.id)) free
                GROUP BY {content}, nth HAVING count(*) = 2""".replace("{content}", CONTENT)).run(handle);
        if (choice != OnRevision.KEEP) {
            BadFile.throwIfAny(
                    handle,
                    Sql.of("SELECT * FROM import_lookalike ORDER BY line LIMIT 1"),
                    row -> BadFile.at(
                            row.number("line"),
                            null,
                            "the ledger's entry " + Cell.quoted(row.text("id")) + " came "
                                    + (mapping.has(Field.ID) ? "without" : "with")
                                    + " an id, and has this row's account, time, dimensions and amount. "
                                    + (found == 1 ? "1 row" : found + " rows")
                                    + " may be billed twice, so nothing was imported.",
                            Remedy.LOOKALIKE));
        }
        Sql.of("INSERT INTO import_pair SELECT line, id, false FROM import_lookalike")
                .run(handle);
        Sql.of("ANALYZE import_pair").run(handle);
        return found;
    }

    /** One index range for each account. Left to itself, the planner is misled by statistics older than an import. */
    private static long findOtherSort(Handle handle, Mapping mapping, DayRange period) {
        String sort = mapping.has(Field.ID)
                ? "left(id, length(:derived)) = :derived"
                : "left(id, length(:derived)) <> :derived";
        return Sql.of("""
                        CREATE TEMPORARY TABLE import_other ON COMMIT DROP AS
                        SELECT e.* FROM import_account a, LATERAL (
                            SELECT id, {content} FROM plumbline.ledger_entry
                            WHERE account_id = a.account_id AND used_at >= :start AND used_at < :end
                              AND corrects IS NULL AND {sort}
                            ORDER BY used_at) e""".replace("{content}", CONTENT).replace("{sort}", sort))
                .with("start", period.start())
                .with("end", period.end())
                .with("derived", DerivedIds.PREFIX)
                .run(handle);
    }
}
