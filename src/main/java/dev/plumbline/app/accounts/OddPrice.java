package dev.plumbline.app.accounts;

import dev.plumbline.ledger.DayRange;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Calls of one model that were charged at other prices than the usual ones.
 *
 * @param days those of the first and the last such call
 * @param excess what was charged less what the usual prices give
 * @param rates the prices that were odd. The calls' other prices were not
 */
public record OddPrice(String model, DayRange days, long entries, BigDecimal excess, List<Rate> rates) {

    /** What an odd price was held against. */
    public enum Basis {
        BEFORE_AND_AFTER,
        OTHER_ACCOUNTS
    }

    /**
     * One odd price, from its first call to its last.
     *
     * @param unit as in {@link dev.plumbline.ledger.Quantity}, whose prices are per million for tokens
     */
    public record Rate(
            String model, String unit, BigDecimal charged, BigDecimal usual, Basis basis, Instant from, Instant to) {}

    /** By unit, such as {@code input_tokens}: what a repricing would set. */
    public Map<String, BigDecimal> usualPrices() {
        var prices = new LinkedHashMap<String, BigDecimal>();
        rates.forEach(rate -> prices.putIfAbsent(rate.unit(), rate.usual()));
        return prices;
    }
}
