package dev.plumbline.ui.account;

import dev.plumbline.ui.kit.display.Formats;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The round amounts on a chart's value axis.
 *
 * @param ticks at least two, in equal steps from the lowest; zero is one of them
 */
record AmountScale(List<BigDecimal> ticks) {

    private static final BigDecimal MOST_STEPS = BigDecimal.valueOf(4);

    /** The finest scale of steps of 1, 2 or 5 times a power of ten that holds zero and all amounts in few steps. */
    static AmountScale covering(List<BigDecimal> amounts) {
        BigDecimal low = amounts.stream().reduce(BigDecimal.ZERO, BigDecimal::min);
        BigDecimal high = amounts.stream().reduce(BigDecimal.ZERO, BigDecimal::max);
        if (low.compareTo(high) == 0) {
            return new AmountScale(List.of(BigDecimal.ZERO, BigDecimal.ONE));
        }
        BigDecimal least = high.subtract(low).divide(MOST_STEPS);
        BigDecimal step = Stream.of(1, 2, 5, 10)
                .map(digit -> BigDecimal.valueOf(digit).scaleByPowerOfTen(least.precision() - least.scale() - 1))
                .filter(round -> round.compareTo(least) >= 0)
                .findFirst()
                .orElseThrow()
                .stripTrailingZeros();
        return new AmountScale(IntStream.rangeClosed(
                        low.divide(step, 0, RoundingMode.FLOOR).intValueExact(),
                        high.divide(step, 0, RoundingMode.CEILING).intValueExact())
                .mapToObj(steps -> step.multiply(BigDecimal.valueOf(steps)))
                .toList());
    }

    /** From 0 at the lowest tick to 1 at the highest. */
    double share(BigDecimal amount) {
        BigDecimal low = ticks.get(0);
        return amount.subtract(low).doubleValue()
                / ticks.get(ticks.size() - 1).subtract(low).doubleValue();
    }

    /** Every tick has as many decimals as the step. */
    String label(BigDecimal tick) {
        return Formats.amount(
                tick,
                Math.max(
                        0,
                        ticks.get(1).subtract(ticks.get(0)).stripTrailingZeros().scale()));
    }
}
