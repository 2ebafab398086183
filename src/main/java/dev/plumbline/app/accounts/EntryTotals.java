package dev.plumbline.app.accounts;

import dev.plumbline.internal.Row;
import java.math.BigDecimal;

/** The sums over all entries of a filter. */
public record EntryTotals(long entries, BigDecimal amount, long tokens) {

    static final String COLUMNS = """
            count(*) AS entries, coalesce(sum(amount), 0) AS amount,
            coalesce(sum(plumbline.tokens_of(e)), 0) AS tokens""";

    public static EntryTotals read(Row row) {
        return new EntryTotals(row.number("entries"), row.decimal("amount"), row.number("tokens"));
    }
}
