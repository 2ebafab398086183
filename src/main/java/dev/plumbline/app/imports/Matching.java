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
 * Pairs staged rows with candidate entries, one to one, in the temporary table {@code matched}. A row that ends with
 * no pair is new. The column {@code how} is one of:
 *
 * <ul>
 *   <li>{@code same}: the entry equals the row, or did so before a correction
 *   <li>{@code revised}: it has the row's id, or its account, time and dimensions, and differs otherwise
 *   <li>{@code other}: it has the row's id, and differs in what no correction can change
 *   <li>{@code remapped}: it came from the same text, read in another way
 *   <li>{@code similar}: it has the row's account, and its time and amount apart from rounding
 *   <li>{@code overlapping}, with no entry: the row lies where an earlier import has entries that the file lacks
 * </ul>
 */
record Matching(Handle handle, Staged staged) {

    static final String UNPAIRED_ROWS = "staged_row r WHERE NOT EXISTS (SELECT FROM matched m WHERE m.n = r.n)";
    static final String UNPAIRED_ENTRIES =
            "candidate e WHERE NOT removed AND NOT EXISTS (SELECT FROM matched m WHERE m.id = e.id)";

    static final String UNPAIRED_VERSIONS =
            "candidate_version e WHERE NOT EXISTS (SELECT FROM matched m WHERE m.id = e.id)";

    /**
     * The entries as they were after these same files were last imported. Say that one entry was corrected from 10 to
     * 12, and another from 12 to 15. The old file's 12 must pair with the second, so that its 10 can pair with the
     * first.
     */
    private static final String AS_LEFT_BY_THIS_FILE = """
            (SELECT DISTINCT ON (id) * FROM candidate_version WHERE since <= (SELECT max(id) FROM source WHERE same_rows)
             ORDER BY id, since DESC) e WHERE NOT EXISTS (SELECT FROM matched m WHERE m.id = e.id)""";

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
        findConflicts(OnRevision.REFUSE);
        boolean allNew = unpairedRows() == staged.rows();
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
        for (String entries : List.of(AS_LEFT_BY_THIS_FILE, UNPAIRED_ENTRIES, UNPAIRED_VERSIONS)) {
            boolean versions = !entries.equals(UNPAIRED_ENTRIES);
            byDigest += pair(
                    "same", entries + WITHOUT_IDS + " AND row_digest IS NOT NULL", "used_at, row_digest", versions);
            byAmount += findImportedWithoutDigest(entries, versions);
        }
        return new Same(byDigest, byAmount);
    }

    private void byId() {
        String other = Stream.concat(
                        Stream.of("r.account_id <> e.account_id OR r.used_at <> e.used_at"),
                        Stream.of(Field.KIND, Field.MODEL, Field.FEATURE, Field.API_KEY)
                                .filter(staged.mapping()::has)
                                .map(field -> "r.%1$s <> e.%1$s AND e.%1$s::text <> ''".formatted(field.key())))
                .collect(Collectors.joining(" OR "));
        String sameTokens = staged.tokenColumns().stream()
                .map(" AND r.%1$s = e.%1$s"::formatted)
                .collect(Collectors.joining("", "true", ""));
        Sql.file(Matching.class, "by-id")
                .define("other_charge", other)
                .define("same_tokens", sameTokens)
                .run(handle);
    }

    /** Release 1.0.0 read fewer columns, so only those that its entries have filled are compared. */
    private long findImportedWithoutDigest(String unpaired, boolean versions) {
        String entries = unpaired + " AND row_digest IS NULL AND id ~ '^import-[0-9]+-[0-9a-f]{20}'";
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
                "(SELECT *, substring(id, '^import-[0-9]+-[0-9a-f]{20}') AS former_id FROM " + entries + ") e",
                String.join(", ", key),
                versions);
    }

    /**
     * Pairs the remaining rows. For {@code KEEP} similar entries go first: such a row is the same call, not a revision.
     */
    void findConflicts(OnRevision choice) {
        if (choice == OnRevision.SEPARATE || !any("candidate") || unpairedRows() == 0) {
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
        Sql.file(Matching.class, "overlapping")
                .define("unpaired_rows", UNPAIRED_ROWS)
                .with("keeping", keeping)
                .run(handle);
    }

    /** Rows and entries with equal figures pair first, so that as few as possible need a correction. */
    private void findRevised() {
        String key = "account_id, used_at, kind, model, feature, api_key";
        String tokens =
                staged.tokenColumns().stream().map(column -> ", " + column).collect(Collectors.joining());
        for (String figures : new LinkedHashSet<>(List.of(tokens + ", amount", tokens, ""))) {
            // No correction turns a charge into a credit.
            pair("revised", UNPAIRED_ENTRIES + WITHOUT_IDS, key + figures + ", amount < 0", false);
        }
    }

    private void findRemapped() {
        String entries = UNPAIRED_ENTRIES + " AND source IN (SELECT id FROM source WHERE remapped)";
        pair("remapped", entries, "text_digest", false);
        pair("remapped", entries + " AND text_digest IS NULL", "used_at, amount", false);
    }

    /** An entry with several versions may match several rows, but pairs with one. The other rows are tried again. */
    private long pair(String how, String entries, String key, boolean versions) {
        if (!any(entries) || unpairedRows() == 0) {
            return 0;
        }
        String[] parts = key.split(", ", -1);
        String names = IntStream.range(0, parts.length).mapToObj(i -> "key" + i).collect(Collectors.joining(", "));

        long paired = Sql.file(Matching.class, "pair")
                .define("key", key)
                .define("key_names", names)
                .define("rows", UNPAIRED_ROWS)
                .define("entries", entries)
                .define("distinct", versions ? "DISTINCT ON (min(id))" : "")
                .with("how", how)
                .run(handle);
        Sql.of("ANALYZE matched").run(handle);
        return versions && paired > 0 ? paired + pair(how, entries, key, true) : paired;
    }

    long unpairedRows() {
        return count("staged_row") - count("matched");
    }

    /** Counts, because the plan for EXISTS expects an early hit and takes quadratic time when there is none. */
    boolean any(String tableAndCondition) {
        return count(tableAndCondition) > 0;
    }

    long count(String tableAndCondition) {
        return Sql.of("SELECT count(*) FROM " + tableAndCondition).number(handle);
    }
}
