package dev.plumbline.app.accounts;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.plumbline.app.requests.Corrections;
import dev.plumbline.app.requests.Request;
import dev.plumbline.app.text.Words;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.TokenClass;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What a verdict says of the charges themselves. */
record ChargeLines(Review review, VerdictLines lines) {
    private static final Words WORDS = Words.of(Verdict.class);

    void reportCharges(Charges charges) {
        Charges.Tally mispriced = charges.mispriced();
        if (mispriced.entries() > 0) {
            lines.list(
                    lines.entries(EntryFilter.Suspicion.MISPRICED),
                    "mispriced",
                    mispriced.entries(),
                    mispriced.amount().signum(),
                    lines.money(mispriced.amount().abs()));
        }
        charges.oddPrices().forEach(this::reportOddPrice);
        Charges.Tally repeated = charges.repeated();
        if (repeated.entries() > 0) {
            String pairs = charges.firstRepeats().size() < repeated.entries()
                    ? WORDS.get("repeated.many")
                    : charges.firstRepeats().stream().map(ChargeLines::pair).collect(joining("; "));
            lines.infer(
                    lines.entries(EntryFilter.Suspicion.REPEATED),
                    "repeated",
                    repeated.entries(),
                    lines.money(repeated.amount()),
                    pairs);
        }
        Charges.Tally wrongSign = charges.wrongSign();
        if (wrongSign.entries() > 0) {
            lines.list(
                    lines.entries(EntryFilter.Suspicion.WRONG_SIGN).within(DayRange.ALL_TIME),
                    "wrongSign",
                    wrongSign.entries(),
                    lines.money(wrongSign.amount()));
        }
        if (charges.unusablePrices() > 0) {
            lines.list(lines.entries(EntryFilter.Suspicion.UNUSABLE_PRICE), "unusablePrice", charges.unusablePrices());
        }
        if (charges.unusableCap()) {
            lines.say("unusableCap");
        }
        for (Charges.Counter counter : charges.wrongCounters()) {
            lines.say(
                    "counter",
                    counter.month().toString(),
                    lines.exact(counter.counted()),
                    lines.exact(counter.ledger()));
        }
    }

    private void reportOddPrice(OddPrice odd) {
        String prices = odd.rates().stream()
                .map(rate -> WORDS.get(
                        Stream.of(TokenClass.values())
                                        .anyMatch(each -> each.unit().equals(rate.unit()))
                                ? "rate.tokens"
                                : "rate.unit",
                        lines.exact(rate.charged()),
                        lines.exact(rate.usual()),
                        rate.unit().replace('_', ' ')))
                .distinct()
                .collect(joining(", "));
        String basis = odd.rates().stream()
                .map(rate -> WORDS.name("basis", rate.basis()))
                .distinct()
                .collect(joining(", or "));
        lines.infer(
                EntryFilter.of(review.account().id(), odd.days()).withOddRates(odd.rates()),
                "oddPrice",
                odd.entries(),
                odd.model(),
                odd.days().toString(),
                lines.money(odd.excess().abs()),
                odd.excess().signum(),
                prices,
                basis);
    }

    private static String pair(Repeat repeat) {
        double seconds = Duration.between(repeat.earlierAt(), repeat.laterAt()).toNanos() / 1e9;
        return WORDS.get(
                "repeated.pair",
                repeat.laterId(),
                repeat.earlierId(),
                DayRange.dayOf(repeat.laterAt()).toString(),
                seconds < 1 ? seconds : Math.rint(seconds));
    }

    void reportUnbilled(UnbilledCalls unbilled) {
        String worth = unbilled.withoutAmount() == unbilled.calls()
                ? "unbilled.unknown"
                : unbilled.withoutAmount() == 0 ? "unbilled.worth" : "unbilled.partly";
        lines.say(
                "unbilled",
                unbilled.calls(),
                WORDS.get(
                        worth,
                        unbilled.calls() - unbilled.withoutAmount(),
                        lines.exact(unbilled.amount()),
                        review.currency()));
    }

    void reportWaiting() {
        review.waiting().stream()
                .filter(line ->
                        line.kind() == Request.Kind.CREDIT || review.period().contains(DayRange.dayOf(line.usedAt())))
                .collect(groupingBy(Corrections.Waiting::kind, TreeMap::new, toList()))
                .forEach((kind, those) -> lines.say(
                        "waiting." + kind,
                        those.size(),
                        lines.money(those.stream()
                                .map(Corrections.Waiting::amount)
                                .reduce(BigDecimal.ZERO, BigDecimal::add)
                                .abs())));
    }

    /** The checks that passed, leaving out any that had no entry to look at. */
    static String checks(Charges charges) {
        if (charges.dismissed() > 0) {
            return WORDS.get("checks.rest");
        }
        long calls = charges.priced() + charges.unchecked();
        var passed = new ArrayList<String>();
        if (charges.priced() > 0) {
            passed.add(WORDS.get("checks.prices", charges.priced()));
        }
        if (charges.uncheckedForRepeats() < calls) {
            passed.add(WORDS.get(
                    charges.uncheckedForRepeats() > 0
                            ? "checks.someRepeats"
                            : charges.priced() > 0 ? "checks.repeats" : "checks.onlyRepeats"));
        }
        String counter = WORDS.get("checks.counter");
        return passed.isEmpty() ? counter : WORDS.get("checks", String.join(", ", passed), counter);
    }
}
