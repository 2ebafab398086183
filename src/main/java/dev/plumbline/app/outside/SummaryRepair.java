package dev.plumbline.app.outside;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.plumbline.app.drift.Outlook;
import dev.plumbline.app.drift.SummaryCell;
import dev.plumbline.internal.Row;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Dimension;
import dev.plumbline.ledger.Money;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/** The statements that repair one summary's differences. Each has, as its condition, every value that it replaces. */
final class SummaryRepair {
    private static final Pattern SCALE = Pattern.compile("numeric\\(\\d+,(\\d+)\\)");

    /** A summary's row, with each mapped column as the server writes it. */
    private record Stored(Map<SourceColumn, Optional<String>> values) {}

    private record Tokens(long input, long output) {}

    private final CheckedMapping source;
    private final SummaryTable summary;
    private final Side side;
    private final LocalDate openFrom;
    private final List<SummaryCell> cells;
    private final List<SourceColumn> keys;
    private final boolean finer;
    private final boolean unplaced;
    private final boolean hidden;
    private final Set<String> undated = new HashSet<>();
    private final Map<OpenEntries.Cell, Long> cellsOfRow;
    private final Set<List<Object>> openDays = new HashSet<>();
    private final Map<OpenEntries.Cell, List<Stored>> stored = new HashMap<>();
    private final Map<OpenEntries.Cell, Tokens> tokens = new HashMap<>();

    SummaryRepair(
            Handle handle, OutsideCells compared, SummaryTable summary, DayRange period, List<SummaryCell> cells) {
        this.source = compared.source();
        this.summary = summary;
        this.side = summary.side();
        this.openFrom = compared.coverage().openFrom();
        this.cells = cells;
        keys = Stream.of(
                        Stream.of(side.account(), side.times().column()),
                        side.labels().values().stream(),
                        side.currencies().stream())
                .flatMap(columns -> columns)
                .toList();
        finer = isFinerThanMapped(handle, period);
        hidden = Stream.concat(
                        Stream.of(source.ledger().table(), side.table()),
                        compared.open().messages().tables())
                .anyMatch(SourceTable::hidesRows);
        Stream.of(source.ledger(), side)
                .forEach(each -> undated.addAll(Sql.of("SELECT DISTINCT "
                                + each.account().key() + " FROM " + each.table().from() + " WHERE "
                                + each.times().unreadable())
                        .texts(handle)));
        cellsOfRow = cells.stream().collect(groupingBy(this::rowOf, Collectors.counting()));
        unplaced = compared.open().hasUnplaced(handle, summary);
        if (compared.open().messages().namesEntries()) {
            compared.open()
                    .read(handle, summary, period)
                    .keySet()
                    .forEach(cell -> openDays.add(List.of(cell.accountId(), cell.day())));
        }
        readRows(handle, period);
    }

    /** Its signs are a unique index with further columns, and a row for an hour. */
    private boolean isFinerThanMapped(Handle handle, DayRange period) {
        List<String> mapped = Stream.concat(keys.stream().map(SourceColumn::sql), side.table().fixedByFilter().stream())
                .toList();
        return side.table().uniqueIndexes(handle).stream()
                        .map(index -> index.columns().stream().map(Quote::name).toList())
                        .anyMatch(index -> index.containsAll(mapped.subList(0, 2)) && !mapped.containsAll(index))
                || !Sql.of("SELECT 1 " + side.rows(period, null) + " AND NOT "
                                + side.times().isStartOfDay() + " LIMIT 1")
                        .texts(handle)
                        .isEmpty();
    }

    static List<Object> accountDay(SummaryCell cell) {
        return List.of(cell.account().id(), cell.day());
    }

    private OpenEntries.Cell rowOf(SummaryCell cell) {
        return place(cell, side.currencies().isPresent() ? cell.currency() : "");
    }

