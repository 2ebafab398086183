package dev.plumbline.app.outside;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.app.audit.UseCase;
import dev.plumbline.app.text.Words;
import dev.plumbline.app.workspace.Home;
import dev.plumbline.db.Database;
import dev.plumbline.db.Problem;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.DayRange;
import java.math.BigDecimal;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/** Compares a source's running totals with their logs. It never writes one. */
public final class Counters implements UseCase {
    private static final Words WORDS = Words.of(Counters.class);

    /**
     * Every counter that could be read, those that need attention first.
     *
     * @param compared the tables that they are in
     * @param unchecked a sentence for each table of counters that was not compared
     */
    public record Report(List<CounterLine> lines, List<String> compared, List<String> unchecked) {
        public long count(CounterLine.Status status) {
            return lines.stream().filter(line -> line.status() == status).count();
        }

        public List<CounterLine> alarming() {
            return lines.stream().filter(line -> line.status().alarms()).toList();
        }

        public List<CounterLine> notAgreeing() {
            return lines.stream()
                    .filter(line -> line.status() != CounterLine.Status.AGREES)
                    .toList();
        }

        public boolean comparedNothing() {
            return count(CounterLine.Status.FIRST_READING) == lines.size();
        }

        /** How many were compared only by their change. */
        public long byChange() {
            return lines.stream()
                    .filter(line -> line.basis() == CounterLine.Basis.CHANGE && line.counted() != null)
                    .count();
        }

        public String conclusion() {
            long first = count(CounterLine.Status.FIRST_READING);

            var sentences = new ArrayList<>(List.of(
                    comparedNothing()
                            ? WORDS.get("nothing")
                            : WORDS.get(
                                    alarming().isEmpty() ? "none" : "found",
                                    alarming().size(),
                                    lines.size() - first,
                                    String.join(", ", compared))));
            Stream.of(
                            Map.entry("lag", count(CounterLine.Status.POSSIBLY_LAG)),
                            Map.entry("byChange", byChange()),
                            Map.entry("first", first))
                    .filter(some -> some.getValue() > 0)
                    .forEach(some -> sentences.add(WORDS.get(some.getKey(), some.getValue())));
            unchecked.forEach(why -> sentences.add(WORDS.get("unchecked", why)));
            return String.join(" ", sentences);
        }
    }

    private final Database database;
    private final String address;
    private final Supplier<Home> home;
    private final Optional<CheckedMapping> ledger;
    private final List<CounterTable> tables = new ArrayList<>();
    private final List<String> unreadable = new ArrayList<>();

    /** A table that the mapping marks as optional is left out, and named, if anything about it does not fit. */
    Counters(
            Database database,
            String address,
            Supplier<Home> home,
            SourceMapping mapping,
            Optional<CheckedMapping> ledger) {
        this.database = database;
        this.address = address;
        this.home = home;
        this.ledger = ledger;
        for (MappingSection section : mapping.counters()) {
            try {
                tables.add(database.read(handle -> CounterTable.of(handle, section, mapping)));
            } catch (Problem mistake) {
                if (!SourceTable.isOptional(section) || !MappedSource.isMisfit(mistake)) {
                    throw mistake;
                }
                unreadable.add(
                        WORDS.get("unreadable", CounterTable.name(section), MappingSection.withoutPlace(mistake)));
            }
        }
    }

    List<String> readable() {
        return tables.stream().map(CounterTable::name).toList();
    }

    List<String> unreadable() {
        return unreadable;
    }

    /** A counter whose total cannot be compared gets its first reading. */
    public Report compare() {
        return readAnew(Set.of());
    }

    /** From now on, only the change is compared of the counters with these {@link CounterLine#key}s. That is for one that was set by hand. */
    public Report readAnew(Set<String> keys) {
        Predicate<CounterLine> those = line -> keys.contains(line.key());
        var lines = new ArrayList<CounterLine>();
        var compared = new ArrayList<String>();
        var unchecked = new ArrayList<>(unreadable);
        for (CounterTable table : tables) {
            try {
                lines.addAll(database.read(handle -> compare(handle, table, those))
                        .orElseThrow(() -> Problem.badInput(
                                WORDS.get("emptyLog", table.log().table().name()))));
                compared.add(table.table().name());
                if (table.log().table().hidesRows()) {
                    unchecked.add(WORDS.get("hidden", table.log().table().name()));
                }
            } catch (Problem misfit) {
                if (!MappedSource.isMisfit(misfit)) {
                    throw misfit;
                }
                unchecked.add(WORDS.get("unreadable", table.name(), misfit.getMessage()));
            }
        }
        var unknown = new TreeSet<>(keys);
        lines.forEach(line -> unknown.remove(line.key()));
        if (!unknown.isEmpty()) {
            throw Problem.badInput(WORDS.get("unknown", unknown.first(), String.join(", ", readable())));
        }
        lines.sort(Comparator.comparing(CounterLine::status)
                .thenComparing(line -> requireNonNullElse(line.difference(), BigDecimal.ZERO)
                        .abs()
                        .negate()));
        return new Report(lines, compared, unchecked);
    }

    private Optional<List<CounterLine>> compare(Handle handle, CounterTable table, Predicate<CounterLine> readAnew) {
        Side log = table.log();
        String first = "min(" + log.times().column().sql() + ")";
        return Sql.of("SELECT " + log.times().instantOf(first) + " AS start, "
                        + log.times().dayOf(first) + " AS day FROM "
                        + log.table().from() + " WHERE " + log.times().within(DayRange.ALL_TIME) + " HAVING " + first
                        + " IS NOT NULL")
                .list(handle, row -> Map.entry(row.instant("start"), row.day("day")))
                .stream()
                .findFirst()
                .map(start -> {
                    boolean summaryIsOlder = ledger.filter(source -> source.ledger()
                                    .table()
                                    .sql()
                                    .equals(log.table().sql()))
                            .flatMap(source -> source.accountSummary().side().days(handle))
                            .filter(days -> days.from().isBefore(start.getValue()))
                            .isPresent();
                    var readings = new CounterReadings(
                            home.get(),
                            String.join(
                                    "\n",
                                    address,
                                    table.table().sql(),
                                    table.amounts().value(),
                                    log.table().sql(),
                                    log.table().filter().orElse(""),
                                    log.account().sql(),
                                    log.amounts().value()));
                    var comparison = new CounterComparison(
                            table,
                            Coverage.present(handle).truncatedTo(ChronoUnit.MILLIS),
                            start.getKey(),
                            summaryIsOlder,
                            readings.all());
                    List<CounterLine> lines = comparison.lines(handle, readAnew);
                    readings.add(comparison.taken());
                    return lines;
                });
    }
}
