package dev.plumbline.app.imports;

import dev.plumbline.app.imports.ImportPlan.OnRevision;
import dev.plumbline.internal.Sql;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/**
 * Pairs staged rows with held entries, one to one, in the temporary table {@code matched}. A row that ends with no pair
 * is new. The column {@code how} is one of:
 *
 * <ul>
 *   <li>{@code same}: the entry is this row, or was before a correction
 *   <li>{@code revised}: it has the row's id, or its account, time and dimensions, and differs otherwise
 *   <li>{@code other}: it has the row's id, and differs in what no correction can change
 *   <li>{@code remapped}: it came from the same text, read in another way
 *   <li>{@code twin}: it has the row's account, and its time and amount as far as both give them
 *   <li>{@code disputed}, with no entry: the row lies where an earlier import has entries that the file lacks
 * </ul>
 */
record Matching(Handle handle, Staged staged) {

    static final String FREE_ROWS = "staged_row r WHERE NOT EXISTS (SELECT FROM matched m WHERE m.n = r.n)";
    static final String FREE_ENTRIES = "held h WHERE NOT gone AND NOT EXISTS (SELECT FROM matched m WHERE m.id = h.id)";

    static final String FREE_VERSIONS = "held_version h WHERE NOT EXISTS (SELECT FROM matched m WHERE m.id = h.id)";

    /** With 10 corrected to 12 and 12 corrected to 15, the old export's 12 must leave the first entry to its 10. */
    private static final String AS_LEFT_BY_THIS_FILE = """
            (SELECT DISTINCT ON (id) * FROM held_version WHERE since <= (SELECT max(id) FROM source WHERE same_rows)
             ORDER BY id, since DESC) h WHERE NOT EXISTS (SELECT FROM matched m WHERE m.id = h.id)""";

    private static final String WITHOUT_IDS = " AND NOT both_have_ids";
    private static final List<String> LABELS = List.of("model", "feature", "api_key");

    /** How many rows were found by their digest, and how many among entries that release 1.0.0 imported. */
    record Same(long byDigest, long byAmount) {}

    /** Copies the entries to compare with, and starts with no pairs. */
    static Matching start(Handle handle, Staged staged) {
        Sql.of("""
                CREATE TEMPORARY TABLE matched (n bigint, id text COLLATE "C", source bigint, how text)
                ON COMMIT DROP""").run(handle);
        var matching = new Matching(handle, staged);
        var candidates = new LedgerCandidates(handle, staged);
        if (!matching.findsOnlyNewRows(candidates)) {
            candidates.gather();
        }
        return matching;
    }

    /**
     * A short cut for a few new rows amid a large earlier import. The entries that the files lack matter only if the
     * files replace them, or if some row is not new.
     */
    private boolean findsOnlyNewRows(LedgerCandidates candidates) {
        if (staged.plan().onRevision() == OnRevision.REPLACE || !candidates.canSkipImportedEntries()) {
            return false;
        }
        handle.savepoint("near");
        candidates.gatherNearRows();
        findSame();
        findDoubts(OnRevision.REFUSE);
        boolean allNew = freeRows() == staged.rows();
        if (allNew) {
            handle.releaseSavepoint("near");
        } else {
            // Jdbi forgets a savepoint on rolling back to it, and PostgreSQL keeps it open.
            handle.rollbackToSavepoint("near").execute("RELEASE \"near\"");
        }
        return allNew;
    }

    Same findSame() {
        if (staged.hasIds()) {
            byId();
        }
        long byDigest = 0;
        long byAmount = 0;
        for (String entries : List.of(AS_LEFT_BY_THIS_FILE, FREE_ENTRIES, FREE_VERSIONS)) {
            boolean versions = !entries.equals(FREE_ENTRIES);
            byDigest += pair(
                    "same", entries + WITHOUT_IDS + " AND row_digest IS NOT NULL", "used_at, row_digest", versions);
            byAmount += findImportedWithoutDigest(entries, versions);
        }
        return new Same(byDigest, byAmount);
    }

    /** Only what both sides have is compared. Release 1.0.0 read no cached or reasoning tokens, nor all columns. */
    private void byId() {
        String other = Stream.concat(
                        Stream.of("r.account_id <> h.account_id OR r.used_at <> h.used_at"),
                        Stream.of(Field.KIND, Field.MODEL, Field.FEATURE, Field.API_KEY)
                                .filter(staged.mapping()::has)
                                .map(field -> "r.%1$s <> h.%1$s AND h.%1$s::text <> ''".formatted(field.key())))
                .collect(Collectors.joining(" OR "));
        String sameTokens = staged.tokenColumns().stream()
                .map(" AND r.%1$s = h.%1$s"::formatted)
                .collect(Collectors.joining("", "true", ""));
        Sql.of("""
                INSERT INTO matched
                SELECT r.n, h.id, h.source, CASE
                    WHEN %s THEN 'other'
                    WHEN r.amount = h.amount AND (%s OR h.row_digest IS NULL AND (h.input_tokens + h.output_tokens = 0
                        OR r.cached_tokens + r.cache_write_tokens + r.reasoning_tokens > 0)) THEN 'same'
                    WHEN r.row_digest = ANY (v.digests) OR r.amount <> h.amount AND r.amount = ANY (v.amounts) THEN 'same'
                    WHEN r.amount * h.original < 0 THEN 'other' ELSE 'revised' END
                FROM staged_row r JOIN held h USING (key)
                LEFT JOIN (SELECT id, array_agg(row_digest) AS digests, array_agg(amount) AS amounts
                           FROM held_version GROUP BY id) v USING (id);
                ANALYZE matched""".formatted(other, sameTokens)).run(handle);
    }

