package dev.plumbline.app.answers;

import dev.plumbline.app.tables.Column;
import dev.plumbline.app.tables.Sheet;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.DayRange;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/** "My day differs from yours": the ledger's usage by the days of another time zone, beside the UTC days. */
public final class LocalDays extends Answer {
    /** A date with usage: from the ledger in the zone and in UTC, as the usage page shows it, and on its way there. */
    public record Day(
            LocalDate day,
            String currency,
            long localEntries,
            BigDecimal local,
            long utcEntries,
            BigDecimal utc,
            BigDecimal page,
            BigDecimal inFlight) {}

    public static final List<Column<LocalDays>> FIELDS = List.of(
            Column.text("zone", "Time zone", answer -> answer.zone.getId()),
            Column.amount("local", "In the zone", answer -> answer.sum(Day::local)),
            Column.amount("utc", "In UTC", answer -> answer.sum(Day::utc)),
            Column.amount("page", "On the usage page", answer -> answer.sum(Day::page)));

    public static final Column<Day> DAY = Column.day("day", "Day (in each zone)", Day::day);
    public static final Column<Day> LOCAL = Column.money("local", "In the zone", Day::local, Day::currency);
    public static final Column<Day> LOCAL_ENTRIES =
            Column.count("localEntries", "Entries in the zone", Day::localEntries);
    public static final Column<Day> UTC = Column.money("utc", "In UTC", Day::utc, Day::currency);
    public static final Column<Day> UTC_ENTRIES = Column.count("utcEntries", "Entries in UTC", Day::utcEntries);
    public static final Column<Day> DIFFERENCE =
            Column.money("difference", "Difference", day -> day.local().subtract(day.utc()), Day::currency);
    public static final Column<Day> PAGE = Column.money("page", "On the usage page", Day::page, Day::currency);
    public static final List<Column<Day>> DAYS = List.of(
            DAY,
            LOCAL,
            LOCAL_ENTRIES,
            UTC,
            UTC_ENTRIES,
            DIFFERENCE,
            PAGE,
            Column.money("inFlight", "In flight", Day::inFlight, Day::currency),
            Column.text("currency", "Currency", Day::currency));

    /** A reply lists the days of a period up to this long. */
    private static final int MOST_LISTED = 31;

    private final ZoneId zone;
    private final List<Day> days;

    LocalDays(Handle handle, Subject subject, DayRange withEntries, ZoneId zone) {
        super(subject);
        this.zone = zone;
        DayRange period = subject.period();
        // No zone is a whole day from UTC, so these hold every entry that is read.
        LocalDate first =
                Collections.max(List.of(period.from(), withEntries.from())).minusDays(1);
        LocalDate last = Collections.min(List.of(period.to(), withEntries.to())).plusDays(1);
        List<Instant> starts = Stream.iterate(first, day -> !day.isAfter(last), day -> day.plusDays(1))
                .map(day -> day.atStartOfDay(zone).toInstant())
                .toList();
        days = subject.bind(Sql.file(LocalDays.class, "days"))
                .with("first", first)
                .with("starts", starts)
                .with("localStart", startOf(period.from()))
                .with("localEnd", startOf(period.to().plusDays(1)))
                .with("from", period.from())
                .with("to", period.to())
                .list(
                        handle,
                        row -> new Day(
                                row.day("day"),
                                subject.account().currency(),
                                row.number("local_entries"),
                                row.decimal("local_amount"),
                                row.number("utc_entries"),
                                row.decimal("utc_amount"),
                                row.decimal("page_amount"),
                                row.decimal("in_flight")));
    }

    public ZoneId zone() {
        return zone;
    }

    /** Oldest first. */
    public List<Day> days() {
        return days;
    }

    private Instant startOf(LocalDate day) {
        return day.atStartOfDay(zone).toInstant();
    }

    private BigDecimal sum(Function<Day, BigDecimal> amount) {
        return days.stream().map(amount).reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    /** Whether the page differs from the ledger on some UTC day, by more than is on its way. */
    @Override
    public boolean needsCare() {
        return days.stream().anyMatch(day -> day.page().add(day.inFlight()).compareTo(day.utc()) != 0);
    }

    @Override
    public List<Figure> figures() {
        return List.of(
                figure("local", sum(Day::local), zone.getId()),
                figure("utc", sum(Day::utc)),
                signedFigure("difference", sum(Day::local).subtract(sum(Day::utc))),
                figure("page", sum(Day::page)));
    }

    @Override
    public List<Sheet<?>> tables() {
        return List.of(Sheet.of("Days", DAYS, days));
    }

    @Override
    List<String> findings(Sentences sentences) {
        LocalDate from = period().from();
        boolean same = days.stream().allMatch(day -> day.local().compareTo(day.utc()) == 0);
        var found = new ArrayList<>(List.of(sentences.say(
                period().length() == 1 ? "days.one" : "days.several",
                zone.getId(),
                sum(Day::local),
                sum(Day::utc),
                from)));
        found.add(
                same
                        ? sentences.say("days.same")
                        : sentences.say("days.why", zone.getId(), from, startOf(from), startOf(from.plusDays(1))));
        if (needsCare()) {
            found.add(sentences.say("days.pageDiffers", sum(Day::page)));
        } else if (sum(Day::inFlight).signum() != 0) {
            found.add(sentences.say("days.behind", sum(Day::inFlight)));
        }
        return found;
    }

    @Override
    List<String> findingsForCustomer(Sentences sentences) {
        var found = new ArrayList<>(findings(sentences));
        if (period().length() > 1 && !days.isEmpty() && days.size() <= MOST_LISTED) {
            found.add(days.stream()
                    .map(day -> "- " + sentences.say("days.line", zone.getId(), day.local(), day.utc(), day.day()))
                    .collect(Collectors.joining("\n")));
        }
        return found;
    }
}
