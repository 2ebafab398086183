package dev.plumbline.app.answers;

import dev.plumbline.db.Problem;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;

/** The time zones that an agent can name. */
public final class TimeZones {
    /** Those named after a place, in alphabetical order. */
    public static final List<String> PLACES = ZoneId.getAvailableZoneIds().stream()
            .filter(id -> id.matches("(Africa|America|Antarctica|Asia|Atlantic|Australia|Europe|Indian|Pacific)/.*"))
            .sorted()
            .toList();

    private TimeZones() {}

    /** Takes a zone such as Asia/Tokyo or its city alone, in any letter case, or an offset such as UTC+9. */
    public static ZoneId parse(String text) {
        String name = text.strip().replace(' ', '_');
        List<String> places = PLACES.stream()
                .filter(id -> id.equalsIgnoreCase(name)
                        || id.substring(id.lastIndexOf('/') + 1).equalsIgnoreCase(name))
                .toList();
        if (places.stream().map(id -> ZoneId.of(id).getRules()).distinct().count() == 1) {
            return ZoneId.of(places.get(0));
        }
        try {
            return ZoneId.of(name.contains("/") ? name : name.toUpperCase(Locale.ROOT));
        } catch (DateTimeException unknown) {
            throw Problem.badInput("“" + text.strip()
                    + "” names no single time zone. Give one such as Asia/Tokyo, or an offset such as UTC+9.");
        }
    }
}
