package dev.plumbline.ledger;

import dev.plumbline.db.Problem;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Period;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;

/**
 * UTC days, both ends included.
 *
 * @hidden
 */
public record DayRange(LocalDate from, LocalDate to) {

    /** Every day that the ledger can hold. */
    public static final DayRange ALL_TIME = new DayRange(LocalDate.of(1970, 1, 1), LocalDate.of(2999, 12, 31));

    public DayRange {
        if (to.isBefore(from)) {
            throw Problem.badInput("The period ends on " + to + ", before it starts on " + from + ".");
        }
        if (from.getYear() < 1 || to.getYear() > 9999) {
            throw Problem.badInput("The period must lie within the years 1 to 9999.");
        }
    }

    public static DayRange of(LocalDate day) {
        return new DayRange(day, day);
    }

    public static DayRange of(YearMonth month) {
        return new DayRange(month.atDay(1), month.atEndOfMonth());
    }

    public static DayRange ending(LocalDate last, int days) {
        return new DayRange(last.minusDays(days - 1L), last);
    }

    public static LocalDate dayOf(Instant instant) {
        return LocalDate.ofInstant(instant, ZoneOffset.UTC);
    }

    public boolean contains(LocalDate day) {
        return !day.isBefore(from) && !day.isAfter(to);
    }

    public long length() {
        return ChronoUnit.DAYS.between(from, to) + 1;
    }

    /** For drawing: a range of more than a year shrinks to the given days, if there are any. */
    public DayRange narrowedTo(List<LocalDate> days) {
        return length() <= 366 || days.isEmpty() ? this : new DayRange(Collections.min(days), Collections.max(days));
    }

    /** Consecutive ranges of equal length, but for the last: single days, unless those would be too many. */
    public List<DayRange> split(int most) {
        long step = (length() + most - 1) / most;
        return from.datesUntil(to.plusDays(1), Period.ofDays(Math.toIntExact(step)))
                .map(first -> new DayRange(first, Collections.min(List.of(first.plusDays(step - 1), to))))
                .toList();
    }

    public Instant start() {
        return from.atStartOfDay(ZoneOffset.UTC).toInstant();
    }

    /** The first instant after the range. */
    public Instant end() {
        return to.plusDays(1).atStartOfDay(ZoneOffset.UTC).toInstant();
    }

    @Override
    public String toString() {
        return from.equals(to) ? from.toString() : from + " to " + to;
    }
}
