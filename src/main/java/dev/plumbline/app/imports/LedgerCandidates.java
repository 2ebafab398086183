package dev.plumbline.app.imports;

import dev.plumbline.internal.Sql;
import java.time.Instant;
import java.util.List;
import org.jdbi.v3.core.Handle;

/**
 * Copies the ledger's entries that could be the same charges as the staged rows into temporary tables: {@code source},
 * the earlier imports, with number 0 for services; {@code candidate}, their entries as corrected by all but staff; and {@code
 * candidate_version}, the versions that each corrected entry has had.
 */
final class LedgerCandidates {

    private static final String COLUMNS = """
            e.id, coalesce(e.source_id, e.id) AS key, s.id AS source, s.both_have_ids, e.account_id, e.used_at, e.kind,
            e.currency, e.model, e.feature, e.api_key, e.amount AS original, e.amount, %s, e.row_digest, e.text_digest,
            0::bigint AS corrections, false AS changed, false AS by_staff, 0::numeric AS staff_amount, false AS removed""".formatted(Staging.each(tokens -> "e." + tokens.unit()));

    /**
     * Whether an entry was imported in the files' period, and where it lies relative to the first and last row of its
     * account.
     */
    private static final String POSITION = """
            s.id <> 0 AS replaceable, e.used_at BETWEEN first_at - s.early AND last_at + s.late AS within_rows,
            e.used_at - s.late <= first_at OR e.used_at + s.early >= last_at AS at_edge""";

    private static final String COMPARABLE = """
            s.comparable AND e.used_at BETWEEN s.from_at AND s.to_at AND e.corrects IS NULL
            AND e.kind = ANY (:compared_kinds::plumbline.entry_kind[])""";

    /** Every value that an amount could have been rounded or cut from. */
    private static final String UNROUNDED = "numrange(amount - %1$s, amount + %1$s)"
            .formatted("('1e-' || greatest(min_scale(amount), " + NearMatches.FEWEST_DECIMALS + "))::numeric");

    private final Handle handle;
    private final Staged staged;
    private final Instant from;
    private final Instant to;
    private final List<String> busyAccounts;

    LedgerCandidates(Handle handle, Staged staged) {
        this.handle = handle;
        this.staged = staged;
        Sql.of("""
                CREATE TEMPORARY TABLE period ON COMMIT DROP AS
                SELECT min(first_at) AS first_at, max(last_at) AS last_at FROM staged_account; ANALYZE period""").run(handle);
        staged.describedIn(sql("sources")).run(handle);
        from = Sql.of("SELECT min(from_at) FROM source WHERE comparable").one(handle, Instant.class);
        to = Sql.of("SELECT max(to_at) FROM source WHERE comparable").one(handle, Instant.class);
        busyAccounts = sql("busy-accounts").with("from", from).with("to", to).texts(handle);
    }

    /** Whether {@link #gatherNearRows} would leave out entries that {@link #gather} copies. */
    boolean canSkipImportedEntries() {
        return !busyAccounts.isEmpty() && !imports("both_have_ids").isEmpty();
    }

    /** Copies every imported entry in the files' accounts and period, and the entries of services near a row. */
    void gather() {
        gather(imports("true"));
    }

    /** Enough to tell whether any row pairs with an entry. Where both sides have ids, only entries near a row can. */
    void gatherNearRows() {
        gather(imports("NOT both_have_ids"));
    }

    private List<String> imports(String condition) {
        return Sql.of("SELECT id FROM source WHERE id <> 0 AND comparable AND " + condition)
                .texts(handle);
    }

    private void gather(List<String> wholeImports) {
        inPeriod("by-time", wholeImports).run(handle);
        if (!busyAccounts.isEmpty() && !wholeImports.isEmpty()) {
            handle.execute("SET LOCAL enable_nestloop = off");
            inPeriod("by-import", wholeImports).run(handle);
            handle.execute("SET LOCAL enable_nestloop = on");
        }
        handle.execute("ANALYZE candidate (id, key)");
        if (staged.hasIds()) {
            sql("by-id").run(handle);
        }
        if (Sql.of("SELECT count(*) FROM source WHERE remapped").number(handle) > 0) {
            sql("by-text").run(handle);
        }
        // From here on whole tables are joined, and one wrong estimate would make a nested loop quadratic.
        handle.execute("SET LOCAL enable_nestloop = off");
        sql("corrections")
                .define("add_tokens", Staging.each(tokens -> "%1$s = e.%1$s + c.%1$s".formatted(tokens.unit())))
                .define(
                        "sum_tokens",
                        Staging.each(
                                tokens -> "sum(%1$s * (request_id IS NULL)::int) AS %1$s".formatted(tokens.unit())))
                .run(handle);
    }

    private Sql inPeriod(String name, List<String> wholeImports) {
        return sql(name)
                .define("position", POSITION)
                .define("comparable", COMPARABLE)
                .define("unrounded", UNROUNDED)
                .with("compared_kinds", staged.comparedKinds())
                .with("has_ids", staged.hasIds())
                .with("from", from)
                .with("to", to)
                .with("busy", busyAccounts)
                .with("whole", wholeImports);
    }

    private static Sql sql(String name) {
        return Sql.file(LedgerCandidates.class, name).define("columns", COLUMNS);
    }
}
