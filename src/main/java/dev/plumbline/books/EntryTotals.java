package dev.plumbline.books;

import dev.plumbline.db.Row;
import java.math.BigDecimal;

/** The sums over all entries of a filter. */
public record EntryTotals(long entries, BigDecimal amount, long inputTokens, long outputTokens) {

    static final String COLUMNS = """
            count(*) AS entries, coalesce(sum(amount), 0) AS amount,
            coalesce(sum(input_tokens), 0) AS input_tokens, coalesce(sum(output_tokens), 0) AS output_tokens""";

    public static EntryTotals read(Row row) {
        return new EntryTotals(
                row.number("entries"), row.decimal("amount"), row.number("input_tokens"), row.number("output_tokens"));
    }
}
