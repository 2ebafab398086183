package dev.plumbline.cli;

import dev.plumbline.ledger.DayRange;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A filter by day, of which either end may be left open. */
final class OpenPeriod {

    @Option(names = "--from", paramLabel = "DAY", description = "Only on or after this day (UTC).")
    private @Nullable LocalDate from;

    @Option(names = "--to", paramLabel = "DAY", description = "Only on or before this day (UTC).")
    private @Nullable LocalDate to;

    boolean isGiven() {
        return from != null || to != null;
    }

    DayRange days() {
        return new DayRange(from == null ? DayRange.ALL_TIME.from() : from, to == null ? DayRange.ALL_TIME.to() : to);
    }
}
