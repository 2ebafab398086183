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
    private static final Charges.Tally NONE = new Charges.Tally(0, BigDecimal.ZERO);

    private record Repeats(Charges.Tally all, List<Repeat> first) {}

    private record Outline(
            long calls, long priced, long indistinct, boolean mispriced, boolean unusable, boolean twins) {}

    private record Month(Charges.Counter counter, BigDecimal allKinds, boolean current) {}

    Charges check(List<LocalDate> differingDays) {
        List<Month> months = months();
        Outline outline = Sql.file(OwnCharges.class, "outline")
                .define("mispriced", OwnEntries.MAY_BE_MISPRICED)
                .with("from", period.from())
                .with("to", period.to())
                .with("account", accountId)
                .one(handle, Outline.class);
        Repeats repeats = outline.twins() ? repeats() : new Repeats(NONE, List.of());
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
                outline.priced(),
                outline.calls() - outline.priced(),
                outline.mispriced() ? tally(Suspicion.MISPRICED, period) : NONE,
                oddPrices(),
                repeats.all(),
                repeats.first(),
                outline.indistinct(),
                dismissed(),
                tally(Suspicion.WRONG_SIGN, DayRange.ALL_TIME),
                outline.unusable() ? tally(Suspicion.UNUSABLE_PRICE, period).entries() : 0,
                unusableCap(),
                redelivered(differingDays),
                lastRepair(),
                UnbilledCalls.of(handle, accountId));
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

    private Charges.Tally tally(Suspicion kind, DayRange days) {
        return Suspect.candidates(handle, kind, accountId, days).stream()
                .flatMap(filter -> Suspect.of(handle, filter).stream())
                .map(found -> new Charges.Tally(found.entries(), found.amount()))
                .findAny()
                .orElse(NONE);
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
