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

    /** Both sides' sums for one account, day and dimension. */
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
        Sql query = Sql.file(CellQuery.class, "compare")
                .define("ledger", grouped(source.ledger(), "count(*)"))
                .define("summary", grouped(summary.side(), TokenColumns.sum(summary.entries())))
                .define("not_a_number", AmountColumn.NOT_A_NUMBER)
                .define("amount", amount())
                .define("entries", entries())
                .define(
                        "tokens",
                        source.ledger().tokens().countTheSameAs(summary.side().tokens()) ? "tokens" : "ledger_tokens");
        var totals = new ArrayList<Measures>();
        var cells = new ArrayList<Sums>();
        // Not streamed: PostgreSQL gives a cursor no parallel workers.
        query.with("account", accountId)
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
        Dimension dimension = summary.definition().dimension();
        // In a period of one day, no ledger row's time needs converting to a day.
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
