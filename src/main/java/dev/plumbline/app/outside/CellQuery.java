package dev.plumbline.app.outside;

import dev.plumbline.app.drift.Measures;
import dev.plumbline.internal.Row;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Dimension;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Sums one summary and the ledger by cell, and joins the two. */
record CellQuery(
        CheckedMapping source,
        SummaryTable summary,
        DayRange period,
        @Nullable String accountId) {

    /** Whatever agrees or is not compared comes back on the summary's side as the ledger has it. */
    private static final String QUERY = """
            WITH l AS (%s),
            s AS (%s),
            sides AS (
                SELECT account, day, dimension, s.row_count IS NULL AS missing,
                       coalesce(l.amount, 0) AS ledger_amount, coalesce(l.entries, 0) AS ledger_entries,
                       coalesce(l.tokens, 0) AS ledger_tokens, coalesce(s.amount, 0) AS amount,
                       coalesce(s.entries, 0) AS entries, coalesce(s.tokens, 0) AS tokens,
                       coalesce(l.row_count, 0) + coalesce(s.row_count, 0) AS additions, greatest(l.size, s.size) AS size
                FROM l FULL JOIN s USING (account, day, dimension)),
            cells AS (
                SELECT *, size >= %s AS not_a_number, %s AS summary_amount, %s AS summary_entries, %s AS summary_tokens
                FROM sides),
            listed AS (
                SELECT * FROM cells
                WHERE :agreeing OR not_a_number OR summary_amount <> ledger_amount OR summary_entries <> ledger_entries
                   OR summary_tokens <> ledger_tokens),
            total AS (
                SELECT coalesce(sum(amount), 0) AS total_amount, coalesce(sum(entries), 0) AS total_entries,
                       coalesce(sum(tokens), 0) AS total_tokens
                FROM l)
            SELECT * FROM listed FULL JOIN total ON false ORDER BY day, account, dimension
            """;

    /** A cell before its account has a name and its difference an outlook. */
    record Sums(
            String accountId, LocalDate day, String dimension, Measures ledger, Measures summary, boolean notANumber) {
        /** Above zero where the summary is higher. The amount decides, then the count, then the tokens. */
        int direction() {
            Measures difference = summary.minus(ledger);
            if (difference.amount().signum() != 0) {
                return difference.amount().signum();
            }
            return Long.signum(difference.entries() != 0 ? difference.entries() : difference.tokens());
        }
    }

    record Result(Measures ledger, List<Sums> cells) {}

    Result run(Handle handle, boolean agreeing) {
        String text = QUERY.formatted(
                grouped(source.ledger(), "count(*)"),
                grouped(summary.side(), TokenColumns.sum(summary.entries())),
                AmountColumn.NOT_A_NUMBER,
                amount(),
                entries(),
                source.ledger().tokens().countTheSameAs(summary.side().tokens()) ? "tokens" : "ledger_tokens");
        var totals = new ArrayList<Measures>();
        var cells = new ArrayList<Sums>();
        // Not streamed: PostgreSQL gives a cursor no parallel workers.
        Sql.of(text)
                .with("account", accountId)
                .with("agreeing", agreeing)
                .list(
                        handle,
                        row -> row.textOrNull("account") == null
                                ? totals.add(Measures.read(row, "total"))
                                : cells.add(sums(row)));
        return new Result(totals.get(0), cells);
    }

    boolean hasExcess(Handle handle) {
        return run(handle, false).cells().stream().anyMatch(cell -> cell.direction() > 0);
    }

    private static Sums sums(Row row) {
        Measures ledger = Measures.read(row, "ledger");
        Measures summary = Measures.read(row, "summary");
        return new Sums(
                row.text("account"),
                row.day("day"),
                row.text("dimension"),
                ledger,
                row.flag("missing") && !summary.equals(ledger) ? Measures.ZERO : summary,
                row.flag("not_a_number"));
    }

    private String grouped(Side side, String entries) {
        Dimension dimension = summary.projection().dimension();
        // The ledger's rows of a single day need no conversion each to tell which day that is.
        boolean oneDay = period.length() == 1 && side.equals(source.ledger());
        return "SELECT " + side.account().key() + " AS account, "
                + (oneDay ? "date '" + period.from() + "'" : side.times().day()) + " AS day, "
                + side.label(dimension) + " AS dimension, count(*) AS row_count, " + entries + " AS entries, "
                + side.amounts().sum() + " AS amount, " + side.amounts().size() + " AS size, "
                + side.tokens().sum() + " AS tokens " + side.rows(period, accountId)
                + " GROUP BY 1" + (oneDay ? "" : ", 2") + (dimension == Dimension.NONE ? "" : ", 3");
    }

    /**
     * Each addition of floats can be off by half a unit in the sum's last place, and reading a float by half of 1e-12.
     * The tolerance is twice the worst that those add up to, with 50 additions more for a large sum's cast to 15 digits.
     */
    private String amount() {
        double precision = Math.max(
                source.ledger().amounts().precision(), summary.side().amounts().precision());
        if (precision == 0) {
            return "amount";
        }
        String tolerance = "1e-9 + (additions + 50) * (1e-12 + " + precision + "::float8 * greatest(size, 1e-9))";
        return "CASE WHEN amount <> ledger_amount AND (size >= " + AmountColumn.NOT_A_NUMBER
                + " OR abs(amount - ledger_amount) > " + tolerance + ") THEN amount ELSE ledger_amount END";
    }

    private String entries() {
        if (summary.entries().isEmpty()) {
            return "ledger_entries";
        }
        return summary.entriesPartial() ? "greatest(entries, ledger_entries)" : "entries";
    }
}
