package dev.plumbline.app.accounts;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.plumbline.app.drift.Measures;
import dev.plumbline.app.drift.Outlook;
import dev.plumbline.app.drift.SummaryCell;
import dev.plumbline.app.requests.Corrections;
import dev.plumbline.app.requests.Request;
import dev.plumbline.app.text.Words;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Money;
import dev.plumbline.ledger.TokenClass;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Weighs a review, and writes down each thing that it finds. */
final class VerdictWriter {

    private static final Words WORDS = Words.of(Verdict.class);
    private static final int DAYS_NAMED = 4;
    private static final Set<Verdict.Kind> NOTHING_WRONG =
            Set.of(Verdict.Kind.AGREES, Verdict.Kind.BEHIND, Verdict.Kind.BEFORE_LEDGER);

    private final Review review;
    private final List<Verdict.Statement> statements = new ArrayList<>();
    private final List<SummaryCell> wrongDays;
    private final List<SummaryCell> wrongCells;
    private final List<SummaryCell> beforeLedger;

    VerdictWriter(Review review) {
        this.review = review;
        this.wrongDays =
                those(review.settled(review.days()), cell -> cell.gap().amount().signum() != 0);
        this.wrongCells =
                those(review.settled(review.cells()), cell -> cell.differs() && cell.outlook() != Outlook.ARRIVING);
        this.beforeLedger = those(review.cells(), cell -> cell.outlook() == Outlook.BEFORE_LEDGER);
    }

    Verdict write() {
        Verdict.Kind kind = review.charges()
                .map(this::judge)
                .orElseGet(() -> canTakeTheLedgersWord() ? judgeOutside() : compareSides());
        String headline = WORDS.get(
                headlineOf(kind), money(review.overstated()), money(review.understated()), money(review.inFlight()));
        return new Verdict(kind, headline, List.copyOf(statements));
    }

    private String headlineOf(Verdict.Kind kind) {
        if (kind == Verdict.Kind.CHARGES_NEED_A_LOOK
                && !review.charges().orElseThrow().needALook()) {
            return review.charges().orElseThrow().unbilled().payments() > 0 ? "paymentMissing" : "notAllBilled";
        }
        if (kind == Verdict.Kind.BEHIND && !having(Outlook.POSSIBLY_LAG).isEmpty()) {
            return "possiblyBehind";
        }
        return kind == Verdict.Kind.AGREES && !beforeLedger.isEmpty() ? "agreesWhereCovered" : kind.name();
    }

    private Verdict.Kind judge(Charges charges) {
        if (charges.needALook()) {
            reportCharges(charges);
        }
        UnbilledCalls unbilled = charges.unbilled();
        if (unbilled.payments() > 0) {
            say("unpaid", unbilled.payments());
        }
        if (unbilled.calls() > 0) {
            reportUnbilled(unbilled);
        }
        Verdict.Kind page = judgePage();
        if (!beforeLedger.isEmpty()) {
            List<SummaryCell> onPage =
                    those(beforeLedger, cell -> cell.summaryType().equals(review.page()));
            say(
                    "beforeLedger",
                    days(beforeLedger),
                    money(Review.sum(onPage, cell -> cell.summary().amount())));
            Set<LocalDate> charged =
                    review.days().stream().map(SummaryCell::day).collect(Collectors.toSet());
            List<SummaryCell> both = those(onPage, cell -> charged.contains(cell.day()));
            if (!both.isEmpty()) {
                infer(null, "shownTwice", days(both));
            }
        }
        if (!review.days().isEmpty()) {
            say(page == Verdict.Kind.AGREES ? "equal" : "totals", money(review.shown()), money(review.ledger()));
        } else if (beforeLedger.isEmpty()) {
            say("noUsage");
        }
        explainPage(charges.redelivered());
        review.done().forStaff(this::money).forEach(text -> statements.add(new Verdict.Statement(text, false, null)));
        reportWaiting();
        Charges.Repair repair = charges.lastRepair();
        if (repair != null) {
            say("repaired", DayRange.dayOf(repair.at()).toString(), money(repair.before()), money(repair.after()));
        }
        if (charges.needALook()) {
            if (charges.priced() > 0) {
                say("priceChecked", charges.priced());
            }
        } else if (!review.days().isEmpty()) {
            say(page == Verdict.Kind.AGREES ? "checked" : "unaffected", checks(charges));
        }
        if (charges.dismissed() > 0) {
            list(entries(EntryFilter.Suspicion.DISMISSED), "dismissed", charges.dismissed());
        }
        if (charges.unchecked() > 0) {
            list(entries(EntryFilter.Suspicion.UNCHECKED), "unchecked", charges.unchecked());
        }
        if (charges.uncheckedForRepeats() > 0) {
            list(
                    entries(EntryFilter.Suspicion.UNCHECKED_FOR_REPEATS),
                    "uncheckedForRepeats",
                    charges.uncheckedForRepeats());
        }
        // A page that is wrong keeps its own headline, which says what the customer has seen.
        boolean notAllBilled = unbilled.calls() + unbilled.payments() > 0 && NOTHING_WRONG.contains(page);
        return charges.needALook() || notAllBilled ? Verdict.Kind.CHARGES_NEED_A_LOOK : page;
    }

