package dev.plumbline.app.outside;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.plumbline.internal.Row;
import dev.plumbline.internal.Sql;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Compares one table's counters with their log, in the handle's snapshot and with one pass over the log. */
final class CounterComparison {
    /** What a counter's log holds, cut at the instants that matter. */
    private static final class Log {
        final Set<String> currencies = new TreeSet<>();
        BigDecimal sinceReset = BigDecimal.ZERO;
        BigDecimal sinceMark = BigDecimal.ZERO;
        BigDecimal sinceNewMark = BigDecimal.ZERO;
        /** A job resets counters some minutes after they are due, and so wipes out these calls too. */
        BigDecimal justAfterReset = BigDecimal.ZERO;
        /** Either side may have these before the other. */
        BigDecimal latest = BigDecimal.ZERO;

        BigDecimal tolerance = BigDecimal.ZERO;
        boolean notANumber;
        boolean hasNegative;

        void add(Row row) {
            BigDecimal amount = row.decimal("amount");
            Function<String, BigDecimal> part = condition -> row.flag(condition) ? amount : BigDecimal.ZERO;
            currencies.add(row.text("currency"));
            sinceReset = sinceReset.add(part.apply("since_reset"));
            sinceMark = sinceMark.add(part.apply("since_mark"));
            sinceNewMark = sinceNewMark.add(part.apply("since_new_mark"));
            justAfterReset = justAfterReset.add(part.apply("just_after_reset").abs());
            latest = latest.add(part.apply("latest").abs());
            tolerance = tolerance.add(row.decimal("tolerance"));
            hasNegative |= row.flag("has_negative");
            notANumber |= row.flag("not_a_number") && (row.flag("since_reset") || row.flag("since_mark"));
        }
    }

    private final CounterTable table;
    private final Instant now;
    private final Instant logStart;
    private final boolean summaryIsOlder;
    private final Map<String, CounterReadings.Reading> readings;
    private final Map<String, CounterReadings.Reading> taken = new HashMap<>();

    /**
     * @param summaryIsOlder whether a daily summary reaches further back than the log, which has then been pruned
     */
    CounterComparison(
            CounterTable table,
            Instant now,
            Instant logStart,
            boolean summaryIsOlder,
            Map<String, CounterReadings.Reading> readings) {
        this.table = table;
        this.now = now;
        this.logStart = logStart;
        this.summaryIsOlder = summaryIsOlder;
        this.readings = readings;
    }

    /** The readings that {@link #lines} took, for the next comparison. */
    Map<String, CounterReadings.Reading> taken() {
        return taken;
    }

    /** Each line that passes the test gets a new reading in place of its result. */
    List<CounterLine> lines(Handle handle, Predicate<CounterLine> readAnew) {
        List<CounterTable.Standing> counters = table.read(handle);
        Map<String, Log> logs = logs(handle, counters);
        boolean onlyUpwards = table.log().amounts().negative().isEmpty()
                && logs.values().stream().noneMatch(log -> log.hasNegative);
        return counters.stream()
                .map(counter -> {
                    Log log = logs.getOrDefault(counter.id(), new Log());
                    CounterLine line = compare(counter, log, onlyUpwards);
                    return line.counted() != null && readAnew.test(line) ? firstReading(counter, log) : line;
                })
                .toList();
    }

    private CounterLine compare(CounterTable.Standing counter, Log log, boolean onlyUpwards) {
        BigDecimal value = counter.value();
        if (value == null
                || log.notANumber
                || Stream.concat(
                                        log.currencies.stream()
                                                .filter(named ->
                                                        table.log().currencies().isPresent()),
                                        Stream.ofNullable(counter.currency()))
                                .distinct()
                                .count()
                        > 1) {
            return line(counter, log, CounterLine.Basis.ALL_TIME, null, null, null, CounterLine.Status.NOT_COMPARABLE);
        }
        CounterLine total = judged(
                counter,
                log,
                counter.reset() == null ? CounterLine.Basis.ALL_TIME : CounterLine.Basis.SINCE_RESET,
                counter.reset(),
                value,
                log.sinceReset,
                log.justAfterReset);
        boolean totalCounts = !table.byChange() && !counter.resetUnknown();
        if (totalCounts && !total.status().alarms()) {
            return total;
        }
        CounterReadings.Reading reading = reading(counter);
        if (reading != null) {
            CounterLine change = judged(
                    counter,
                    log,
                    CounterLine.Basis.CHANGE,
                    reading.time(),
                    value.subtract(reading.value()),
                    log.sinceMark.subtract(reading.log()),
                    reading.unsettled());
            // A reset that cannot be seen would look the same.
            return counter.resetUnknown() && change.status() == CounterLine.Status.LOG_HIGHER
                    ? firstReading(counter, log)
                    : change;
        }
        // Pruning can only have lowered a log whose rows all count upwards.
        boolean despitePruning = total.status() == CounterLine.Status.LOG_HIGHER && onlyUpwards;
        return totalCounts && (despitePruning || logReachesBack(counter)) ? total : firstReading(counter, log);
    }