    private void readRows(Handle handle, DayRange period) {
        Dimension dimension = summary.definition().dimension();
        String wanted =
                " IN (SELECT account, day::date FROM unnest(CAST(:accounts AS text[]), CAST(:days AS text[])) given (account, day))";
        UnaryOperator<Sql> bound = query -> query.with(
                        "accounts",
                        cells.stream().map(cell -> cell.account().id()).toList())
                .with("days", cells.stream().map(SummaryCell::day).toList());
        bound
                .apply(Sql.of(
                        "SELECT account, day, dimension, currency, sum(input_tokens) AS input, sum(output_tokens) AS output FROM "
                                + source.entries(period, dimension) + " WHERE (account, day)" + wanted
                                + " GROUP BY 1, 2, 3, 4"))
                .stream(
                        handle,
                        row -> tokens.put(
                                place(row, row.text("currency")),
                                new Tokens(row.number("input"), row.number("output"))));

        List<SourceColumn> columns = Stream.concat(
                        keys.stream(),
                        Stream.of(
                                        Optional.of(side.amounts().column()),
                                        summary.entries(),
                                        side.tokens().input(),
                                        side.tokens().output(),
                                        side.tokens().total())
                                .flatMap(Optional::stream))
                .toList();
        String values = IntStream.range(0, columns.size())
                .mapToObj(n -> columns.get(n).sql() + "::text AS value" + n)
                .collect(joining(", "));
        bound
                .apply(Sql.of("SELECT " + side.account().key() + " AS account, "
                        + side.times().day() + " AS day, " + side.label(dimension) + " AS dimension, "
                        + side.currency() + " AS currency, " + values
                        + " " + side.rows(period, null)
                        + " AND (" + side.account().key() + ", " + side.times().day() + ")" + wanted))
                .stream(handle, row -> {
            var found = new HashMap<SourceColumn, Optional<String>>();
            IntStream.range(0, columns.size())
                    .forEach(n -> found.put(columns.get(n), Optional.ofNullable(row.textOrNull("value" + n))));
            stored.computeIfAbsent(
                            place(row, side.currencies().isPresent() ? row.text("currency") : ""),
                            cell -> new ArrayList<>())
                    .add(new Stored(found));
        });
    }

    private static OpenEntries.Cell place(Row row, String currency) {
        return new OpenEntries.Cell(row.text("account"), row.day("day"), row.text("dimension"), currency);
    }

    private static OpenEntries.Cell place(SummaryCell cell, String currency) {
        return new OpenEntries.Cell(cell.account().id(), cell.day(), cell.dimension(), currency);
    }

    void write(Consumer<String> statements, Consumer<RepairScripts.Obstacle> leftOut) {
        for (SummaryCell cell : cells) {
            List<Stored> rows = stored.getOrDefault(rowOf(cell), List.of());
            obstacle(cell, rows)
                    .ifPresentOrElse(
                            leftOut,
                            () -> statements.accept(RepairScripts.comment(
                                            (cell.account().name() + ", " + cell.day() + " " + cell.dimension()).strip()
                                                    + ": "
                                                    + cell.account()
                                                            .money(cell.summary()
                                                                    .amount()) + " becomes "
                                                    + cell.account()
                                                            .money(cell.ledger().amount()))
                                    + (rows.isEmpty() ? insert(cell) : update(cell, rows.get(0)))));
        }
    }

    private Optional<RepairScripts.Obstacle> obstacle(SummaryCell cell, List<Stored> rows) {
        var found = new EnumMap<RepairScripts.Obstacle, Boolean>(RepairScripts.Obstacle.class);
        found.put(RepairScripts.Obstacle.OPEN_DAY, !cell.day().isBefore(openFrom));
        found.put(RepairScripts.Obstacle.OPEN_MESSAGE, openDays.contains(accountDay(cell)));
        found.put(RepairScripts.Obstacle.UNPLACED_MESSAGE, unplaced);
        found.put(
                RepairScripts.Obstacle.UNUSABLE,
                cell.outlook() != Outlook.NEEDS_REPAIR || cellsOfRow.getOrDefault(rowOf(cell), 0L) > 1);
        found.put(
                RepairScripts.Obstacle.UNREADABLE_ROWS,
                undated.contains(cell.account().id()));
        found.put(RepairScripts.Obstacle.HIDDEN_ROWS, hidden);
        found.put(RepairScripts.Obstacle.VIEW, !side.table().relation().isTable());
        found.put(RepairScripts.Obstacle.FINER_ROWS, finer);
        found.put(RepairScripts.Obstacle.SEVERAL_ROWS, rows.size() > 1);
        found.put(RepairScripts.Obstacle.CANNOT_INSERT, rows.isEmpty() && !canInsert(cell));
        found.put(RepairScripts.Obstacle.DOES_NOT_FIT, amount(cell).scale() > decimalsKept());
        return found.entrySet().stream()
                .filter(Map.Entry::getValue)
                .map(Map.Entry::getKey)
                .findFirst();
    }

