package dev.plumbline.ledger;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.text.NumberFormat;
import java.util.Currency;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An exact amount in one currency. Two amounts are equal whatever their trailing zeros. */
public record Money(BigDecimal amount, String currency) {

    /**
     * The ISO 4217 currencies that have other than two decimals.
     *
     * @hidden
     */
    public static final Map<String, Integer> UNUSUAL_DECIMALS = Currency.getAvailableCurrencies().stream()
            .filter(iso -> iso.getDefaultFractionDigits() >= 0 && iso.getDefaultFractionDigits() != 2)
            .collect(Collectors.toUnmodifiableMap(Currency::getCurrencyCode, Currency::getDefaultFractionDigits));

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

    /** A currency's decimals by ISO 4217, and two for a code to which it gives none. */
    public static int decimals(String currency) {
        return UNUSUAL_DECIMALS.getOrDefault(currency, 2);
    }

    /** A cent, a yen, a fils. */
    public static BigDecimal minorUnit(String currency) {
        return BigDecimal.ONE.movePointLeft(decimals(currency));
    }

    /** Reads a price or cap as PostgreSQL writes it. Release 1.0.0 could store NaN and Infinity, which count as none. */
    static @Nullable BigDecimal finiteOrNull(@Nullable String stored) {
        return stored == null || stored.equals("NaN") || stored.endsWith("Infinity") ? null : new BigDecimal(stored);
    }

    /** Throws {@link IllegalArgumentException} for another currency. */
    public Money plus(Money other) {
        if (!currency.equals(other.currency)) {
            throw new IllegalArgumentException(currency + " and " + other.currency + " cannot be added");
        }
        return new Money(amount.add(other.amount), currency);
    }

    public Money abs() {
        return new Money(amount.abs(), currency);
    }

    /** For a sentence: the currency's decimals, or as many as it takes for a small amount not to read as zero. */
    public String rounded(Locale locale) {
        return format(
                amount.abs().compareTo(minorUnit(currency)) < 0
                        ? normal(amount.round(new MathContext(2)))
                        : amount.setScale(decimals(currency), RoundingMode.HALF_UP),
                locale);
    }

    /** For a sentence in which every digit counts. */
    public String exact(Locale locale) {
        return format(amount, locale);
    }

    private String format(BigDecimal shown, Locale locale) {
        var format = NumberFormat.getNumberInstance(locale);
        format.setMinimumFractionDigits(decimals(currency));
        format.setMaximumFractionDigits(Math.max(decimals(currency), shown.scale()));
        return format.format(shown) + " " + currency;
    }

    @Override
    public String toString() {
        return amount.toPlainString() + " " + currency;
    }
}
