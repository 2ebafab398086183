package dev.plumbline.app.imports;

import dev.plumbline.internal.Cancellation;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.Money;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.result.ResultIterator;
import org.jspecify.annotations.Nullable;

/**
 * Pairs rows and entries that have the same account, and the same time and amount at the coarser of their precisions.
 */
final class NearMatches {

    private static final int BATCH = 5_000;

    /** Amounts are compared to at least the cent, so 5 does not pass for a rounded 5.40. */
    static final int FEWEST_DECIMALS = 2;

    /** A row or an entry. Its account is a hash, which Java and the server put in the same order. */
    private record Charge(
            long account,
            Instant time,
            BigDecimal amount,
            long n,
            @Nullable String id,
            long source) {
        static final Comparator<Charge> BY_MOMENT =
                Comparator.comparingLong(Charge::account).thenComparing(Charge::time);
    }

    record TimePrecision(String unit, String zone) {}

    private final Handle handle;
    private final String candidates;
    private final List<Charge> rows = new ArrayList<>();
    private final List<Charge> entries = new ArrayList<>();

    private NearMatches(Handle handle, String candidates) {
        this.handle = handle;
        this.candidates = candidates;
    }

    /** An older export has the amounts that entries had before their corrections. */
    static void find(Handle handle) {
        new NearMatches(handle, Matching.UNPAIRED_ENTRIES).find();
        new NearMatches(handle, Matching.UNPAIRED_VERSIONS).find();
    }

    private void find() {
        List<TimePrecision> precisions = Sql.of(
                        "SELECT DISTINCT unit, zone FROM source WHERE id IN (SELECT source FROM " + candidates
                                + " AND within_rows) ORDER BY 1 DESC")
                .list(handle, TimePrecision.class);
        // Equal amounts go first, so that a rounded amount cannot take their entry. A time may be cut short or rounded.
        for (boolean exact : List.of(true, false)) {
            for (TimePrecision precision : precisions) {
                pair(precision, "used_at", exact);
                if (!precision.unit().equals("microsecond")) {
                    pair(precision, "used_at + least(('1 ' || :unit)::interval, '1 s') / 2", exact);
                }
            }
        }
    }

    /** Both sides come sorted, and rounding keeps their order, so one pass finds the pairs. */
    private void pair(TimePrecision precision, String time, boolean exact) {
        Sql sides = Sql.file(NearMatches.class, "side")
                .define("time", time)
                .define("rows", Matching.UNPAIRED_ROWS)
                .define("entries", candidates)
                .with("unit", precision.unit())
                .with("zone", precision.zone());
        try (var left = sorted(sides, "rows", "entries");
                var right = sorted(sides, "entries", "rows")) {
            Charge row = next(left);
            Charge entry = next(right);
            while (row != null && entry != null) {
                int order = Charge.BY_MOMENT.compare(row, entry);
                if (order == 0 && (exact || !isRounded(row.amount(), entry.amount()))) {
                    order = row.amount().compareTo(entry.amount());
                }
                if (order == 0) {
                    rows.add(row);
                    entries.add(entry);
                    saveIf(rows.size() == BATCH);
                }
                row = order <= 0 ? next(left) : row;
                entry = order >= 0 ? next(right) : entry;
            }
        }
        saveIf(!rows.isEmpty());
        Sql.of("ANALYZE matched").run(handle);
    }

    private ResultIterator<Charge> sorted(Sql sides, String side, String other) {
        return sides.define("side", side)
                .define("other", other)
                .cursor(
                        handle,
                        row -> new Charge(
                                row.number("account"),
                                row.instant("time"),
                                Money.normal(row.decimal("amount")),
                                row.number("n"),
                                row.textOrNull("id"),
                                row.number("source")));
    }

    private static @Nullable Charge next(Iterator<Charge> charges) {
        Cancellation.check();
        return charges.hasNext() ? charges.next() : null;
    }

    /** A spreadsheet rounds what it shows, and cuts off what follows the 15th digit. */
    private static boolean isRounded(BigDecimal one, BigDecimal other) {
        int decimals = Math.max(FEWEST_DECIMALS, Math.min(one.scale(), other.scale()));
        return Stream.of(RoundingMode.HALF_UP, RoundingMode.DOWN)
                .anyMatch(mode -> one.setScale(decimals, mode).compareTo(other.setScale(decimals, mode)) == 0);
    }

    private void saveIf(boolean due) {
        if (due) {
            Sql.of("""
                    INSERT INTO matched SELECT DISTINCT ON (id) *, 'similar' FROM unnest(:rows, :ids, :sources) pair (n, id, source)
                    WHERE NOT EXISTS (SELECT FROM matched m WHERE m.id = pair.id)""")
                    .with("rows", rows.stream().mapToLong(Charge::n).toArray())
                    .with("ids", entries.stream().map(Charge::id).toArray(String[]::new))
                    .with("sources", entries.stream().mapToLong(Charge::source).toArray())
                    .run(handle);
            rows.clear();
            entries.clear();
        }
    }
}
