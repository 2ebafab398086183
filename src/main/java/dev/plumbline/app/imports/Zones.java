package dev.plumbline.app.imports;

import static java.util.Map.entry;

import dev.plumbline.app.imports.BadFile.Remedy;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TimeZone;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The zone of a time: the one that it names, else the one that the user gave, else UTC. */
final class Zones {

    /** Only those with one meaning. IST, CST and BST each have several. */
    private static final Map<String, Integer> HOURS = Map.ofEntries(
            entry("Z", 0),
            entry("UTC", 0),
            entry("GMT", 0),
            entry("WET", 0),
            entry("WEST", 1),
            entry("CET", 1),
            entry("CEST", 2),
            entry("EET", 2),
            entry("EEST", 3),
            entry("SGT", 8),
            entry("HKT", 8),
            entry("JST", 9),
            entry("KST", 9),
            entry("AEST", 10),
            entry("AEDT", 11),
            entry("NZST", 12),
            entry("NZDT", 13),
            entry("EST", -5),
            entry("EDT", -4),
            entry("CDT", -5),
            entry("MST", -7),
            entry("MDT", -6),
            entry("PST", -8),
            entry("PDT", -7),
            entry("AKST", -9),
            entry("AKDT", -8),
            entry("HST", -10));

    /** An offset, "local time", or an abbreviation that stands in brackets or after a word for time. */
    private static final Pattern MENTION = Pattern.compile("(?:UTC|GMT) ?[-+]0?[1-9][\\d:]*"
            + "|(?i:local[ _]?(?:date|time)|(?:date|time|at)[ _(]*local|(?:pacific|mountain|central|eastern) time)"
            + "|(?<=\\(|(?i:time|zone|date|_at)[ _:]{1,3})(?!GMT)(?:[PMCE]T|[A-Z]{1,2}[SD]T|[CEW]ET)\\b");

    private final @Nullable ZoneId given;
    private final @Nullable BadFile otherZoneMentioned;

    /**
     * {@code surroundings} is the text to search for a zone: the file's name and titles, the name of its time column,
     * and any zone in its rows.
     */
    Zones(@Nullable ZoneId given, String surroundings) {
        this.given = given;
        this.otherZoneMentioned = given == null ? findOtherZone(surroundings) : null;
    }

    private static @Nullable BadFile findOtherZone(String surroundings) {
        String bare = Field.bare(surroundings);
        Optional<String> zone = ZoneId.getAvailableZoneIds().stream()
                .filter(id -> id.matches("(Africa|America|Asia|Atlantic|Australia|Europe|Indian|Pacific)/.*")
                        && bare.contains(Field.bare(id)))
                .max(Comparator.comparingInt(String::length));
        Matcher other = MENTION.matcher(surroundings);
        if (zone.isEmpty() && !other.find()) {
            return null;
        }
        return new BadFile(
                "The file's times have no zone, and its name, title or columns say "
                        + FileValue.quoted(zone.orElseGet(other::group)) + ", so they may not be UTC.",
                Remedy.ZONE.about(Field.TIME, zone.orElse("")));
    }

    ZoneId ofFile() {
        return given == null ? ZoneOffset.UTC : given;
    }

    /** Whether a time with no zone is certainly UTC. */
    boolean isUtc() {
        return otherZoneMentioned == null && given == null;
    }

    /** When summer time ends and an hour occurs twice, the first occurrence is taken. */
    Instant place(LocalDateTime time, @Nullable String name, FileValue cell) {
        if (name == null && otherZoneMentioned != null) {
            throw otherZoneMentioned;
        }
        ZoneId zone = name == null ? ofFile() : named(name, cell);
        if (!time.toLocalTime().equals(LocalTime.MIDNIGHT)
                && zone.getRules().getValidOffsets(time).isEmpty()) {
            throw cell.refused("is a time that the clocks of " + zone + " skip, so the zone may be wrong.");
        }
        return time.atZone(zone).toInstant();
    }

    private ZoneId named(String name, FileValue cell) {
        if (name.contains("/")) {
            return ZoneId.of(name);
        }
        Integer hours = HOURS.get(name.toUpperCase(Locale.ROOT));
        if (hours != null) {
            return ZoneOffset.ofHours(hours);
        }
        if (given != null && (given instanceof ZoneOffset || isCalled(given, name))) {
            return given;
        }
        throw cell.refused(
                given == null
                        ? "has the zone " + name + ", which has several meanings or none."
                        : "has the zone " + name + ", which is not a name of " + given + ".",
                Remedy.ZONE.about(Field.TIME, ""));
    }

    private static boolean isCalled(ZoneId zone, String name) {
        return Stream.of(false, true)
                .anyMatch(summer -> TimeZone.getTimeZone(zone)
                        .getDisplayName(summer, TimeZone.SHORT, Locale.ENGLISH)
                        .equalsIgnoreCase(name));
    }
}
