package dev.plumbline.importer;

import dev.plumbline.db.Row;
import dev.plumbline.db.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Pairs free rows with corrected entries by any figures that those have had, so that an older export adds nothing. */
final class History {

    private static final int BATCH = 5_000;

    /** Key by key: each entry's figures from first to latest, and then the rows. */
    private static final String VERSIONS_THEN_ROWS = """
            WITH corrected AS (SELECT key, id FROM import_known WHERE corrections > 0),
            step AS (
                SELECT k.key, k.id, e.amount, e.input_tokens, e.output_tokens, 0::bigint AS nth
                FROM corrected k JOIN plumbline.ledger_entry e USING (id)
                UNION ALL
                -- An import numbers its corrections. Times cannot order them: each is when a transaction began.
                SELECT k.key, k.id, c.amount, c.input_tokens, c.output_tokens, row_number() OVER (PARTITION BY k.id
                    ORDER BY CASE WHEN starts_with(c.id, k.id || '#') THEN length(c.id) END,
                             CASE WHEN starts_with(c.id, k.id || '#') THEN c.id END, c.recorded_at)
                FROM corrected k JOIN plumbline.ledger_entry c ON c.corrects = k.id),
            version AS (
                SELECT key, id, nth, sum(amount) OVER so_far AS amount, sum(input_tokens) OVER so_far AS input_tokens,
                       sum(output_tokens) OVER so_far AS output_tokens
                FROM step WINDOW so_far AS (PARTITION BY id ORDER BY nth))
            SELECT key, id, nth, concat_ws(' ', {figures}) AS figures FROM version
            UNION ALL
            SELECT key, NULL, line, concat_ws(' ', {figures}) FROM import_row r
            WHERE key IN (SELECT key FROM corrected) AND NOT EXISTS (SELECT FROM import_pair p WHERE p.line = r.line)
            ORDER BY key, id NULLS LAST, nth""";

    /** A version of an entry or, with no entry, the row on the nth line. */
    private record Figures(String key, @Nullable String entry, long nth, String figures) {}

    private final Handle handle;
    private final List<VersionMatching.Match> unsaved = new ArrayList<>();
    private VersionMatching matching = new VersionMatching();
    private String key = "";
    private long paired;
    private long outdated;

    private History(Handle handle) {
        this.handle = handle;
    }

    static History pair(Handle handle, List<String> figures) {
        var history = new History(handle);
        String compared = figures.stream()
                .map(column -> "trim_scale(" + column + "::numeric)")
                .collect(Collectors.joining(", "));
        handle.createQuery(VERSIONS_THEN_ROWS.replace("{figures}", compared))
                .setFetchSize(BATCH)
                .map(Row.mapper(row ->
                        new Figures(row.text("key"), row.textOrNull("id"), row.number("nth"), row.text("figures"))))
                .forEach(history::visit);
        history.finishKey();
        history.save();
        return history;
    }

    private void visit(Figures row) {
        if (!row.key().equals(key)) {
            finishKey();
            key = row.key();
        }
        String entry = row.entry();
        if (entry != null) {
            matching.addVersion(entry, row.figures());
        } else {
            matching.addRow(row.nth(), row.figures());
        }
    }

    private void finishKey() {
        for (VersionMatching.Match match : matching.solve()) {
            paired++;
            outdated += match.latest() ? 0 : 1;
            unsaved.add(match);
            if (unsaved.size() == BATCH) {
                save();
            }
        }
        matching = new VersionMatching();
    }

    private void save() {
        Sql.of("INSERT INTO import_pair SELECT *, false FROM unnest(:lines, :ids)")
                .with(
                        "lines",
                        unsaved.stream().mapToLong(VersionMatching.Match::line).toArray())
                .with("ids", unsaved.stream().map(VersionMatching.Match::entry).toArray(String[]::new))
                .run(handle);
        unsaved.clear();
    }

    long paired() {
        return paired;
    }

    long outdated() {
        return outdated;
    }
}
