package dev.plumbline.app.accounts;

import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.DayRange;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The checks behind {@link Charges}, all in the handle's snapshot. */
record OwnCharges(Handle handle, String accountId, DayRange period) {

    private record Month(Charges.Counter counter, BigDecimal allKinds, boolean otherCharges, boolean current) {}

    Charges check(List<LocalDate> differingDays) {
        List<Month> months = months();
        var entries = EntryFilter.of(accountId, period);
        Sql calls = OwnEntries.select("count(*)", entries).then("AND " + OwnEntries.CALL);
        long priced = calls.then("AND " + OwnEntries.PRICED).number(handle);
        return new Charges(
                months.stream()
                        .map(Month::allKinds)
                        .reduce(BigDecimal.ZERO, BigDecimal::add)
                        .negate(),
                months.stream().filter(Month::current).findFirst().orElseThrow().counter(),
                months.stream()
                        .map(Month::counter)
                        .filter(counter -> !counter.month().isBefore(YearMonth.from(period.from()))
                                && !counter.month().isAfter(YearMonth.from(period.to())))
                        .toList(),
                priced,
                calls.number(handle) - priced,
                suspects("e.amount - " + OwnEntries.DUE, entries.with(EntryFilter.Doubt.MISPRICED)),
                suspects("e.amount", entries.with(EntryFilter.Doubt.REPEATED)),
                // Spares nearly every account a second pass over all of its entries.
                months.stream().anyMatch(Month::otherCharges)
                        ? suspects("e.amount", entries.within(DayRange.ALL_TIME).with(EntryFilter.Doubt.WRONG_SIGN))
                        : new Charges.Suspects(0, BigDecimal.ZERO),
                OwnEntries.select("count(*)", entries.with(EntryFilter.Doubt.UNUSABLE_PRICE))
                        .number(handle),
                unusableCap(),
                redelivered(differingDays),
                lastRepair());
    }

    /** One pass over the account's entries gives the wallet and each month's usage. */
    private List<Month> months() {
        return Sql.of("""
                        SELECT month, coalesce(all_kinds, 0) AS all_kinds, coalesce(usage, 0) AS usage,
                               coalesce(spent, 0) AS spent, coalesce(other_charges, false) AS other_charges,
                               current IS NOT NULL AS current
                        FROM (SELECT plumbline.month_of(day) AS month, sum(amount) AS all_kinds,
                                     sum(amount) FILTER (WHERE kind = 'usage') AS usage,
                                     bool_or(kind IN ('top_up', 'credit', 'refund') AND amount > 0) AS other_charges
                              FROM plumbline.ledger_entry WHERE account_id = :account GROUP BY 1) l
                        FULL JOIN (SELECT month, spent FROM plumbline.budget_counter WHERE account_id = :account) c USING (month)
                        FULL JOIN (SELECT plumbline.month_of((now() AT TIME ZONE 'UTC')::date) AS month, true AS current) n USING (month)
                        ORDER BY month""")
                .with("account", accountId)
                .list(
                        handle,
                        row -> new Month(
                                new Charges.Counter(
                                        YearMonth.from(row.day("month")), row.decimal("spent"), row.decimal("usage")),
                                row.decimal("all_kinds"),
                                row.flag("other_charges"),
                                row.flag("current")));
    }

    private Charges.Suspects suspects(String amount, EntryFilter filter) {
        return OwnEntries.select("count(*), coalesce(sum(" + amount + "), 0) AS amount", filter)
                .one(handle, row -> new Charges.Suspects(row.number("count"), row.decimal("amount")));
    }

    private boolean unusableCap() {
        return Sql.of("SELECT count(*) FROM plumbline.account WHERE id = :account AND monthly_cap >= 'Infinity'")
                        .with("account", accountId)
                        .number(handle)
                > 0;
    }

    private long redelivered(List<LocalDate> days) {
        return Sql.of("""
                        SELECT count(*) FROM unnest(:days::date[]) d (day)
                        JOIN plumbline.ledger_entry e ON e.account_id = :account
                            AND e.used_at >= plumbline.start_of(d.day) AND e.used_at < plumbline.start_of(d.day + 1)
                        JOIN plumbline.inbox i
                            ON i.consumer_group = 'daily_by_account' AND i.message_key = plumbline.message_key_of(e.id)
                        WHERE i.deliveries - i.attempts > 1""").with("days", days).with("account", accountId).number(handle);
    }

    private Charges.@Nullable Repair lastRepair() {
        return Sql.of("""
                        SELECT max(r.stepped_at) AS stepped_at, sum(c.amount_before) AS before, sum(c.amount_after) AS after,
                               -sum(c.repair_amount) AS excess
                        FROM (SELECT DISTINCT ON (day) * FROM plumbline.rebuild_cell
                              WHERE day = ANY (plumbline.days_with_data(:from, :to)) AND account_id = :account
                                AND projection = 'account' AND repair_amount <> 0
                              ORDER BY day, rebuild_id DESC) c
                        JOIN plumbline.rebuild r ON r.id = c.rebuild_id
                        HAVING count(*) > 0""")
                .with("from", period.from())
                .with("to", period.to())
                .with("account", accountId)
                .map(
                        handle,
                        row -> new Charges.Repair(
                                row.instant("stepped_at"),
                                row.decimal("before"),
                                row.decimal("after"),
                                row.decimal("excess")))
                .findOne()
                .orElse(null);
    }
}
