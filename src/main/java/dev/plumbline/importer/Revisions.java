package dev.plumbline.importer;

import dev.plumbline.db.Row;
import dev.plumbline.db.Sql;
import dev.plumbline.importer.BadFile.Remedy;
import dev.plumbline.ledger.Money;
import java.util.Map;
import org.jdbi.v3.core.Handle;

/** The rows that {@link Pairing} found in the ledger with other figures. */
final class Revisions {

    private static final String PAIRS = """
            FROM import_pair p JOIN import_row r USING (line) JOIN import_known k ON k.id = p.id WHERE p.revised""";

    private Revisions() {}

    static BadFile refusal(Handle handle, Mapping mapping, long revised) {
        return Sql.of("""
                        SELECT r.*, k.id, k.amount AS held_amount, k.input_tokens AS held_input_tokens,
                               k.output_tokens AS held_output_tokens""")
                .then(PAIRS)
                .then("ORDER BY line LIMIT 1")
                .one(handle, row -> describe(row, mapping, revised));
    }

    private static BadFile describe(Row row, Mapping mapping, long revised) {
        Map<Field, String> columns = mapping.columnNames();
        var amount = new Money(row.decimal("amount"), row.text("currency"));
        var held = new Money(row.decimal("held_amount"), row.text("currency"));
        Field tokens = mapping.has(Field.INPUT_TOKENS) && row.number("input_tokens") != row.number("held_input_tokens")
                ? Field.INPUT_TOKENS
                : Field.OUTPUT_TOKENS;
        boolean sameAmount = amount.equals(held);
        boolean sameTokens = row.number(tokens.key()) == row.number("held_" + tokens.key());
        String column = sameAmount || !columns.containsKey(Field.AMOUNT)
                ? columns.get(sameTokens ? Field.INPUT_PRICE : tokens)
                : columns.get(Field.AMOUNT);
        String change = sameAmount
                ? "the row has " + row.number(tokens.key()) + " " + tokens.key() + ", but the ledger has "
                        + row.number("held_" + tokens.key())
                : "the amount is " + amount + ", but the ledger has " + held;
        return BadFile.at(
                row.number("line"),
                column,
                change + " for the same " + (mapping.has(Field.ID) ? "id" : "account, time and dimensions")
                        + " (entry " + Cell.quoted(row.text("id")) + "). "
                        + (revised == 1 ? "1 row is" : revised + " rows are") + " revised, and nothing was imported.",
                mapping.has(Field.ID) ? Remedy.REVISION : Remedy.REVISION_OR_SEPARATE);
    }

    /** A query for the corrections. Each has its entry's day and dimensions, so their summaries end as revised. */
    static String corrections(Mapping mapping) {
        return """
                SELECT e.id || '#correction-' || (d.corrections + 1), e.id, e.account_id, e.kind, e.currency, e.used_at,
                       e.model, e.feature, e.api_key, d.amount, d.input_tokens, d.output_tokens, NULL, NULL
                FROM plumbline.ledger_entry e JOIN (
                    SELECT k.id, k.corrections, trim_scale(r.amount - k.amount) AS amount, %s, %s
                    %s) d USING (id)""".formatted(difference(mapping, Field.INPUT_TOKENS), difference(mapping, Field.OUTPUT_TOKENS), PAIRS);
    }

    private static String difference(Mapping mapping, Field tokens) {
        return (mapping.has(tokens) ? "r." + tokens.key() + " - k." + tokens.key() : "0") + " AS " + tokens.key();
    }
}
