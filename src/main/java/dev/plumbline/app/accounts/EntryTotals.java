package dev.plumbline.app.accounts;

import dev.plumbline.internal.Row;
import java.math.BigDecimal;
import java.util.List;

/**
 * The sums over all entries of a filter.
 *
 * @param currencies empty where all are in the account's. With several, the amount means nothing
 */
public record EntryTotals(long entries, BigDecimal amount, long tokens, List<String> currencies) {

    static final String COLUMNS = """
            count(*) AS entries, coalesce(sum(amount), 0) AS amount,
            coalesce(sum(plumbline.tokens_of(e)), 0) AS tokens""";

    public static EntryTotals read(Row row) {
        return new EntryTotals(row.number("entries"), row.decimal("amount"), row.number("tokens"), List.of());
    }

    public EntryTotals in(List<String> those) {
        return new EntryTotals(entries, amount, tokens, those);
    }
}
