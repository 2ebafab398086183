package dev.plumbline.app.imports;

import dev.plumbline.app.imports.ImportPlan.OnRevision;
import dev.plumbline.app.imports.ImportResult.Counts;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.TokenClass;
import java.util.List;
import org.jdbi.v3.core.Handle;

/** What one choice makes of the rows that are not the same as an entry, and the entries that follow from it. */
final class Decision {

    private static final String TOKENS = Staging.each(TokenClass::unit);

    private final Matching matching;
    private final Handle handle;
    private final OnRevision choice;
    private final boolean settled;

    /** Goes on from {@link Matching#findDoubts}, and leaves the table {@code restated}. */
    Decision(Matching matching, OnRevision choice) {
        this.matching = matching;
        this.handle = matching.handle();
        this.choice = choice;
        if (choice == OnRevision.REPLACE) {
            // An imported entry that no correction can turn into its row gives way to that row.
            Sql.of("""
                    UPDATE held SET covered = true WHERE id IN (SELECT id FROM matched WHERE how = 'remapped');
                    DELETE FROM matched WHERE how = 'disputed';
                    WITH released AS (
                        DELETE FROM matched m USING held h
                        WHERE h.id = m.id AND h.covered AND how IN ('other', 'remapped', 'twin') RETURNING n, how)
                    UPDATE staged_row SET taken = true WHERE n IN (SELECT n FROM released WHERE how = 'other')""").run(handle);
        }
        String open =
                switch (choice) {
                    case REFUSE, SEPARATE -> "how <> 'same'";
                    case CORRECT, RESTORE -> "how NOT IN ('same', 'revised')";
                    case REPLACE -> "how = 'other'";
                    case KEEP -> "false";
                };
        settled = !matching.any("matched WHERE " + open);
        restate();
    }

    /** Each entry that gets a new version, with the difference that takes it there. */
    private void restate() {
        List<String> spoken = matching.staged().tokenColumns();
        String paired =
                switch (choice) {
                    case CORRECT -> "how = 'revised'";
                    case RESTORE, REPLACE ->
                        "how = 'revised' OR how = 'same' AND changed"
                                + " AND (r.amount <> h.amount OR r.row_digest IS DISTINCT FROM h.row_digest)";
                    case REFUSE, SEPARATE, KEEP -> "false";
                };
        Sql.of("""
                CREATE TEMPORARY TABLE restated ON COMMIT DROP AS
                SELECT *, (amount, %1$s) <> (0, 0, 0, 0, 0, 0) AS differs FROM (
                    SELECT h.id, r.row_digest, r.amount AS stated, trim_scale(r.amount - h.amount) AS amount, %2$s
                    FROM matched m JOIN staged_row r USING (n) JOIN held h USING (id) WHERE %3$s
                    UNION ALL
                    SELECT id, NULL, NULL, trim_scale(-amount), %4$s FROM %5$s AND covered AND %6$s) versions;
                ANALYZE restated""".formatted(
                        TOKENS,
                        Staging.each(each -> (spoken.contains(each.unit()) ? "r.%1$s - h.%1$s AS %1$s" : "0 AS %1$s")
                                .formatted(each.unit())),
                        paired,
                        Staging.each(each -> "-" + each.unit()),
                        Matching.FREE_ENTRIES,
                        choice == OnRevision.REPLACE))
                .run(handle);
    }

    /** Whether the choice says what to do with every row. */
    boolean isSettled() {
        return settled;
    }

    /** Entries of earlier imports, for the file's accounts and time, that the file lacks and that stay. */
    long unmatched() {
        return choice == OnRevision.REPLACE ? 0 : matching.count(Matching.FREE_ENTRIES + " AND covered");
    }

    Counts counts() {
        long read = matching.staged().rows();
        long added = matching.freeRows();
        long corrected = matching.count("restated WHERE differs AND stated IS NOT NULL");
        long kept =
                choice == OnRevision.KEEP ? matching.count("matched WHERE how IN ('revised', 'other', 'disputed')") : 0;
        long reversed = matching.count("restated WHERE differs AND stated IS NULL");
        return new Counts(read, added, read - added - corrected - kept, corrected, kept, reversed);
    }

    /** A correction has its entry's day and dimensions, so their summaries end as revised. */
    private Sql entries(long importId) {
        String newRows = matching.any("matched") ? Matching.FREE_ROWS : "staged_row";
        return Sql.of("""
                SELECT CASE WHEN key IS NULL THEN 'import-' || :import || '#' || n
                            WHEN taken THEN key || '#import-' || :import ELSE key END AS id,
                       CASE WHEN taken THEN key END AS source_id, NULL AS corrects, :import, %s FROM %s
                UNION ALL
                SELECT id || '#correction-' || (corrections + 1), NULL, id, :import, account_id, kind, currency, used_at,
                       model, feature, api_key, d.amount, %s, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL
                FROM restated d JOIN held USING (id) WHERE differs""".formatted(Staging.ENTRY_COLUMNS, newRows, Staging.each(each -> "d." + each.unit())))
                .with("import", importId);
    }

    LedgerChange foresee() {
        return LedgerChange.foreseen(handle, entries(0));
    }

    void append(long importId) {
        // The ledger's trigger reads the new entries twice, and a million of them fit in this.
        handle.execute("SET LOCAL work_mem = '384MB'");
        entries(importId)
                .within(
                        "INSERT INTO plumbline.ledger_entry (id, source_id, corrects, import_id, "
                                + Staging.ENTRY_COLUMNS + ")",
                        "")
                .run(handle);
        Sql.of("INSERT INTO plumbline.import_restatement SELECT id, :import, row_digest, stated FROM restated")
                .with("import", importId)
                .run(handle);
    }
}
