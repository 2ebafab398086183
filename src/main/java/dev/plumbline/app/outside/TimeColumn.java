package dev.plumbline.app.outside;

import dev.plumbline.ledger.DayRange;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;

/**
 * A row's time or day column. A period's ends are put into the column's own form, never the other way round,
 * so that its index serves. Nothing here depends on the zone of the server, the session or the JVM.
 *
 * @param zone the zone of a time that has none
 * @param dayZone the zone in which a day starts
 */
record TimeColumn(SourceColumn column, Form form, ZoneId zone, ZoneId dayZone) {
    private static final DateTimeFormatter WALL_CLOCK = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss", Locale.ROOT);

    /** YYYY-MM-DD, for days that exist. A cast fails on others, and PostgreSQL can try one only from version 16. */
    private static final String CALENDAR_DAY = "^([0-9]{4}-((0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])"
            + "|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)"
            + "|([0-9]{2}(0[48]|[2468][048]|[13579][26])|([02468][048]|[13579][26])00)-02-29)$";

    enum Form {
        INSTANT,
        WALL_CLOCK,
        SECONDS,
        MILLISECONDS,
        DATE,
        TEXT
    }

    /** Any of a table's times, as an expression that is NULL where the time is unknown or infinite. */
    static Optional<String> instant(SourceTable table, String key) {
        return table.optional(key)
                .map(column -> of(table, key, ZoneOffset.UTC).instantOf(column.sql()))
                .map(time -> "CASE WHEN isfinite(" + time + ") THEN " + time + " END");
    }

    private static TimeColumn of(SourceTable table, String key, ZoneId dayZone) {
        SourceColumn column = table.column(key);
        Form form =
                switch (column.type()) {
                    case "timestamptz" -> Form.INSTANT;
                    case "timestamp" -> Form.WALL_CLOCK;
                    case "int4", "int8", "numeric", "float8" -> epoch(table.section());
                    default -> throw table.wrongType(key, "a timestamp, or a number of seconds since 1970");
                };
        return new TimeColumn(column, form, zone(table.section(), "time_zone"), dayZone);
    }

    private static Form epoch(MappingSection section) {
        return section.oneOf("time_unit", "seconds", "milliseconds").equals("seconds")
                ? Form.SECONDS
                : Form.MILLISECONDS;
    }

    static TimeColumn ofLedger(SourceTable table, ZoneId dayZone) {
        MappingSection section = table.section();
        SourceColumn column = table.column("time");
        TimeColumn times = of(table, "time", dayZone);
        if (times.form != Form.WALL_CLOCK && section.has("time_zone")) {
            throw section.mistake(
                    "time_zone",
                    "“time_zone” is for a timestamp with no zone, which " + column.sql()
                            + " is not. To move the start of a day, set “day_zone” at the top.");
        }
        return times;
    }

    static TimeColumn ofSummary(SourceTable table, ZoneId dayZone) {
        SourceColumn column = table.column("day");
        Form form =
                switch (column.type()) {
                    case "date" -> Form.DATE;
                    case "timestamptz" -> Form.INSTANT;
                    case "timestamp" -> Form.WALL_CLOCK;
                    case "text", "varchar", "bpchar" -> Form.TEXT;
                    case "int4", "int8", "numeric", "float8" -> epoch(table.section());
                    default ->
                        throw table.wrongType("day", "a date, a timestamp, text, or a number of seconds since 1970");
                };
        return new TimeColumn(column, form, dayZone, dayZone);
    }

    /** Only a region will do: PostgreSQL reads +02:00 with the opposite sign, and CET as having no summer time. */
    static ZoneId zone(MappingSection section, String key) {
        String name = section.optional(key).orElse("UTC");
        if (name.equals("UTC")
                || (name.contains("/") && ZoneId.getAvailableZoneIds().contains(name))) {
            return ZoneId.of(name);
        }
        throw section.mistake(key, "“" + name + "” is not UTC or a time zone such as America/New_York.");
    }

    /** Text that is no day may meet it too, which saves testing each row. */
    String roughlyWithin(DayRange period) {
        // As text, the year 10000 sorts first.
        LocalDate end =
                period.to().getYear() == 9999 ? period.to() : period.to().plusDays(1);
        return column.sql() + " >= " + startOf(period.from()) + " AND " + column.sql() + " < " + startOf(end);
    }

    String within(DayRange period) {
        String range = roughlyWithin(period);
        if (form != Form.TEXT) {
            return range;
        }
        // Text that is not a valid day can sort between two valid days. For a single day, equality is the cheaper test.
        return range + " AND "
                + (period.length() == 1
                        ? "left(" + column.sql() + ", 10) = " + startOf(period.from())
                        : startsWithADay());
    }

    /** A condition for values that are missing, no day of the calendar, or outside the years 1970 to 2999. */
    String unreadable() {
        String value = column.sql();
        return "(" + value + " IS NULL OR " + value + " < " + startOf(DayRange.ALL_TIME.from()) + " OR " + value
                + " >= "
                + startOf(DayRange.ALL_TIME.to().plusDays(1))
                + (form == Form.TEXT ? " OR NOT " + startsWithADay() : "") + ")";
    }

    private String startsWithADay() {
        return "left(" + column.sql() + ", 10) COLLATE \"C\" ~ '" + CALENDAR_DAY + "'";
    }

    /** A literal to compare the column with. */
    String startOf(LocalDate day) {
        ZonedDateTime start = day.atStartOfDay(dayZone);
        return switch (form) {
            case INSTANT -> "timestamptz '" + WALL_CLOCK.format(start.withZoneSameInstant(ZoneOffset.UTC)) + "+00'";
            case WALL_CLOCK -> "timestamp '" + WALL_CLOCK.format(start.withZoneSameInstant(zone)) + "'";
            case SECONDS -> String.valueOf(start.toEpochSecond());
            case MILLISECONDS -> String.valueOf(start.toInstant().toEpochMilli());
            case DATE -> "date '" + day + "'";
            case TEXT -> "'" + day + "'";
        };
    }

    /** A condition that the value stands for a whole day, and not for one of its hours. */
    String isStartOfDay() {
        return switch (form) {
            case DATE -> "true";
            case TEXT -> "(" + column.sql() + " !~ '^.{11}.*[1-9]')";
            default -> "((" + instantOf(column.sql()) + " AT TIME ZONE '" + dayZone + "')::time = '00:00')";
        };
    }

    String day() {
        return dayOf(column.sql());
    }

    /** The day of a value in the column's form. */
    String dayOf(String value) {
        if (form == Form.TEXT) {
            return "left(" + value + ", 10)::date";
        }
        boolean asStored = form == Form.DATE || (form == Form.WALL_CLOCK && zone.equals(dayZone));
        return asStored ? value + "::date" : "(" + instantOf(value) + " AT TIME ZONE '" + dayZone + "')::date";
    }

    String instantOf(String value) {
        return switch (form) {
            case INSTANT -> value;
            case WALL_CLOCK -> "(" + value + " AT TIME ZONE '" + zone + "')";
            case SECONDS -> "to_timestamp(" + value + ")";
            case MILLISECONDS -> "to_timestamp(" + value + " / 1000.0)";
            case DATE, TEXT -> throw new IllegalStateException("A day is no instant");
        };
    }
}
