package dev.plumbline.app.drift;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * Some differences of one summary and currency. The two directions are kept apart, so that they never cancel, and
 * what is only in flight counts for neither.
 *
 * @param understated as a positive amount
 * @param worst the cell whose summary is the highest multiple of its ledger
 */
public record DifferenceTotals(
        long cells,
        long accounts,
        BigDecimal overstated,
        BigDecimal understated,
        @Nullable SummaryCell worst) {}