    private void reportUnbilled(UnbilledCalls unbilled) {
        String worth = unbilled.withoutAmount() == unbilled.calls()
                ? "unbilled.unknown"
                : unbilled.withoutAmount() == 0 ? "unbilled.worth" : "unbilled.partly";
        say(
                "unbilled",
                unbilled.calls(),
                WORDS.get(
                        worth,
                        unbilled.calls() - unbilled.withoutAmount(),
                        exact(unbilled.amount()),
                        review.currency()));
    }

    private void reportWaiting() {
        review.waiting().stream()
                .filter(line ->
                        line.kind() == Request.Kind.CREDIT || review.period().contains(DayRange.dayOf(line.usedAt())))
                .collect(groupingBy(Corrections.Waiting::kind, TreeMap::new, toList()))
                .forEach((kind, lines) -> say(
                        "waiting." + kind,
                        lines.size(),
                        money(lines.stream()
                                .map(Corrections.Waiting::amount)
                                .reduce(BigDecimal.ZERO, BigDecimal::add)
                                .abs())));
    }

    /** The checks that passed, leaving out any that had no entry to look at. */
    private static String checks(Charges charges) {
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

    private Verdict.Kind judgePage() {
        boolean over = review.overstated().amount().signum() > 0;
        boolean under = review.understated().amount().signum() > 0;
        if (over || under) {
            return !under
                    ? Verdict.Kind.SHOWS_TOO_MUCH
                    : over ? Verdict.Kind.SHOWS_BOTH_WAYS : Verdict.Kind.SHOWS_TOO_LITTLE;
        }
        if (!wrongCells.isEmpty()) {
            return Verdict.Kind.DETAILS_DIFFER;
        }
        if (review.days().isEmpty() && !beforeLedger.isEmpty()) {
            return Verdict.Kind.BEFORE_LEDGER;
        }
        return review.cells().stream().anyMatch(SummaryCell::differs) ? Verdict.Kind.BEHIND : Verdict.Kind.AGREES;
    }

    private void explainPage(long redelivered) {
        List<SummaryCell> excess =
                those(review.days(), cell -> notDiscarded(cell).signum() > 0);
        if (!excess.isEmpty()) {
            say("excess", money(Review.sum(excess, VerdictWriter::notDiscarded)), days(excess));
            long extra = excess.stream()
                    .mapToLong(cell -> cell.unexplained().entries())
                    .sum();
            if (extra > 0) {
                infer(null, "countedTwice", extra, redelivered);
            }
        }
        List<SummaryCell> lacking =
                those(review.settled(review.days()), cell -> notDiscarded(cell).signum() < 0);
        if (!lacking.isEmpty()) {
            say(
                    "lacking",
                    money(Review.sum(lacking, VerdictWriter::notDiscarded).negate()),
                    days(lacking));
        }
        explainUncounted("dead", SummaryCell::deadLettered);
        explainUncounted("discarded", SummaryCell::discarded);
        explainUncounted("inFlight", SummaryCell::inFlight);
        if (wrongDays.isEmpty() && !wrongCells.isEmpty()) {
            say("details", wrongCells.size(), summaries(wrongCells), days(wrongCells));
        }
        List<SummaryCell> foreseen = wrongDays.isEmpty() ? wrongCells : wrongDays;
        foreseen.stream()
                .collect(groupingBy(SummaryCell::outlook, TreeMap::new, toList()))
                .forEach((outlook, cells) -> say(
                        outlook == Outlook.NEEDS_REQUEUE && !review.basis().isOutside() ? "outlook.requeue" : "outlook",
                        days(cells),
                        outlook.explanation()));
    }

    private void explainUncounted(String key, Function<SummaryCell, Measures> part) {
        List<SummaryCell> days = those(review.days(), cell -> !part.apply(cell).isZero());
        if (!days.isEmpty()) {
            long entries =
                    days.stream().mapToLong(cell -> part.apply(cell).entries()).sum();
            say(key, entries, money(Review.sum(days, cell -> part.apply(cell).amount())), days(days));
        }
    }

    private void reportCharges(Charges charges) {
        Charges.Tally mispriced = charges.mispriced();
        if (mispriced.entries() > 0) {
            list(
                    entries(EntryFilter.Suspicion.MISPRICED),
                    "mispriced",
                    mispriced.entries(),
                    mispriced.amount().signum(),
                    money(mispriced.amount().abs()));
        }
        charges.oddPrices().forEach(this::reportOddPrice);
        Charges.Tally repeated = charges.repeated();
        if (repeated.entries() > 0) {
            String pairs = charges.firstRepeats().size() < repeated.entries()
                    ? WORDS.get("repeated.many")
                    : charges.firstRepeats().stream().map(VerdictWriter::pair).collect(joining("; "));
            infer(
                    entries(EntryFilter.Suspicion.REPEATED),
                    "repeated",
                    repeated.entries(),
                    money(repeated.amount()),
                    pairs);
        }
        Charges.Tally wrongSign = charges.wrongSign();
        if (wrongSign.entries() > 0) {
            list(
                    entries(EntryFilter.Suspicion.WRONG_SIGN).within(DayRange.ALL_TIME),
                    "wrongSign",
                    wrongSign.entries(),
                    money(wrongSign.amount()));
        }
        if (charges.unusablePrices() > 0) {
            list(entries(EntryFilter.Suspicion.UNUSABLE_PRICE), "unusablePrice", charges.unusablePrices());
        }
        if (charges.unusableCap()) {
            say("unusableCap");
        }
        for (Charges.Counter counter : charges.wrongCounters()) {
            say("counter", counter.month().toString(), exact(counter.counted()), exact(counter.ledger()));
        }
    }

    private void reportOddPrice(OddPrice odd) {
        String prices = odd.rates().stream()
                .map(rate -> WORDS.get(
                        Stream.of(TokenClass.values())
                                        .anyMatch(each -> each.unit().equals(rate.unit()))
                                ? "rate.tokens"
                                : "rate.unit",
                        exact(rate.charged()),
                        exact(rate.usual()),
                        rate.unit().replace('_', ' ')))
                .distinct()
                .collect(joining(", "));
        String basis = odd.rates().stream()
                .map(rate -> WORDS.name("basis", rate.basis()))
                .distinct()
                .collect(joining(", or "));
        infer(
                EntryFilter.of(review.account().id(), odd.days()).withOddRates(odd.rates()),
                "oddPrice",
                odd.entries(),
                odd.model(),
                odd.days().toString(),
                money(odd.excess().abs()),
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

    private boolean canTakeTheLedgersWord() {
        return review.basis().authoritative()
                && review.basis().unreadable().isEmpty()
                && !review.days().isEmpty()
                && having(Outlook.NOT_A_NUMBER).isEmpty()
                && having(Outlook.MIXED_CURRENCIES).isEmpty();
    }

    private Verdict.Kind judgeOutside() {
        Verdict.Kind page = judgePage();
        say(page == Verdict.Kind.AGREES ? "equal" : "totals.outside", money(review.shown()), money(review.ledger()));
        explainPage(0);
        if (!having(Outlook.POSSIBLY_LAG).isEmpty()) {
            say("outlook", days(having(Outlook.POSSIBLY_LAG)), Outlook.POSSIBLY_LAG.explanation());
        }
        if (!having(Outlook.NOT_COVERED).isEmpty()) {
            say("sides.uncovered", days(having(Outlook.NOT_COVERED)));
        }
        say("declared");
        reportBasis();
        return page;
    }

    private void reportBasis() {
        review.basis().statements().forEach(text -> statements.add(new Verdict.Statement(text, false, null)));
    }

    private List<SummaryCell> having(Outlook outlook) {
        return those(review.cells(), cell -> cell.outlook() == outlook);
    }

    private Verdict.Kind compareSides() {
        if (review.days().isEmpty()) {
            say("sides.none");
        } else {
            say("sides", money(review.shown()), money(review.ledger()));
        }
        for (Outlook outlook : List.of(
                Outlook.SUMMARY_HIGHER,
                Outlook.LOG_HIGHER,
                Outlook.NEEDS_REPAIR,
                Outlook.POSSIBLY_LAG,
                Outlook.NOT_A_NUMBER,
                Outlook.MIXED_CURRENCIES)) {
            List<SummaryCell> days = those(review.days(), cell -> cell.outlook() == outlook);
            if (!days.isEmpty()) {
                BigDecimal size = Review.sum(days, cell -> cell.gap().amount().abs());
                say("sides.differ", days(days), money(size), outlook.explanation());
            }
        }
        explainUncounted("dead", SummaryCell::deadLettered);
        explainUncounted("inFlight", SummaryCell::inFlight);
        if (!wrongCells.isEmpty() && review.days().stream().noneMatch(SummaryCell::differs)) {
            say("details", wrongCells.size(), summaries(wrongCells), days(wrongCells));
        }
        List<SummaryCell> uncovered = having(Outlook.NOT_COVERED);
        if (!uncovered.isEmpty()) {
            say("sides.uncovered", days(uncovered));
            if (review.days().isEmpty()) {
                return Verdict.Kind.NOT_COVERED;
            }
        }
        reportBasis();
        if (!wrongCells.isEmpty()) {
            return Verdict.Kind.SIDES_DIFFER;
        }
        if (!review.basis().unreadable().isEmpty()) {
            return Verdict.Kind.INCOMPLETE;
        }
        return review.cells().stream().anyMatch(SummaryCell::differs) ? Verdict.Kind.BEHIND : Verdict.Kind.AGREES;
    }

    /** The unexplained amount, without the shortfall that discarded dead letters are known to have left. */
    private static BigDecimal notDiscarded(SummaryCell cell) {
        return cell.unexplained().plus(cell.discarded()).amount();
    }

    private static List<SummaryCell> those(List<SummaryCell> cells, Predicate<SummaryCell> test) {
        return cells.stream().filter(test).toList();
    }

    private static String days(List<SummaryCell> cells) {
        List<String> days = cells.stream()
                .map(cell -> cell.day().toString())
                .distinct()
                .sorted()
                .toList();
        String last = days.get(days.size() - 1);
        if (days.size() > DAYS_NAMED) {
            return WORDS.get("manyDays", days.size(), days.get(0), last);
        }
        return days.size() == 1 ? last : WORDS.get("and", String.join(", ", days.subList(0, days.size() - 1)), last);
    }

    private static String summaries(List<SummaryCell> cells) {
        return cells.stream()
                .map(cell -> "“" + cell.summaryType().title() + "”")
                .distinct()
                .collect(joining(", "));
    }

    private void say(String key, Object... figures) {
        statements.add(new Verdict.Statement(WORDS.get(key, figures), false, null));
    }

    private EntryFilter entries(EntryFilter.Suspicion doubt) {
        return EntryFilter.of(review.account().id(), review.period()).with(doubt);
    }

    private void list(EntryFilter entries, String key, Object... figures) {
        statements.add(new Verdict.Statement(WORDS.get(key, figures), false, entries));
    }

    private void infer(@Nullable EntryFilter entries, String key, Object... figures) {
        statements.add(new Verdict.Statement(WORDS.get(key, figures), true, entries));
    }

    private String money(BigDecimal amount) {
        return money(review.account().money(amount));
    }

    private String money(Money money) {
        return review.format(money, Locale.ENGLISH);
    }

    private String exact(BigDecimal amount) {
        return review.account().money(amount).exact(Locale.ENGLISH);
    }
}
