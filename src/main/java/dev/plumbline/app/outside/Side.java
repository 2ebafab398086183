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
 * @param skipsBlank whether rows with no account are left out
 */
record Side(
        SourceTable table,
        SourceColumn account,
        TimeColumn times,
        AmountColumn amounts,
        TokenColumns tokens,
        Map<Dimension, SourceColumn> labels,
        boolean skipsBlank) {

    static Side of(SourceTable table, TimeColumn times, boolean skipsBlank) {
        var labels = new EnumMap<Dimension, SourceColumn>(Dimension.class);
        for (Dimension dimension : List.of(Dimension.MODEL, Dimension.FEATURE, Dimension.API_KEY)) {
            table.optional(setting(dimension)).ifPresent(column -> labels.put(dimension, column));
        }
        return new Side(
                table,
                table.column("account"),
                times,
                AmountColumn.of(table),
                TokenColumns.of(table),
                labels,
                skipsBlank);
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
        return "FROM " + table.sql() + " WHERE " + times.within(period) + " AND " + belongingTo(accountId);
    }

    String belongingTo(@Nullable String accountId) {
        String counted = skipsBlank ? account.sql() + "::text <> ''" : "true";
        return accountId == null ? counted : counted + " AND " + account.is("account", accountId);
    }

    /** A subquery of the newest rows, which bounds a search that has no period and no index of its own. */
    String newest(String columns, int limit) {
        return "(SELECT " + columns + " FROM " + table.sql() + " WHERE " + times.within(DayRange.ALL_TIME)
                + " ORDER BY " + table.sql() + "." + times.column().sql() + " DESC LIMIT " + limit + ") newest";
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
        return days(handle, "FROM " + table.sql() + " WHERE " + times.within(DayRange.ALL_TIME), null);
    }

    Optional<LocalDate> firstDayAfter(Handle handle, LocalDate day) {
        if (!day.isBefore(DayRange.ALL_TIME.to())) {
            return Optional.empty();
        }
        var later = new DayRange(day.plusDays(1), DayRange.ALL_TIME.to());
        return days(handle, "FROM " + table.sql() + " WHERE " + times.within(later), null)
                .map(DayRange::from);
    }

    long accountsOn(Handle handle, LocalDate day) {
        return Sql.of("SELECT count(DISTINCT " + account.key() + ") " + rows(DayRange.of(day), null))
                .number(handle);
    }

    /** Whether a day has that many rows, of any account or none. It reads no more than those. */
    boolean hasRows(Handle handle, LocalDate day, long atLeast) {
        return Sql.of("SELECT count(*) FROM (SELECT FROM " + table.sql() + " WHERE " + times.within(DayRange.of(day))
                                + " LIMIT " + atLeast + ") found")
                        .number(handle)
                == atLeast;
    }

    /** The rows that are in no period, because their day cannot be read. */
    long unreadableRows(Handle handle, @Nullable String accountId) {
        String time = times.column().sql();
        // Each distinct text is tested once: OFFSET keeps the test above the grouping. Other types use their index.
        String counts = "SELECT " + time + ", count(*) AS plumbline_rows FROM " + table.sql() + " WHERE "
                + belongingTo(accountId) + " GROUP BY 1" + (times.column().isText() ? " OFFSET 0" : "");
        return Sql.of("SELECT coalesce(sum(plumbline_rows), 0)::bigint FROM (" + counts + ") counts WHERE "
                        + times.unreadable())
                .with("account", accountId)
                .number(handle);
    }
}
