package dev.plumbline.app.outside;

import static java.util.Objects.requireNonNull;

import dev.plumbline.app.drift.SummaryTotals;
import dev.plumbline.app.drift.UsageTotals;
import dev.plumbline.db.Database;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.Account;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Dimension;
import dev.plumbline.ledger.Summary;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Handle;

/** The totals of an outside source's summaries, on the days that are compared. */
record OutsideTotals(Database database, CheckedMapping source, OutsideAccounts accounts) implements SummaryTotals {
    private static final String NO_ENTRIES =
            "(SELECT '' AS account, current_date AS day, '' AS currency WHERE false) e";

    @Override
    public UsageTotals usage(Summary summaryType, DayRange period) {
        SummaryTable summary = source.summaries().stream()
                .filter(table -> table.definition().equals(summaryType))
                .findFirst()
                .orElseThrow();
        return UsageTotals.of(
                summaryType,
                period,
                database.read(
                        handle -> Coverage.since(Coverage.of(handle, source).from(summary), period)
                                .map(days -> lines(handle, summary, days))
                                .orElse(List.of())));
    }

    private List<UsageTotals.Line> lines(Handle handle, SummaryTable summary, DayRange days) {
        Side side = summary.side();
        Dimension dimension = summary.definition().dimension();
        List<UsageTotals.Line> lines = Sql.file(OutsideTotals.class, "usage")
                .define("day", side.times().day())
                .define("key", dimension == Dimension.NONE ? side.account().key() : side.label(dimension))
                .define("amount", side.amounts().sum())
                .define("entries", summary.entries().isEmpty() ? "NULL::bigint" : TokenColumns.sum(summary.entries()))
                .define(
                        "tokens",
                        side.tokens().countTheSameAs(source.ledger().tokens())
                                ? side.tokens().sum()
                                : "NULL::bigint")
                .define("account", side.account().key())
                .define("rows", side.rows(days, null))
                .define("currency", side.currency())
                .define(
                        "currencies",
                        summary.takesCurrencyFrom(source.ledger()) ? source.entries(days, Dimension.NONE) : NO_ENTRIES)
                .with("most", UsageTotals.MOST_LINES)
                .list(handle, UsageTotals.Line.class);
        if (dimension != Dimension.NONE) {
            return lines;
        }
        Map<String, Account> named = accounts.named(
                handle, lines.stream().map(UsageTotals.Line::key).distinct().toList());
        return lines.stream()
                .map(line -> new UsageTotals.Line(
                        line.day(),
                        line.key(),
                        requireNonNull(named.get(line.key())).name(),
                        line.currency(),
                        line.amount(),
                        line.internal(),
                        line.entries(),
                        line.tokens()))
                .toList();
    }
}
