package dev.plumbline.drift;

import dev.plumbline.books.Cell;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * Some differences of one projection and currency. The two directions are kept apart, so that they never cancel, and
 * what is only in flight counts for neither.
 *
 * @param understated as a positive amount
 * @param worst the cell whose summary is the highest multiple of its ledger
 */
public record Tally(
        long cells,
        long accounts,
        BigDecimal overstated,
        BigDecimal understated,
        @Nullable Cell worst) {}