    /** Today's presets read more of a file, so only the columns that those entries have filled are compared. */
    private long findImportedWithoutDigest(String free, boolean versions) {
        String entries = free + " AND row_digest IS NULL AND id ~ '^import-[0-9]+-[0-9a-f]{20}'";
        if (!any(entries)) {
            return 0;
        }
        List<String> key = new ArrayList<>(List.of("account_id", "used_at", "amount"));
        LABELS.stream()
                .filter(label -> any(entries + " AND " + label + " <> ''"))
                .forEach(key::add);
        if (!versions && List.of("input_tokens", "output_tokens").containsAll(staged.tokenColumns())) {
            staged.tokenColumns().stream()
                    .filter(tokens -> any(entries + " AND " + tokens + " <> 0"))
                    .forEach(key::add);
        }
        if (any("staged_row WHERE former_id IS NOT NULL")) {
            key.add("former_id");
        }
        return pair(
                "same",
                "(SELECT *, substring(id, '^import-[0-9]+-[0-9a-f]{20}') AS former_id FROM " + entries + ") h",
                String.join(", ", key),
                versions);
    }

    /** Pairs what is left. To keep the ledger's entries, twins go first: they are the same calls, and revise nothing. */
    void findDoubts(OnRevision choice) {
        if (choice == OnRevision.SEPARATE || !any("held") || freeRows() == 0) {
            return;
        }
        boolean keeping = choice == OnRevision.KEEP;
        if (!keeping) {
            findRevised();
        }
        findRemapped();
        NearMatches.find(handle);
        if (keeping) {
            findRevised();
        }
        findDisputed(keeping);
    }

    /** Rows take entries with their own figures first, so that as few as possible need a correction. */
    private void findRevised() {
        String key = "account_id, used_at, kind, model, feature, api_key";
        String tokens =
                staged.tokenColumns().stream().map(column -> ", " + column).collect(Collectors.joining());
        for (String figures : new LinkedHashSet<>(List.of(tokens + ", amount", tokens, ""))) {
            // No correction turns a charge into a credit.
            pair("revised", FREE_ENTRIES + WITHOUT_IDS, key + figures + ", amount < 0", false);
        }
    }

    private void findRemapped() {
        String entries = FREE_ENTRIES + " AND source IN (SELECT id FROM source WHERE remapped)";
        pair("remapped", entries, "text_digest", false);
        pair("remapped", entries + " AND text_digest IS NULL", "used_at, amount", false);
    }

    /**
     * Where an earlier import has entries that the file lacks, the file's rows within that import's span are in dispute.
     *
     * @param keeping an entry that a row revises disputes the other rows of its own time, and so does one in the minute
     *     or day in which the export begins or ends; neither disputes the whole span
     */
    private void findDisputed(boolean keeping) {
        // A charge under two ids shows that the ids of that import say nothing about this file.
        Sql.of("""
                INSERT INTO matched (n, source, how)
                SELECT n, d.source, 'disputed' FROM (SELECT * FROM %s) r JOIN (
                    SELECT account_id, min(h.source) AS source, range_agg(DISTINCT CASE WHEN :keeping AND (at_edge OR how = 'revised')
                        THEN tstzrange(used_at - late, used_at + early, '[]')
                        ELSE tstzrange(first_at - late, last_at + early, '[]') END) AS times
                    FROM held h LEFT JOIN matched m USING (id) JOIN source s ON s.id = h.source
                    JOIN (SELECT * FROM plumbline.import_account WHERE import_id = ANY (ARRAY(SELECT DISTINCT source FROM held))) a
                        USING (account_id)
                    WHERE a.import_id = h.source AND inside AND NOT gone
                      AND (how IS NULL OR :keeping AND how = 'revised')
                      AND (NOT h.both_have_ids OR how IS NULL AND h.source IN (SELECT DISTINCT source FROM matched WHERE how = 'twin'))
                    GROUP BY account_id) d USING (account_id)
                WHERE d.times @> r.used_at;
                ANALYZE matched""".formatted(FREE_ROWS)).with("keeping", keeping).run(handle);
    }

    /**
     * Among those that agree on the key, pairs the nth free row with the nth free entry. An entry that is there in
     * several versions is paired once, and a row that it had no place for gets another turn.
     */
    private long pair(String how, String entries, String key, boolean versions) {
        if (!any(entries) || freeRows() == 0) {
            return 0;
        }
        String[] parts = key.split(", ", -1);
        String names = IntStream.range(0, parts.length).mapToObj(i -> "key" + i).collect(Collectors.joining(", "));

        // Grouped, not joined: the planner may join on a part of the key, in quadratic time where many rows share it.
        long paired = Sql.of("""
                INSERT INTO matched
                SELECT %5$s min(n), min(id), min(source), :how FROM (
                    SELECT n, NULL, NULL, row_number() OVER (PARTITION BY %1$s ORDER BY amount, n), %1$s FROM %3$s
                    UNION ALL
                    SELECT NULL, id, source, row_number() OVER (PARTITION BY %1$s ORDER BY amount, id), %1$s FROM %4$s
                ) free (n, id, source, nth, %2$s)
                GROUP BY %2$s, nth HAVING count(*) = 2""".formatted(key, names, FREE_ROWS, entries, versions ? "DISTINCT ON (min(id))" : ""))
                .with("how", how)
                .run(handle);
        Sql.of("ANALYZE matched").run(handle);
        return versions && paired > 0 ? paired + pair(how, entries, key, true) : paired;
    }

    long freeRows() {
        return count("staged_row") - count("matched");
    }

    /** It counts, because a plan that hopes for an early hit is quadratic when there is none. */
    boolean any(String tableAndCondition) {
        return count(tableAndCondition) > 0;
    }

    long count(String tableAndCondition) {
        return Sql.of("SELECT count(*) FROM " + tableAndCondition).number(handle);
    }
}
