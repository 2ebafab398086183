package dev.plumbline.bench;

import static dev.plumbline.bench.SkewedLedger.within;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Summary;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.function.Function;

/** A summary table, and the SQL that anyone would write for it. It is both the peer and the check on the product. */
record PlainSummary(String schema, String name) {
    static final List<PlainSummary> OWN = in("plumbline");

    /** A peer writes to copies, so that it cannot rearrange the product's rows. */
    static final List<PlainSummary> COPIES = in("bench");

    /** Each aggregate fits in memory, each of two connections has a core to itself, and pages are read in order. */
    private static final String TUNING = "SET LOCAL work_mem = '512MB'; SET LOCAL jit = off;"
            + " SET LOCAL max_parallel_workers_per_gather = 0; SET LOCAL enable_indexscan = off";

    private static List<PlainSummary> in(String schema) {
        return Summary.OWN.stream()
                .map(projection -> new PlainSummary(schema, projection.name()))
                .toList();
    }

    String table() {
        return schema + ".daily_by_" + name;
    }

    String dimension() {
        return name.equals("account") ? "''" : name;
    }

    String insert(DayRange period) {
        return "INSERT INTO " + table() + " (day, account_id, dimension, amount, entries, tokens) "
                + sums(within(period)) + " ORDER BY 1, 2, 3";
    }

    private String sums(String condition) {
        return """
                SELECT day, account_id, %s::text COLLATE "C" AS dimension, sum(amount) AS amount, count(*) AS entries,
                       sum(input_tokens + output_tokens) AS tokens
                FROM plumbline.ledger_entry WHERE kind = 'usage' AND %s GROUP BY 1, 2, 3""".formatted(dimension(), condition);
    }

    /** Each cell that differs from the ledger, with both amounts. */
    private List<String> differences(Db db, DayRange period, String entries) {
        return db.database().read(handle -> {
            handle.execute(TUNING);
            return handle.createQuery(
                            """
                    SELECT concat_ws(' ', '%s', day, account_id, dimension,
                                     trim_scale(coalesce(l.amount, 0)), trim_scale(coalesce(s.amount, 0)))
                    FROM (%s) l FULL JOIN (SELECT * FROM %s WHERE %s) s USING (day, account_id, dimension)
                    WHERE l.entries IS DISTINCT FROM s.entries OR l.tokens <> s.tokens OR l.amount <> s.amount
                    """.formatted(name, sums(within(period) + " AND " + entries), table(), within(period)))
                    .mapTo(String.class)
                    .list();
        });
    }

    /** Four full joins. */
    static List<String> differences(Db db, List<PlainSummary> summaries, DayRange period, String entries) {
        return onBothCores(summaries, summary -> summary.differences(db, period, entries)).stream()
                .flatMap(List::stream)
                .toList();
    }

    static void assertEqualToLedger(Db db, List<PlainSummary> summaries, DayRange period) {
        assertThat(differences(db, summaries, period, "true")).isEmpty();
    }

    static void deleteAndReinsert(Db db, List<PlainSummary> summaries, DayRange period) {
        onBothCores(summaries, summary -> {
            db.run(TUNING + "; DELETE FROM " + summary.table() + " WHERE " + within(period) + "; "
                    + summary.insert(period));
            return summary;
        });
    }

    /** Makes {@link #COPIES} anew, with the same indexes and the product's rows that meet the condition. */
    static void copy(Db db, String condition) {
        onBothCores(COPIES, copy -> {
            db.run("""
                    DROP TABLE IF EXISTS %1$s;
                    CREATE TABLE %1$s (LIKE plumbline.daily_by_%2$s INCLUDING ALL) WITH (fillfactor = 85);
                    INSERT INTO %1$s SELECT * FROM plumbline.daily_by_%2$s WHERE %3$s""".formatted(copy.table(), copy.name, condition));
            db.run("VACUUM (ANALYZE) " + copy.table());
            return copy;
        });
    }

    private static <T> List<T> onBothCores(List<PlainSummary> summaries, Function<PlainSummary, T> work) {
        var threads = Executors.newFixedThreadPool(2);
        try {
            return summaries.stream()
                    .map(summary -> CompletableFuture.supplyAsync(() -> work.apply(summary), threads))
                    .toList()
                    .stream()
                    .map(CompletableFuture::join)
                    .toList();
        } finally {
            threads.shutdown();
        }
    }
}
