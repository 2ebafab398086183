package dev.plumbline.cli;

import dev.plumbline.ledger.DayRange;
import java.time.LocalDate;
import picocli.CommandLine.Option;

/** The days that a command covers. */
final class Period {

    @Option(
            names = "--from",
            paramLabel = "DAY",
            required = true,
            description = "The first day, as 2026-09-01. Days are UTC, or in a source's day_zone.")
    private LocalDate from = LocalDate.EPOCH;

    @Option(names = "--to", paramLabel = "DAY", required = true, description = "The last day, included.")
    private LocalDate to = LocalDate.EPOCH;

    DayRange days() {
        return new DayRange(from, to);
    }
}
