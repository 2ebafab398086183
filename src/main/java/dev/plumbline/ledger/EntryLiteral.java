package dev.plumbline.ledger;

import java.math.BigDecimal;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes entries as the text of the SQL type new_entry, whose fields are in this order. */
final class EntryLiteral {

    private EntryLiteral() {}

    /** The driver's own array of texts would have to be converted on the server, which adds a tenth to a single append. */
    static String arrayOf(List<Entry> entries) {
        var array = new StringJoiner(",", "{", "}");
        entries.forEach(entry -> array.add(field(of(entry))));
        return array.toString();
    }

    private static String of(Entry entry) {
        Usage usage = entry.usage();
        var row = new StringJoiner(",", "(", ")");
        row.add(field(entry.id()))
                .add(field(entry.accountId()))
                .add(entry.kind().key())
                .add(field(entry.amount().amount()))
                .add(field(entry.amount().currency()))
                .add(entry.usedAt().toString())
                .add(field(usage.model()))
                .add(field(usage.feature()))
                .add(field(usage.apiKey()))
                .add(field(entry.corrects()))
                .add(array(usage.otherUnits(), Quantity::unit))
                .add(array(usage.otherUnits(), Quantity::count))
                .add(array(usage.otherUnits(), Quantity::price));
        for (TokenClass each : TokenClass.values()) {
            row.add(Long.toString(usage.tokens(each))).add(field(usage.price(each)));
        }
        return row.toString();
    }

    private static String array(List<Quantity> quantities, Function<Quantity, @Nullable Object> part) {
        if (quantities.isEmpty()) {
            return "";
        }
        var array = new StringJoiner(",", "{", "}");
        for (Quantity quantity : quantities) {
            Object value = part.apply(quantity);
            array.add(value == null ? "NULL" : field(value));
        }
        return field(array.toString());
    }

    /** In a row, nothing at all stands for NULL. Rows and arrays quote alike. */
    private static String field(@Nullable Object value) {
        if (value == null) {
            return "";
        }
        return value instanceof BigDecimal decimal
                ? decimal.toPlainString()
                : '"' + value.toString().replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }
}
