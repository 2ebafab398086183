package dev.plumbline.app.outside;

import dev.plumbline.app.drift.Measures;
import dev.plumbline.internal.Row;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Dimension;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Sums one summary and the ledger by cell, and joins the two. */
record CellQuery(
        CheckedMapping source,
        SummaryTable summary,
        DayRange period,
        @Nullable String accountId) {

    /**
     * Both sides' sums for one account, day, dimension and currency.
     *
     * @param currency null for a summary row that names none, and has no ledger row to take it from
     * @param tolerance up to which two amounts agree
     * @param mixed whether the summary has one row for what the ledger has in several currencies
     */
    record Sums(
            String accountId,
            LocalDate day,
            String dimension,
            @Nullable String currency,
            Measures ledger,
            Measures summary,
            BigDecimal tolerance,
            boolean notANumber,
            boolean mixed) {
        /** Above zero where the summary is higher. The amount decides, then the count, then the tokens. */
        int direction() {
            Measures difference = summary.minus(ledger);
            if (difference.amount().signum() != 0) {
                return difference.amount().signum();
            }
            return Long.signum(difference.entries() != 0 ? difference.entries() : difference.tokens());
        }
    }

    /** With the ledger's total in each currency. */
    record Result(Map<String, Measures> ledger, List<Sums> cells) {}

    Result run(Handle handle, boolean agreeing) {
        boolean inherited = summary.takesCurrencyFrom(source.ledger());
        Sql query = Sql.file(CellQuery.class, "compare")
                .define(
                        "ledger",
                        grouped(source.ledger(), "count(*)", source.ledger().currency()))
                .define(
                        "summary",
                        grouped(
                                summary.side(),
                                TokenColumns.sum(summary.entries()),
                                inherited ? "NULL::text" : summary.side().currency()))
                .define("same_currency", summary.side().currencies().isPresent() ? "l.currency = s.currency" : "true")
                .define(
                        "mixed",
                        inherited ? "count(l.currency) OVER (PARTITION BY l.account, l.day, l.dimension) > 1" : "false")
                .define("not_a_number", AmountColumn.NOT_A_NUMBER)
                .define(
                        "tolerance",
                        source.ledger().amounts().tolerance(summary.side().amounts(), "additions", "size"))
                .define("entries", entries())
                .define(
                        "tokens",
                        source.ledger().tokens().countTheSameAs(summary.side().tokens()) ? "tokens" : "ledger_tokens");
        var totals = new HashMap<String, Measures>();
        var cells = new ArrayList<Sums>();
        // Not streamed: PostgreSQL gives a cursor no parallel workers.
        query.with("account", accountId)
                .with("agreeing", agreeing)
                .list(
                        handle,
                        row -> row.textOrNull("account") == null
                                ? totals.put(row.text("total_currency"), Measures.read(row, "total")) == null
                                : cells.add(sums(row)));
        return new Result(totals, cells);
    }

    boolean hasExcess(Handle handle) {
        return run(handle, false).cells().stream().anyMatch(cell -> cell.direction() > 0);
    }

    private static Sums sums(Row row) {
        Measures ledger = Measures.read(row, "ledger");
        Measures summary = row.flag("mixed") ? ledger : Measures.read(row, "summary");
        return new Sums(
                row.text("account"),
                row.day("day"),
                row.text("dimension"),
                row.textOrNull("currency"),
                ledger,
                row.flag("missing") && !summary.equals(ledger) ? Measures.ZERO : summary,
                row.decimal("tolerance"),
                row.flag("not_a_number"),
                row.flag("mixed"));
    }

    private String grouped(Side side, String entries, String currency) {
        Dimension dimension = summary.definition().dimension();
        // In a period of one day, no ledger row's time needs converting to a day.
        boolean oneDay = period.length() == 1 && side.equals(source.ledger());
        return "SELECT " + side.account().key() + " AS account, "
                + (oneDay ? "date '" + period.from() + "'" : side.times().day()) + " AS day, "
                + side.label(dimension) + " AS dimension, " + currency + " AS currency, count(*) AS row_count, "
                + entries + " AS entries, "
                + side.amounts().sum() + " AS amount, " + side.amounts().size() + " AS size, "
                + side.tokens().sum() + " AS tokens " + side.rows(period, accountId)
                + " GROUP BY 1" + (oneDay ? "" : ", 2") + (dimension == Dimension.NONE ? "" : ", 3")
                + (side.currencies().isEmpty() ? "" : ", 4");
    }

    private String entries() {
        if (summary.entries().isEmpty()) {
            return "ledger_entries";
        }
        return summary.entriesPartial() ? "greatest(entries, ledger_entries)" : "entries";
    }
}
