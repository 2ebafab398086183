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
                suspects("e.amount - " + OwnEntries.DUE, entries.with(EntryFilter.Suspicion.MISPRICED)),
                suspects("e.amount", entries.with(EntryFilter.Suspicion.REPEATED)),
                // Spares nearly every account a second pass over all of its entries.
                months.stream().anyMatch(Month::otherCharges)
                        ? suspects("e.amount", entries.within(DayRange.ALL_TIME).with(EntryFilter.Suspicion.WRONG_SIGN))
                        : new Charges.Suspects(0, BigDecimal.ZERO),
                OwnEntries.select("count(*)", entries.with(EntryFilter.Suspicion.UNUSABLE_PRICE))
                        .number(handle),
                unusableCap(),
                redelivered(differingDays),
                lastRepair());
    }

    private List<Month> months() {
        return Sql.file(OwnCharges.class, "months")
                .with("account", accountId)
                .list(
                        handle,
                        row -> new Month(
                                new Charges.Counter(
                                        YearMonth.from(row.day("month")),
                                        row.decimal("counted"),
                                        row.decimal("ledger")),
                                row.decimal("all_kinds"),
                                row.flag("other_charges"),
                                row.flag("current")));
    }

    private Charges.Suspects suspects(String amount, EntryFilter filter) {
        return OwnEntries.select("count(*) AS entries, coalesce(sum(" + amount + "), 0) AS amount", filter)
                .one(handle, Charges.Suspects.class);
    }

    private boolean unusableCap() {
        return Sql.of("SELECT count(*) FROM plumbline.account WHERE id = :account AND monthly_cap >= 'Infinity'")
                        .with("account", accountId)
                        .number(handle)
                > 0;
    }

    private long redelivered(List<LocalDate> days) {
        return Sql.file(OwnCharges.class, "redelivered")
                .with("days", days)
                .with("account", accountId)
                .number(handle);
    }

    private Charges.@Nullable Repair lastRepair() {
        return Sql.file(OwnCharges.class, "last-repair")
                .with("from", period.from())
                .with("to", period.to())
                .with("account", accountId)
                .map(handle, Charges.Repair.class)
                .findOne()
                .orElse(null);
    }
}
