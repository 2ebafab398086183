package dev.plumbline.app.imports;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Works out how much time a file's rows stand for: the largest unit in which all of their times are whole. */
final class Precision {

    private static final List<ChronoUnit> UNITS = List.of(
            ChronoUnit.MONTHS,
            ChronoUnit.DAYS,
            ChronoUnit.HOURS,
            ChronoUnit.MINUTES,
            ChronoUnit.SECONDS,
            ChronoUnit.MILLIS,
            ChronoUnit.MICROS);

    private final ZoneId zone;
    private int unit;
    private boolean allHaveEnds = true;
    private boolean allLastDays = true;

    Precision(ZoneId zone) {
        this.zone = zone;
    }

    void add(Instant start, @Nullable Instant end) {
        LocalDateTime time = LocalDateTime.ofInstant(start, zone);
        while (!isWhole(time, UNITS.get(unit))) {
            unit++;
        }
        allHaveEnds &= end != null;
        allLastDays &= end != null && end.isAfter(start.plus(2, ChronoUnit.DAYS));
    }

    private static boolean isWhole(LocalDateTime time, ChronoUnit unit) {
        LocalTime clock = time.toLocalTime();
        return unit == ChronoUnit.MONTHS
                ? time.getDayOfMonth() == 1 && clock.equals(LocalTime.MIDNIGHT)
                : clock.truncatedTo(unit).equals(clock);
    }

    /**
     * No spreadsheet cuts a time to the month or the hour, so those units apply only to rows that give the end of their
     * period.
     */
    ChronoUnit unit() {
        ChronoUnit whole = UNITS.get(unit);
        boolean chance = (whole == ChronoUnit.MONTHS && !allLastDays) || (whole == ChronoUnit.HOURS && !allHaveEnds);
        return UNITS.get(chance ? unit + 1 : unit);
    }
}
