package dev.plumbline.app.drift;

import dev.plumbline.ledger.Money;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Some differences of one summary, over all currencies. Amounts stay apart by currency, largest first, without zeros.
 *
 * @param understated as positive amounts
 * @param worst the cell whose summary is the highest multiple of its ledger, if any is higher than its ledger
 */
public record DifferenceSums(
        long cells, long accounts, List<Money> overstated, List<Money> understated, Optional<SummaryCell> worst) {

    /** The part is one of customers, internal and accepted. */
    public static DifferenceSums of(List<DriftTotal> totals, Function<DriftTotal, DifferenceTotals> part) {
        return new DifferenceSums(
                totals.stream().map(part).mapToLong(DifferenceTotals::cells).sum(),
                totals.stream().map(part).mapToLong(DifferenceTotals::accounts).sum(),
                amounts(totals, part.andThen(DifferenceTotals::overstated)),
                amounts(totals, part.andThen(DifferenceTotals::understated)),
                totals.stream()
                        .flatMap(total -> Stream.ofNullable(part.apply(total).worst()))
                        .max(Comparator.comparing(cell -> cell.ratio().orElseThrow())));
    }

    private static List<Money> amounts(List<DriftTotal> totals, Function<DriftTotal, BigDecimal> amount) {
        return totals.stream()
                .map(total -> new Money(amount.apply(total), total.currency()))
                .filter(money -> money.amount().signum() != 0)
                .sorted(Comparator.comparing(Money::amount).reversed())
                .toList();
    }
}
