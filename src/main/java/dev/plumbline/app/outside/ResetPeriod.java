package dev.plumbline.app.outside;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Works out a counter's last reset from its next one and a period such as {@code 30d} or {@code monthly}. */
final class ResetPeriod {
    private static final Pattern PERIOD = Pattern.compile("([1-9][0-9]{0,4}) ?(s|m|h|d|w|mo)");
    private static final Map<String, String> WORDS =
            Map.of("hourly", "1h", "daily", "1d", "weekly", "1w", "monthly", "1mo");
    private static final Map<String, ChronoUnit> UNITS = Map.of(
            "s",
            ChronoUnit.SECONDS,
            "m",
            ChronoUnit.MINUTES,
            "h",
            ChronoUnit.HOURS,
            "d",
            ChronoUnit.DAYS,
            "w",
            ChronoUnit.WEEKS,
            "mo",
            ChronoUnit.MONTHS);
    private static final Duration WIDEST_ZONE = Duration.ofHours(14);

    private ResetPeriod() {}

    /** Empty for a period in another notation. */
    static Optional<Instant> before(Instant next, String period) {
        String lower = period.strip().toLowerCase(Locale.ROOT);
        Matcher parts = PERIOD.matcher(WORDS.getOrDefault(lower, lower));
        if (!parts.matches()) {
            return Optional.empty();
        }
        OffsetDateTime end = next.atOffset(ZoneOffset.UTC);
        OffsetDateTime first =
                end.plus(WIDEST_ZONE).truncatedTo(ChronoUnit.DAYS).withDayOfMonth(1);
        Duration offset = Duration.between(first, end);
        // Thirty days that end at midnight before the first of a month, in some time zone, are a calendar month.
        boolean calendarMonth = List.of("30d", "1mo").contains(parts.group(1) + parts.group(2))
                && offset.compareTo(WIDEST_ZONE) <= 0
                && offset.toMillis() % Duration.ofMinutes(15).toMillis() == 0;
        OffsetDateTime start = calendarMonth
                ? first.minusMonths(1).plus(offset)
                : end.minus(Integer.parseInt(parts.group(1)), requireNonNull(UNITS.get(parts.group(2))));
        return Optional.of(start.toInstant());
    }
}
