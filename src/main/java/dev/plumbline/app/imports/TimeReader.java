package dev.plumbline.app.imports;

import dev.plumbline.app.imports.BadFile.Remedy;
import dev.plumbline.app.imports.Option.DateOrder;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads one file's times. A date alone is its midnight. */
final class TimeReader {

    private static final Instant FIRST = Instant.parse("2000-01-01T00:00:00Z");
    private static final Instant END = Instant.parse("2100-01-01T00:00:00Z");
    private static final int LONGEST = 100;

    private static final Pattern DATE_AND_CLOCK = Pattern.compile(
            "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,?\\h+)?(?<date>\\d{4}-\\d\\d-\\d\\d|.+?)(?:(?:T|,?\\h+)(?<hour>\\d\\d?):(?<minute>\\d\\d)"
                    + "(?::(?<second>\\d\\d)(?:[.,](?<fraction>\\d+))?)?\\h*(?<half>[AP]M\\b)?"
                    + "\\h*(?:(?:UTC|GMT)?(?<offset>[-+]\\d\\d?(?::?\\d\\d)?)(?: [A-Z]{3,4}| \\([\\w ]+\\)|\\[[\\w/+-]+])?"
                    + "|(?<zone>[A-Z]+(?:/[\\w+-]+)+|[A-Z]{1,5}))?)?",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern THREE_PARTS = Pattern.compile(
            "(\\d{1,4}|[a-z]{3,9})[-/., ]{1,2}(\\d\\d?|[a-z]{3,9})[-/., ]{1,2}(\\d{1,4})\\.?",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern DIGITS = Pattern.compile("(\\d{5}|\\d{8}|\\d{10}|\\d{13})([.,]\\d+)?");

    private final Convention<DateOrder, LocalDate> convention;

    private final @Nullable DateOrder given;
    private final Zones zones;
    private final Convention.Survey otherColumns;

    // Neighbouring rows mostly share their date.
    private String lastDate = "";
    private LocalDate lastDay = LocalDate.EPOCH;

    TimeReader(@Nullable DateOrder given, Zones zones, Convention.Survey column, Convention.Survey otherColumns) {
        this.convention = new Convention<>(DateOrder.class, given, TimeReader::readings, column);
        this.given = given;
        this.zones = zones;
        this.otherColumns = otherColumns;
    }

    static boolean looksLikeOne(String text) {
        return text.matches("(\\d{10}|\\d{13})(\\.0+)?") || !readings(text).isEmpty();
    }

    /** To the microsecond, which is what the database keeps. */
    Instant read(FileValue cell) {
        Instant time;
        try {
            time = cell.text().length() > LONGEST ? null : parse(cell);
        } catch (DateTimeException impossible) {
            time = null;
        }
        if (time == null) {
            throw notATime(cell);
        }
        if (time.isBefore(FIRST) || !time.isBefore(END)) {
            throw cell.refused("is outside the years 2000 to 2099.");
        }
        return time.truncatedTo(ChronoUnit.MICROS);
    }

    private Instant parse(FileValue cell) {
        String text = cell.text();
        long micros = lastDate.length() == 10 && text.startsWith(lastDate) ? utcMicrosOfDay(text) : -1;
        if (micros >= 0) {
            return Instant.ofEpochSecond(lastDay.toEpochDay() * 86_400, micros * 1_000);
        }
        Matcher digits = DIGITS.matcher(text);
        return digits.matches() ? counted(cell, digits.group(1).length()) : written(cell);
    }

    /** The usual clock, as in T14:05:00.25Z after a date of ten characters, without a pattern; otherwise negative. */
    private long utcMicrosOfDay(String text) {
        int end = text.length() - (text.endsWith("Z") ? 1 : text.endsWith("+00") ? 3 : text.endsWith("+00:00") ? 6 : 0);
        if (end < 19
                || end == 20
                || (end == text.length() && !zones.isUtc())
                || (text.charAt(10) != 'T' && text.charAt(10) != ' ')) {
            return -1;
        }
        long digits = 0;
        for (int i = 11; i < Math.max(end, 26); i++) {
            char letter = i < end ? text.charAt(i) : i == 19 ? '.' : '0';
            char mark = i == 13 || i == 16 ? ':' : i == 19 ? '.' : 0;
            if (mark != 0 ? letter != mark : letter < '0' || letter > '9') {
                return -1;
            }
            digits = mark == 0 && i < 26 ? digits * 10 + letter - '0' : digits;
        }
        int clock = (int) (digits / 1_000_000);
        return LocalTime.of(clock / 10_000, clock / 100 % 100, clock % 100).toSecondOfDay() * 1_000_000L
                + digits % 1_000_000;
    }

    /** Within the years allowed, the number of digits tells Unix seconds, Unix milliseconds and 20240901 apart. */
    private Instant counted(FileValue cell, int digits) {
        var number = new BigDecimal(cell.text().replace(',', '.'));
        if (digits == 5) {
            throw cell.refused("looks like a spreadsheet's day number, which may count from 1900 or from 1904."
                    + " Format the column as a date and save the file again.");
        }
        if (digits == 8) {
            int date = number.intValue();
            return zones.place(
                    LocalDate.of(date / 10_000, date / 100 % 100, date % 100).atStartOfDay(), null, cell);
        }
        return Instant.EPOCH.plus(number.movePointRight(digits == 10 ? 6 : 3).longValue(), ChronoUnit.MICROS);
    }

    private Instant written(FileValue cell) {
        Matcher parts = DATE_AND_CLOCK.matcher(cell.text());
        if (!parts.matches()) {
            throw notATime(cell);
        }
        String date = parts.group("date");
        if (!date.equals(lastDate)) {
            lastDay = day(cell);
            lastDate = date;
        }
        String offset = parts.group("offset");
        LocalDateTime time = lastDay.atTime(clock(parts));
        return offset == null
                ? zones.place(time, parts.group("zone"), cell)
                : time.toInstant(ZoneOffset.of(withTwoDigitHour(offset)));
    }

    private static String withTwoDigitHour(String offset) {
        return offset.indexOf(':') == 2 ? offset.charAt(0) + "0" + offset.substring(1) : offset;
    }

    private LocalDate day(FileValue cell) {
        // A date from an option is read on its own, apart from the date order of the file.
        List<LocalDate> days = cell.line() == 0
                ? new Convention<>(DateOrder.class, given, TimeReader::readings, Convention.Survey.NOTHING)
                        .meanings(cell)
                : convention.meanings(cell);
        if (days.size() > 1 && cell.line() != 0) {
            String shape = shape(cell.text());
            convention.consult(otherColumns, other -> shape(other.text()).equals(shape));
            days = convention.meanings(cell);
        }
        if (days.isEmpty()) {
            throw notATime(cell);
        }
        if (days.size() > 1) {
            throw cell.refused(
                    "may be " + days.stream().map(LocalDate::toString).collect(Collectors.joining(" or "))
                            + ", and no other date shows which is meant.",
                    Remedy.DATE_ORDER);
        }
        return days.get(0);
    }

    /** The marks of a date and the length of its year, which tell 3/31/2025 from a version such as 1.2.13. */
    private static String shape(String text) {
        return text.split("[ T]", 2)[0].replaceAll("\\d{4}", "Y").replaceAll("\\d+", "n");
    }

    private static LocalTime clock(Matcher parts) {
        if (parts.group("hour") == null) {
            return LocalTime.MIDNIGHT;
        }
        int hour = Integer.parseInt(parts.group("hour"));
        String half = parts.group("half");
        if (half != null && hour > 12) {
            throw new DateTimeException("No such hour");
        }
        String second = parts.group("second");
        String fraction = parts.group("fraction");
        return LocalTime.of(
                half == null ? hour : hour % 12 + (half.equalsIgnoreCase("PM") ? 12 : 0),
                Integer.parseInt(parts.group("minute")),
                second == null ? 0 : Integer.parseInt(second),
                fraction == null ? 0 : Integer.parseInt(fraction + "000000000", 0, 9, 10));
    }

    private static Map<DateOrder, LocalDate> readings(String text) {
        Map<DateOrder, LocalDate> readings = new EnumMap<>(DateOrder.class);
        Matcher whole = DATE_AND_CLOCK.matcher(text);
        Matcher parts = THREE_PARTS.matcher(text.length() <= LONGEST && whole.matches() ? whole.group("date") : "");
        if (!parts.matches()) {
            return readings;
        }
        String first = parts.group(1);
        String second = parts.group(2);
        String third = parts.group(3);
        addIfReal(readings, DateOrder.DMY, third, second, first);
        addIfReal(readings, DateOrder.MDY, third, first, second);
        addIfReal(readings, DateOrder.YMD, first, second, third);
        boolean selfEvident = first.length() == 4 || isName(first) || isName(second);
        if (selfEvident && readings.size() == 1) {
            // 2024-09-01 and 1 Sep 2024 can appear in any file, and say nothing about how it writes 01/09/2024.
            LocalDate day = readings.values().iterator().next();
            List.of(DateOrder.values()).forEach(order -> readings.put(order, day));
        }
        return readings;
    }

    private static void addIfReal(
            Map<DateOrder, LocalDate> readings, DateOrder order, String year, String month, String day) {
        int monthNumber = isName(month) ? monthNamed(month) : month.length() > 2 ? 0 : Integer.parseInt(month);
        if (isName(year) || year.length() % 2 != 0 || isName(day) || day.length() > 2) {
            return;
        }
        if (monthNumber >= 1 && monthNumber <= 12) {
            var start = LocalDate.of(Integer.parseInt(year) + (year.length() == 2 ? 2000 : 0), monthNumber, 1);
            int dayNumber = Integer.parseInt(day);
            if (dayNumber >= 1 && dayNumber <= start.lengthOfMonth()) {
                readings.put(order, start.withDayOfMonth(dayNumber));
            }
        }
    }

    private static boolean isName(String part) {
        return Character.isLetter(part.charAt(0));
    }

    private static int monthNamed(String name) {
        for (Month month : Month.values()) {
            if (month.name().startsWith(name.toUpperCase(Locale.ROOT))) {
                return month.getValue();
            }
        }
        return 0;
    }

    private static BadFile notATime(FileValue cell) {
        return cell.refused("is not a date or time. Write it like 2024-09-30, 2024-09-30 14:05:00 or"
                + " 2024-09-30T14:05:00+02:00.");
    }
}
