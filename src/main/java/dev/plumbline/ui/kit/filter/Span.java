package dev.plumbline.ui.kit.filter;

import dev.plumbline.ledger.DayRange;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A picked period as the two instants of a filter, in which null means no limit. */
public final class Span {

    private Span() {}

    public static @Nullable Instant from(DayRange period) {
        return period.equals(DayRange.ALL_TIME) ? null : period.start();
    }

    public static @Nullable Instant until(DayRange period) {
        return period.equals(DayRange.ALL_TIME) ? null : period.end();
    }

    public static DayRange days(@Nullable Instant from, @Nullable Instant until) {
        return new DayRange(
                from == null ? DayRange.ALL_TIME.from() : DayRange.dayOf(from),
                until == null ? DayRange.ALL_TIME.to() : DayRange.dayOf(until.minusNanos(1)));
    }
}
