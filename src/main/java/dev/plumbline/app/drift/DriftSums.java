package dev.plumbline.app.drift;

import dev.plumbline.ledger.Summary;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Adds up a comparison as its pieces arrive, without keeping their cells. */
final class DriftSums {

    private record Key(Summary summaryType, String currency) {}

    private static final class Count {
        final Set<String> accounts = new HashSet<>();
        long cells;
        BigDecimal overstated = BigDecimal.ZERO;
        BigDecimal understated = BigDecimal.ZERO;
        BigDecimal worstRatio = BigDecimal.ONE;

        @Nullable
        SummaryCell worst;

        void add(SummaryCell cell) {
            cells++;
            accounts.add(cell.account().id());
            BigDecimal gap = cell.gap().amount();
            overstated = overstated.add(gap.max(BigDecimal.ZERO));
            understated = understated.subtract(gap.min(BigDecimal.ZERO));
            BigDecimal ratio = cell.ratio().orElse(BigDecimal.ONE);
            if (ratio.compareTo(worstRatio) > 0) {
                worstRatio = ratio;
                worst = cell;
            }
        }

        DifferenceTotals tally() {
            return new DifferenceTotals(cells, accounts.size(), overstated, understated, worst);
        }
    }

    private static final class Sum {
        final Count customers = new Count();
        final Count internal = new Count();
        final Count accepted = new Count();
        long possiblyLag;
        Measures difference = Measures.ZERO;
        Measures inFlight = Measures.ZERO;
        Measures deadLettered = Measures.ZERO;

        void add(SummaryCell cell) {
            difference = difference.plus(cell.difference());
            inFlight = inFlight.plus(cell.inFlight());
            deadLettered = deadLettered.plus(cell.deadLettered());
            if (cell.outlook() == Outlook.ACCEPTED) {
                accepted.add(cell);
            } else if (cell.outlook() == Outlook.POSSIBLY_LAG) {
                possiblyLag++;
            } else if (cell.outlook().alarms()) {
                (cell.account().internal() ? internal : customers).add(cell);
            }
        }
    }

    private final List<Summary> summaries;
    private final Map<String, Measures> ledger = new TreeMap<>();
    private final Map<Key, Measures> leftOut = new HashMap<>();
    private final Map<Key, Sum> sums = new HashMap<>();

    DriftSums(List<Summary> summaries) {
        this.summaries = summaries;
    }

    void add(Comparison piece) {
        piece.ledger().forEach((currency, usage) -> ledger.merge(currency, usage, Measures::plus));
        piece.leftOut()
                .forEach((summary, usages) -> usages.forEach(
                        (currency, usage) -> leftOut.merge(new Key(summary, currency), usage, Measures::plus)));
        for (SummaryCell cell : piece.differences()) {
            ledger.putIfAbsent(cell.account().currency(), Measures.ZERO);
            sum(cell.summaryType(), cell.account().currency()).add(cell);
        }
    }

    /** Cells that agree add the same to both sides, so the summary's total is the ledger's plus the differences. */
    List<DriftTotal> totals() {
        var totals = new ArrayList<DriftTotal>();
        for (Summary summaryType : summaries) {
            ledger.forEach((currency, whole) -> {
                Measures usage = whole.minus(leftOut.getOrDefault(new Key(summaryType, currency), Measures.ZERO));
                Sum sum = sum(summaryType, currency);
                totals.add(new DriftTotal(
                        summaryType,
                        currency,
                        usage,
                        usage.plus(sum.difference),
                        sum.inFlight,
                        sum.deadLettered,
                        sum.customers.tally(),
                        sum.internal.tally(),
                        sum.accepted.tally(),
                        sum.possiblyLag));
            });
        }
        return totals;
    }

    private Sum sum(Summary summaryType, String currency) {
        return sums.computeIfAbsent(new Key(summaryType, currency), key -> new Sum());
    }
}
