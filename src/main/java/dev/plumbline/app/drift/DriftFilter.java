package dev.plumbline.app.drift;

import dev.plumbline.ledger.Summary;
import java.math.BigDecimal;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Which differences to list. Null matches everything.
 *
 * @param atLeast the size of the difference, in either direction
 */
public record DriftFilter(
        @Nullable Summary summaryType,
        @Nullable Cause cause,
        @Nullable Outlook outlook,
        @Nullable String tenant,
        @Nullable BigDecimal atLeast)
        implements Predicate<SummaryCell> {

    public static final DriftFilter ALL = new DriftFilter(null, null, null, null, null);

    public enum Cause {
        UNEXPLAINED,
        DEAD_LETTERED,
        IN_FLIGHT;

        public Measures of(SummaryCell cell) {
            return switch (this) {
                case UNEXPLAINED -> cell.unexplained();
                case DEAD_LETTERED -> cell.deadLettered();
                case IN_FLIGHT -> cell.inFlight();
            };
        }
    }

    /** The same for one summary or, given null, for all. */
    public DriftFilter in(@Nullable Summary only) {
        return new DriftFilter(only, cause, outlook, tenant, atLeast);
    }

    public static DriftFilter of(@Nullable Outlook outlook) {
        return new DriftFilter(null, null, outlook, null, null);
    }

    @Override
    public boolean test(SummaryCell cell) {
        return (summaryType == null || summaryType.equals(cell.summaryType()))
                && (cause == null || !cause.of(cell).isZero())
                && (outlook == null || outlook == cell.outlook())
                && (tenant == null || tenant.equalsIgnoreCase(cell.account().tenant()))
                && (atLeast == null || cell.size().compareTo(atLeast) >= 0);
    }
}
