package dev.plumbline.importer;

import dev.plumbline.db.Sql;
import dev.plumbline.importer.BadFile.Remedy;
import dev.plumbline.importer.ImportPlan.OnRevision;
import dev.plumbline.ledger.DayRange;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jdbi.v3.core.Handle;

/**
 * Catches calls that the ledger has under another key: they came once with ids and once without, or a spreadsheet has
 * since cut their times short. No key joins the two, so a person has to say whether they are the same calls.
 */
final class Lookalikes {

    private static final String LABELS = "account_id, kind, model, feature, api_key";
    private static final String FIGURES = ", amount, input_tokens, output_tokens";

    /**
     * One way of being alike.
     *
     * @param entries which of import_other it applies to
     * @param time an entry's time as the file would have it
     * @param figures the columns that must be equal beside the labels
     */
    private record Likeness(String entries, String time, String figures, String words) {}

    private Lookalikes() {}

    /** Returns how many new rows are left out, as the user chose; without a choice, refuses any. */
    static long leaveOut(Handle handle, Mapping mapping, OnRevision choice, DayRange period, ChronoUnit precision) {
        String unit = "interval '" + precision.getDuration().toNanos() / 1_000 + " microseconds'";
        String cut = "date_bin(" + unit + ", used_at, 'epoch')";
        if (choice == OnRevision.SEPARATE || findCandidates(handle, mapping, period, cut) == 0) {
            return 0;
        }
        String otherSort =
                "came " + (mapping.has(Field.ID) ? "without" : "with") + " an id, and has this row's account, time";
        String finer =
                "has this row's account, dimensions and figures, at a time that only this file gives less exactly";
        long found = 0;
        for (Likeness likeness : List.of(
                new Likeness("other_sort", "used_at", ", amount", otherSort + ", dimensions and amount"),
                new Likeness("finer", cut, FIGURES, finer),
                new Likeness("finer", "date_bin(" + unit + ", used_at + " + unit + " / 2, 'epoch')", FIGURES, finer),
                new Likeness("other_sort", "used_at", "", otherSort + " and dimensions, with another amount"))) {
            found += pair(handle, likeness, choice);
        }
        return found;
    }

    private static long pair(Handle handle, Likeness likeness, OnRevision choice) {
        if (Sql.of("SELECT count(*) FROM import_other WHERE " + likeness.entries())
                        .number(handle)
                == 0) {
            return 0;
        }
        long found = Sql.of("""
                CREATE TEMPORARY TABLE import_lookalike AS
                SELECT min(line) AS line, min(id) AS id FROM (
                    SELECT line, NULL AS id, used_at, {content},
                           row_number() OVER (PARTITION BY used_at, {content} ORDER BY line) AS nth
                    FROM import_row r WHERE NOT EXISTS (SELECT FROM import_pair p WHERE p.line = r.line)
                    UNION ALL
                    SELECT NULL, id, {time}, {content}, row_number() OVER (PARTITION BY {time}, {content} ORDER BY id)
                    FROM import_other o WHERE {entries} AND NOT EXISTS (SELECT FROM import_pair p WHERE p.id = o.id)) free
                GROUP BY used_at, {content}, nth HAVING count(*) = 2""".replace("{content}", LABELS + likeness.figures())
                        .replace("{time}", likeness.time())
                        .replace("{entries}", likeness.entries()))
                .run(handle);
        if (choice != OnRevision.KEEP) {
            BadFile.throwIfAny(
                    handle,
                    Sql.of("SELECT * FROM import_lookalike ORDER BY line LIMIT 1"),
                    row -> BadFile.at(
                            row.number("line"),
                            null,
                            "the ledger's entry " + Cell.quoted(row.text("id")) + " " + likeness.words() + ". "
                                    + (found == 1 ? "1 row" : found + " rows")
                                    + " may be billed twice, so nothing was imported.",
                            Remedy.LOOKALIKE));
        }
        Sql.of("""
                INSERT INTO import_pair SELECT line, id, false FROM import_lookalike;
                DROP TABLE import_lookalike; ANALYZE import_pair""").run(handle);
        return found;
    }

    /** One index range for each account. Left to itself, the planner is misled by statistics older than an import. */
    private static long findCandidates(Handle handle, Mapping mapping, DayRange period, String cut) {
        return Sql.of("""
                        CREATE TEMPORARY TABLE import_other ON COMMIT DROP AS
                        SELECT e.* FROM import_account a, LATERAL (
                            SELECT * FROM (
                                SELECT id, used_at, {content}, (id ~ :derived) = :ids AS other_sort,
                                       {cut} <> used_at AND (NOT :ids OR id ~ :derived) AS finer
                                FROM plumbline.ledger_entry
                                WHERE account_id = a.account_id AND used_at >= :start AND used_at < :end AND corrects IS NULL) near
                            WHERE other_sort OR finer
                            ORDER BY used_at) e""".replace("{content}", LABELS + FIGURES).replace("{cut}", cut))
                .with("start", period.start())
                .with("end", period.end())
                .with("derived", DerivedIds.PATTERN)
                .with("ids", mapping.has(Field.ID))
                .run(handle);
    }
}
