package dev.plumbline.app.outside;

import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Dimension;
import java.time.LocalDate;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * What the ledger and a summary have in common: rows of an account, at a time, with measures and labels.
 *
 * @param usualCurrency of the rows that name none
 * @param skipsBlank whether rows with no account are left out
 */
record Side(
        SourceTable table,
        SourceColumn account,
        TimeColumn times,
        AmountColumn amounts,
        TokenColumns tokens,
        Map<Dimension, SourceColumn> labels,
        Optional<SourceColumn> currencies,
        String usualCurrency,
        boolean skipsBlank) {

    /** A ledger, or the log behind a counter. */
    static Side ofLog(Handle handle, MappingSection section, SourceMapping mapping) {
        SourceTable table = SourceTable.of(handle, section);
        Side log = of(
                handle,
                table,
                TimeColumn.ofLedger(table, TimeColumn.zone(mapping.top(), "day_zone")),
                mapping.currency(section),
                mapping.top().oneOf("no_account", "compare", "skip").equals("skip"));
        log.checkTimes(handle, "time");
        return log;
    }

    static Side of(Handle handle, SourceTable table, TimeColumn times, String usualCurrency, boolean skipsBlank) {
        var labels = new EnumMap<Dimension, SourceColumn>(Dimension.class);
        for (Dimension dimension : List.of(Dimension.MODEL, Dimension.FEATURE, Dimension.API_KEY)) {
            table.optional(setting(dimension)).ifPresent(column -> labels.put(dimension, column));
        }
        return new Side(
                table,
                table.column("account"),
                times,
                AmountColumn.of(handle, table),
                TokenColumns.of(table),
                labels,
                table.optional("currency"),
                usualCurrency,
                skipsBlank);
    }

    /** Times or days in another notation would fall outside every period, and so show no difference. */
    void checkTimes(Handle handle, String key) {
        SourceColumn column = times.column();
        Optional<String> sample = Sql.of("SELECT " + column.sql() + "::text FROM " + table.from() + " WHERE "
                        + column.key() + " <> '' LIMIT 1")
                .texts(handle)
                .stream()
                .findFirst();
        if (sample.isEmpty()) {
            return;
        }
        if (column.isText()
                && !sample.get().matches("\\d{4}-\\d\\d-\\d\\d.*")
                && days(handle).isEmpty()) {
            throw table.section()
                    .mistake(key, column.sql() + " holds “" + sample.get() + "”, and days must be YYYY-MM-DD.");
        }
        if (column.isNumber()) {
            Optional<DayRange> days = days(handle);
            if (days.isEmpty() && times.form() == TimeColumn.Form.SECONDS) {
                throw table.section()
                        .mistake(
                                key,
                                column.sql() + " holds times after the year 2999. If it counts milliseconds, add"
                                        + " “time_unit: milliseconds”.");
            }
            if (days.filter(all -> all.to().getYear() < 1973).isPresent()) {
                throw table.section()
                        .mistake(
                                key,
                                column.sql() + " holds " + sample.get() + ", which is too small for "
                                        + times.form().name().toLowerCase(Locale.ROOT) + " since 1970.");
            }
        }
    }

    /** A row's currency. */
    String currency() {
        return currencyOf(currencies, usualCurrency);
    }

    static String currencyOf(Optional<SourceColumn> column, String usual) {
        return column.map(each -> "coalesce(nullif(upper(btrim(" + each.key() + ")), ''), '" + usual + "')")
                .orElse("'" + usual + "'::text COLLATE \"C\"");
    }

    static String setting(Dimension dimension) {
        return dimension.name().toLowerCase(Locale.ROOT);
    }

    String label(Dimension dimension) {
        SourceColumn column = labels.get(dimension);
        return column == null ? "''::text COLLATE \"C\"" : column.key();
    }

    /** FROM and WHERE for a period's rows. An account's id is to be bound as {@code account}. */
    String rows(DayRange period, @Nullable String accountId) {
        return "FROM " + table.from() + " WHERE " + times.within(period) + " AND " + belongingTo(accountId);
    }

    String belongingTo(@Nullable String accountId) {
        String counted = skipsBlank ? account.sql() + "::text <> ''" : "true";
        return accountId == null ? counted : counted + " AND " + account.is("account", accountId);
    }

    /** A subquery of the newest rows, which bounds a search that has no period and no index of its own. */
    String newest(String columns, int limit) {
        return "(SELECT " + columns + " FROM " + table.from() + " WHERE " + times.roughlyWithin(DayRange.ALL_TIME)
                + " ORDER BY t." + times.column().sql() + " DESC LIMIT " + limit + ") newest";
    }

    /** The first and last day of some rows, given as FROM and WHERE. */
    Optional<DayRange> days(Handle handle, String rows, @Nullable String accountId) {
        String time = times.column().sql();
        return Sql.of("SELECT " + times.dayOf("min(" + time + ")") + " AS first, " + times.dayOf("max(" + time + ")")
                        + " AS last " + rows + " HAVING min(" + time + ") IS NOT NULL")
                .with("account", accountId)
                .map(handle, row -> new DayRange(row.day("first"), row.day("last")))
                .findOne();
    }

    /** The first and last day of the whole table, which its index on time gives at once. */
    Optional<DayRange> days(Handle handle) {
        return days(handle, "FROM " + table.from() + " WHERE " + times.within(DayRange.ALL_TIME), null);
    }

    Optional<LocalDate> firstDayAfter(Handle handle, LocalDate day) {
        if (!day.isBefore(DayRange.ALL_TIME.to())) {
            return Optional.empty();
        }
        var later = new DayRange(day.plusDays(1), DayRange.ALL_TIME.to());
        return days(handle, "FROM " + table.from() + " WHERE " + times.within(later), null)
                .map(DayRange::from);
    }

    long accountsOn(Handle handle, LocalDate day) {
        return Sql.of("SELECT count(DISTINCT " + account.key() + ") " + rows(DayRange.of(day), null))
                .number(handle);
    }

    /** Whether a day has that many rows, of any account or none. It reads no more than those. */
    boolean hasRows(Handle handle, LocalDate day, long atLeast) {
        return Sql.of("SELECT count(*) FROM (SELECT FROM " + table.from() + " WHERE " + times.within(DayRange.of(day))
                                + " LIMIT " + atLeast + ") found")
                        .number(handle)
                == atLeast;
    }

    /** The rows that are in no period, because their day cannot be read. */
    long unreadableRows(Handle handle, @Nullable String accountId) {
        String time = times.column().sql();
        // Each distinct text is tested once: OFFSET keeps the test above the grouping. Other types use their index.
        String counts = "SELECT " + time + ", count(*) AS plumbline_rows FROM " + table.from() + " WHERE "
                + belongingTo(accountId) + " GROUP BY 1" + (times.column().isText() ? " OFFSET 0" : "");
        return Sql.of("SELECT coalesce(sum(plumbline_rows), 0)::bigint FROM (" + counts + ") counts WHERE "
                        + times.unreadable())
                .with("account", accountId)
                .number(handle);
    }
}
