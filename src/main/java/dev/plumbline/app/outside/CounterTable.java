package dev.plumbline.app.outside;

import dev.plumbline.db.Problem;
import dev.plumbline.internal.Sql;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * A table of running totals and the log that they should equal, checked against a database.
 *
 * @param query gives its rows the columns that {@link #read} takes
 * @param byChange whether the mapping says that only its changes can be compared
 */
record CounterTable(String name, SourceTable table, AmountColumn amounts, Side log, Sql query, boolean byChange) {
    private static final int MOST_ROWS = 500_000;

    /**
     * One counter, as it stands.
     *
     * @param value null if it is not a number
     * @param currency null where the log's is meant
     * @param reset its last one; null if it has none, or if that is not known
     */
    record Standing(
            String id,
            String label,
            @Nullable BigDecimal value,
            @Nullable String currency,
            @Nullable Instant created,
            @Nullable Instant reset,
            boolean resetUnknown) {}

    static CounterTable of(Handle handle, MappingSection section, SourceMapping mapping) {
        SourceTable table = SourceTable.of(handle, section);
        AmountColumn amounts = AmountColumn.of(handle, table);
        Side log = Side.ofLog(handle, mapping.logOf(section), mapping);
        if (section.has("next_reset") != section.has("period")) {
            throw section.lacks(section.has("period") ? "next_reset" : "period");
        }
        Optional<SourceColumn> budgetId = table.optional("budget_id");
        Optional<String> budgets = budgetId.flatMap(link -> table.neighbour(
                        handle, section.section("budgets", List.of("table", "schema", "id", "next_reset", "period"))))
                .map(other -> "SELECT " + other.column("id").key() + " AS budget, " + schedule(other) + " FROM "
                        + other.from());
        String own = String.join(
                ", ",
                table.column("id").key() + " AS id",
                table.optional("label").map(SourceColumn::key).orElse("''") + " AS label",
                "CASE WHEN abs(coalesce(" + amounts.column().sql() + "::numeric, 0)) < " + AmountColumn.NOT_A_NUMBER
                        + " THEN " + amounts.value() + " END AS value",
                table.optional("currency")
                                .map(column -> Side.currencyOf(Optional.of(column), log.usualCurrency()))
                                .orElse("NULL")
                        + " AS currency",
                time(table, "created") + " AS created",
                time(table, "reset_at") + " AS reset_at",
                ClaimTable.text(budgetId) + " COLLATE \"C\" AS budget",
                schedule(table));
        Sql query = Sql.file(CounterTable.class, "counters")
                .define("counters", "SELECT " + own + " FROM " + table.from())
                .define(
                        "budgets",
                        budgets.orElse("SELECT '' AS budget, now() AS next_reset, '' AS period WHERE false"));
        return new CounterTable(
                name(section),
                table,
                amounts,
                log,
                query,
                section.oneOf("compare", "total", "change").equals("change"));
    }

    static String name(MappingSection section) {
        return section.optional("name").orElse(SourceTable.nameIn(section));
    }

    private static String schedule(SourceTable table) {
        return time(table, "next_reset") + " AS next_reset, " + ClaimTable.text(table.optional("period"))
                + " AS period";
    }

    private static String time(SourceTable table, String key) {
        return TimeColumn.instant(table, key).orElse("NULL::timestamptz");
    }

    List<Standing> read(Handle handle) {
        List<Standing> all = query.with("limit", MOST_ROWS + 1).list(handle, row -> {
            String period = row.textOrNull("period");
            Instant next = row.instantOrNull("next_reset");
            Instant reset = Optional.ofNullable(row.instantOrNull("reset_at"))
                    .or(() -> period == null || next == null ? Optional.empty() : ResetPeriod.before(next, period))
                    .orElse(null);
            return new Standing(
                    row.text("id"),
                    row.text("label"),
                    row.decimalOrNull("value"),
                    row.textOrNull("currency"),
                    row.instantOrNull("created"),
                    reset,
                    reset == null && (period != null || row.flag("budget_unknown")));
        });
        if (all.size() > MOST_ROWS) {
            throw Problem.badInput(
                    table.name() + " has more than 500,000 counters. Narrow them with “where” in a mapping.");
        }
        if (all.stream().map(Standing::id).distinct().count() < all.size()) {
            throw table.section()
                    .mistake(
                            "id",
                            "several rows of " + table.name() + " have the same “id”, and each counter needs its own.");
        }
        return all;
    }
}
