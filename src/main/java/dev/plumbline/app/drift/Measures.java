package dev.plumbline.app.drift;

import dev.plumbline.internal.Row;
import dev.plumbline.ledger.Money;
import java.math.BigDecimal;

/** What a summary cell holds. The amount is in the currency of the cell's account. */
public record Measures(BigDecimal amount, long entries, long tokens) {

    public static final Measures ZERO = new Measures(BigDecimal.ZERO, 0, 0);

    public Measures {
        amount = Money.normal(amount);
    }

    /** Reads the columns PREFIX_amount, PREFIX_entries and PREFIX_tokens. */
    public static Measures read(Row row, String prefix) {
        var read = new Measures(
                row.decimal(prefix + "_amount"), row.number(prefix + "_entries"), row.number(prefix + "_tokens"));
        return read.isZero() ? ZERO : read;
    }

    public Measures plus(Measures other) {
        return other.isZero()
                ? this
                : new Measures(amount.add(other.amount), entries + other.entries, tokens + other.tokens);
    }

    public Measures minus(Measures other) {
        return new Measures(amount.subtract(other.amount), entries - other.entries, tokens - other.tokens);
    }

    public boolean isZero() {
        return entries == 0 && tokens == 0 && amount.signum() == 0;
    }
}
