package dev.plumbline.app.drift;

import dev.plumbline.internal.Row;
import dev.plumbline.ledger.Summary;
import java.math.BigDecimal;
import java.time.LocalDate;

/**
 * A summary cell before and after a rebuild.
 *
 * @param corrected false where the rebuild only counted the cell's open messages
 */
public record RebuiltCell(
        long rebuildId,
        Summary projection,
        String accountId,
        String accountName,
        String currency,
        LocalDate day,
        String dimension,
        boolean corrected,
        Measures before,
        Measures after) {

    static final String SELECT = """
            SELECT c.*, coalesce(a.name, c.account_id) AS name, coalesce(a.currency, 'XXX') AS currency
            FROM plumbline.rebuild_cell c LEFT JOIN plumbline.account a ON a.id = c.account_id WHERE true""";

    public BigDecimal change() {
        return after.amount().subtract(before.amount());
    }

    static RebuiltCell read(Row row) {
        return new RebuiltCell(
                row.number("rebuild_id"),
                Summary.own(row.text("projection")),
                row.text("account_id"),
                row.text("name"),
                row.text("currency"),
                row.day("day"),
                row.text("dimension"),
                row.flag("corrected"),
                new Measures(row.decimal("amount_before"), row.number("entries_before"), row.number("tokens_before")),
                new Measures(row.decimal("amount_after"), row.number("entries_after"), row.number("tokens_after")));
    }
}