    private boolean canInsert(SummaryCell cell) {
        return side.table().filter().isEmpty()
                && !cell.account().id().isEmpty()
                && side.table().requiredColumns().stream()
                        .allMatch(column ->
                                keys.contains(column) || measures(cell).containsKey(column));
    }

    private int decimalsKept() {
        Matcher declared =
                SCALE.matcher(side.table().declaredType(side.amounts().column()));
        return side.amounts().column().isInteger()
                ? 0
                : declared.matches() ? Integer.parseInt(declared.group(1)) : Integer.MAX_VALUE;
    }

    private BigDecimal amount(SummaryCell cell) {
        return Money.normal(cell.ledger().amount().divide(side.amounts().unit()));
    }

    /** The right value of each column that was compared. */
    private Map<SourceColumn, String> measures(SummaryCell cell) {
        var values = new LinkedHashMap<SourceColumn, String>();
        values.put(side.amounts().column(), amount(cell).toPlainString());
        summary.entries()
                .filter(column -> !summary.entriesPartial() || cell.difference().entries() != 0)
                .ifPresent(column ->
                        values.put(column, String.valueOf(cell.ledger().entries())));
        if (source.ledger().tokens().countTheSameAs(side.tokens())) {
            Tokens right = tokens.getOrDefault(place(cell, cell.currency()), new Tokens(0, 0));
            side.tokens()
                    .total()
                    .ifPresent(column ->
                            values.put(column, String.valueOf(cell.ledger().tokens())));
            // A ledger that has only a total does not tell how to split it.
            if (source.ledger().tokens().total().isEmpty()) {
                side.tokens().input().ifPresent(column -> values.put(column, String.valueOf(right.input())));
                side.tokens().output().ifPresent(column -> values.put(column, String.valueOf(right.output())));
            }
        }
        return values;
    }

    private String update(SummaryCell cell, Stored row) {
        Map<SourceColumn, String> right = measures(cell);
        Function<Collection<SourceColumn>, String> asSeen = columns -> columns.stream()
                .map(column -> column.sql()
                        + requireNonNull(row.values().get(column))
                                .map(value -> " = " + Quote.value(value))
                                .orElse(" IS NULL"))
                .collect(joining(" AND "));
        return "UPDATE " + side.table().sql() + " SET "
                + right.entrySet().stream()
                        .map(value -> value.getKey().sql() + " = " + value.getValue())
                        .collect(joining(", "))
                + "\nWHERE " + asSeen.apply(keys)
                + side.table().filter().map(filter -> " AND " + filter).orElse("")
                + "\n  AND " + asSeen.apply(right.keySet()) + ";\n";
    }

    private String insert(SummaryCell cell) {
        var values = new LinkedHashMap<SourceColumn, String>();
        values.put(side.account(), Quote.value(cell.account().id()));
        side.labels().values().forEach(column -> values.put(column, Quote.value(cell.dimension())));
        side.currencies().ifPresent(column -> values.put(column, Quote.value(cell.currency())));
        String absent = side.account().sql() + " = "
                + Quote.value(cell.account().id()) + " AND " + side.times().within(DayRange.of(cell.day()))
                + side.labels().values().stream()
                        .map(column -> " AND " + column.key() + " = " + Quote.value(cell.dimension()))
                        .collect(joining())
                + side.currencies()
                        .map(column -> " AND " + side.currency() + " = " + Quote.value(cell.currency()))
                        .orElse("");
        values.put(side.times().column(), side.times().startOf(cell.day()));
        values.putAll(measures(cell));
        return "INSERT INTO " + side.table().sql()
                + values.keySet().stream().map(SourceColumn::sql).collect(joining(", ", " (", ")"))
                + "\nSELECT " + String.join(", ", values.values())
                + "\nWHERE NOT EXISTS (SELECT FROM " + side.table().sql() + " WHERE " + absent + ");\n";
    }
}
