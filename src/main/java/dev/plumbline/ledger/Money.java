package dev.plumbline.ledger;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.text.NumberFormat;
import java.util.Locale;

/** An exact amount in one currency. Two amounts are equal whatever their trailing zeros. */
public record Money(BigDecimal amount, String currency) {

    public Money {
        amount = normal(amount);
    }

    public static Money of(String amount, String currency) {
        return new Money(new BigDecimal(amount), currency);
    }

    /** The amount without trailing zeros or an exponent. */
    public static BigDecimal normal(BigDecimal amount) {
        BigDecimal stripped = amount.stripTrailingZeros();
        return stripped.scale() < 0 ? stripped.setScale(0, RoundingMode.UNNECESSARY) : stripped;
    }

    public Money plus(Money other) {
        if (!currency.equals(other.currency)) {
            throw new IllegalArgumentException(currency + " and " + other.currency + " cannot be added");
        }
        return new Money(amount.add(other.amount), currency);
    }

    public Money abs() {
        return new Money(amount.abs(), currency);
    }

    /** For a sentence: two decimals, or as many as it takes for a small amount not to read as zero. */
    public String rounded(Locale locale) {
        BigDecimal cents = amount.setScale(2, RoundingMode.HALF_UP);
        return format(
                amount.abs().compareTo(new BigDecimal("0.01")) < 0 ? normal(amount.round(new MathContext(2))) : cents,
                locale);
    }

    /** For a sentence in which every digit counts. */
    public String exact(Locale locale) {
        return format(amount, locale);
    }

    private String format(BigDecimal shown, Locale locale) {
        var format = NumberFormat.getNumberInstance(locale);
        format.setMinimumFractionDigits(2);
        format.setMaximumFractionDigits(Math.max(2, shown.scale()));
        return format.format(shown) + " " + currency;
    }

    @Override
    public String toString() {
        return amount.toPlainString() + " " + currency;
    }
}
