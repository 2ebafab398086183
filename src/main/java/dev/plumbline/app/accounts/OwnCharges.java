package dev.plumbline.app.accounts;

import dev.plumbline.app.accounts.EntryFilter.Suspicion;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.DayRange;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Collections;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The checks behind {@link Charges}, all in the handle's snapshot. */
record OwnCharges(Handle handle, String accountId, DayRange period) {

    private static final int REPEATS_NAMED = 3;

    private record Repeats(Charges.Tally all, List<Repeat> first) {}

    private record Month(Charges.Counter counter, BigDecimal allKinds, boolean otherCharges, boolean current) {}

    Charges check(List<LocalDate> differingDays) {
        List<Month> months = months();
        var entries = EntryFilter.of(accountId, period);
        Sql calls = OwnEntries.select("count(*)", entries).then("AND " + OwnEntries.CALL);
        long priced = calls.then("AND " + OwnEntries.PRICED).number(handle);
        Repeats repeats = repeats();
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
                tally(entries.with(Suspicion.MISPRICED)),
                oddPrices(),
                repeats.all(),
                repeats.first(),
                count(entries.with(Suspicion.UNCHECKED_FOR_REPEATS)),
                dismissed(),
                // Spares nearly every account a second pass over all of its entries.
                months.stream().anyMatch(Month::otherCharges)
                        ? tally(entries.within(DayRange.ALL_TIME).with(Suspicion.WRONG_SIGN))
                        : new Charges.Tally(0, BigDecimal.ZERO),
                count(entries.with(Suspicion.UNUSABLE_PRICE)),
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

    /** The calls at these rates, over those days of the period that the rates reach into. */
    static EntryFilter atOddRates(String accountId, DayRange period, List<OddPrice.Rate> rates) {
        LocalDate first = DayRange.dayOf(
                Collections.min(rates.stream().map(OddPrice.Rate::from).toList()));
        LocalDate last = DayRange.dayOf(
                Collections.max(rates.stream().map(OddPrice.Rate::to).toList()));
        var days = new DayRange(
                period.contains(first) ? first : period.from(), period.contains(last) ? last : period.to());
        return EntryFilter.of(accountId, days).withOddRates(OddPrices.inOrder(rates));
    }

    private List<OddPrice> oddPrices() {
        return OddPrices.byIncident(new OddPrices(handle, period).of(accountId)).stream()
                .flatMap(rates -> Suspect.of(handle, atOddRates(accountId, period, rates)).stream())
                .map(found -> {
                    List<OddPrice.Rate> rates = found.filter().oddRates();
                    return new OddPrice(rates.get(0).model(), found.days(), found.entries(), found.amount(), rates);
                })
                .toList();
    }

    private Repeats repeats() {
        List<Repeat> all = OwnEntries.repeats(accountId, period).list(handle, Repeat.class);
        return new Repeats(
                new Charges.Tally(
                        all.size(), all.stream().map(Repeat::amount).reduce(BigDecimal.ZERO, BigDecimal::add)),
                all.stream().limit(REPEATS_NAMED).toList());
    }

    private Charges.Tally tally(EntryFilter filter) {
        return OwnEntries.suspects(filter)
                .within("SELECT count(*) AS entries, coalesce(sum(amount), 0) AS amount FROM (", ") suspects")
                .one(handle, Charges.Tally.class);
    }

    private long count(EntryFilter filter) {
        return OwnEntries.select("count(*)", filter).number(handle);
    }

    private long dismissed() {
        return Sql.of("""
                SELECT count(DISTINCT entry_id) FROM plumbline.dismissed_suspicion
                WHERE account_id = :account AND day BETWEEN :from AND :to""")
                .with("account", accountId)
                .with("from", period.from())
                .with("to", period.to())
                .number(handle);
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