    /** A first counter is made a little before the first call, so a day's gap is no sign of pruning by itself. */
    private boolean logReachesBack(CounterTable.Standing counter) {
        Instant start = Stream.of(counter.reset(), counter.created())
                .filter(Objects::nonNull)
                .max(Comparator.naturalOrder())
                .orElse(null);
        if (start == null) {
            return !summaryIsOlder;
        }
        return !start.isBefore(summaryIsOlder ? logStart : logStart.minus(Duration.ofDays(1)));
    }

    /** A reading is of no use once the counter has been reset, or the log pruned past its mark. */
    private CounterReadings.@Nullable Reading reading(CounterTable.Standing counter) {
        CounterReadings.Reading reading = readings.get(counter.id());
        if (reading == null
                || (counter.reset() != null
                        && counter.reset().plus(Coverage.WRITE_DELAY).isAfter(reading.time()))) {
            return null;
        }
        boolean pruned = logStart.toEpochMilli() > reading.logStart()
                && logStart.isAfter(CounterReadings.Reading.mark(reading.time()));
        return pruned ? null : reading;
    }

    private CounterLine firstReading(CounterTable.Standing counter, Log log) {
        taken.put(
                counter.id(),
                new CounterReadings.Reading(
                        now.toEpochMilli(),
                        logStart.toEpochMilli(),
                        requireNonNull(counter.value()),
                        log.sinceNewMark,
                        log.latest));
        return line(counter, log, CounterLine.Basis.CHANGE, now, null, null, CounterLine.Status.FIRST_READING);
    }

    private CounterLine judged(
            CounterTable.Standing counter,
            Log log,
            CounterLine.Basis basis,
            @Nullable Instant since,
            BigDecimal counted,
            BigDecimal logged,
            BigDecimal unsettledAtStart) {
        BigDecimal difference = counted.subtract(logged);
        BigDecimal beyondNoise = difference.abs().subtract(log.tolerance);
        if (beyondNoise.signum() <= 0) {
            return line(counter, log, basis, since, logged, logged, CounterLine.Status.AGREES);
        }
        return line(
                counter,
                log,
                basis,
                since,
                counted,
                logged,
                beyondNoise.compareTo(log.latest.add(unsettledAtStart)) <= 0
                        ? CounterLine.Status.POSSIBLY_LAG
                        : difference.signum() > 0 ? CounterLine.Status.COUNTER_HIGHER : CounterLine.Status.LOG_HIGHER);
    }

    private CounterLine line(
            CounterTable.Standing counter,
            Log log,
            CounterLine.Basis basis,
            @Nullable Instant since,
            @Nullable BigDecimal counted,
            @Nullable BigDecimal logged,
            CounterLine.Status status) {
        String currency = Stream.concat(Stream.ofNullable(counter.currency()), log.currencies.stream())
                .findFirst()
                .orElse(table.log().usualCurrency());
        return new CounterLine(
                table.name(),
                counter.id(),
                counter.label(),
                currency,
                counter.value(),
                basis,
                since,
                counted,
                logged,
                status);
    }

    private Map<String, Log> logs(Handle handle, List<CounterTable.Standing> counters) {
        Side log = table.log();
        var logs = new HashMap<String, Log>();
        Sql.file(CounterComparison.class, "log")
                .define("account", log.account().key())
                .define("time", log.times().instantOf(log.times().column().sql()))
                .define("currency", log.currency())
                .define("amount", log.amounts().sum())
                .define("row_amount", log.amounts().value())
                .define("size", log.amounts().size())
                .define("not_a_number", AmountColumn.NOT_A_NUMBER)
                .define(
                        "tolerance",
                        log.amounts().tolerance(table.amounts(), "additions", "greatest(size, abs(value))"))
                .define("log", log.table().from())
                .with("ids", counters.stream().map(CounterTable.Standing::id).toList())
                .with(
                        "values",
                        counters.stream()
                                .map(counter -> requireNonNullElse(counter.value(), BigDecimal.ZERO))
                                .toList())
                .with(
                        "resets",
                        counters.stream()
                                .map(counter -> counter.reset() == null
                                        ? "-infinity"
                                        : counter.reset().toString())
                                .toList())
                .with(
                        "marks",
                        counters.stream()
                                .map(this::reading)
                                .map(reading -> reading == null
                                        ? "infinity"
                                        : CounterReadings.Reading.mark(reading.time())
                                                .toString())
                                .toList())
                .with("newMark", CounterReadings.Reading.mark(now))
                .with("latest", now.minus(Coverage.WRITE_DELAY))
                .with("delay", Coverage.WRITE_DELAY)
                .list(handle, row -> {
                    logs.computeIfAbsent(row.text("id"), id -> new Log()).add(row);
                    return true;
                });
        return logs;
    }
}
