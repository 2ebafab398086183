package dev.plumbline.app.accounts;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.plumbline.app.drift.Measures;
import dev.plumbline.app.drift.Outlook;
import dev.plumbline.app.drift.SummaryCell;
import dev.plumbline.app.text.Words;
import dev.plumbline.ledger.DayRange;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Weighs a review, and writes down each thing that it finds. */
final class VerdictWriter {

    private static final Words WORDS = Words.of(Verdict.class);
    private static final int DAYS_NAMED = 4;
    private static final Set<Verdict.Kind> NOTHING_WRONG =
            Set.of(Verdict.Kind.AGREES, Verdict.Kind.BEHIND, Verdict.Kind.BEFORE_LEDGER);

    private final Review review;
    private final VerdictLines lines;
    private final ChargeLines chargeLines;
    private final List<SummaryCell> wrongDays;
    private final List<SummaryCell> wrongCells;
    private final List<SummaryCell> beforeLedger;

    VerdictWriter(Review review) {
        this.review = review;
        this.lines = new VerdictLines(review);
        this.chargeLines = new ChargeLines(review, lines);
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
                headlineOf(kind),
                lines.money(review.overstated()),
                lines.money(review.understated()),
                lines.money(review.inFlight()));
        return new Verdict(kind, headline, lines.all());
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
            chargeLines.reportCharges(charges);
        }
        UnbilledCalls unbilled = charges.unbilled();
        if (unbilled.payments() > 0) {
            lines.say("unpaid", unbilled.payments());
        }
        if (unbilled.calls() > 0) {
            chargeLines.reportUnbilled(unbilled);
        }
        Verdict.Kind page = judgePage();
        if (!beforeLedger.isEmpty()) {
            List<SummaryCell> onPage =
                    those(beforeLedger, cell -> cell.summaryType().equals(review.page()));
            lines.say(
                    "beforeLedger",
                    days(beforeLedger),
                    lines.money(Review.sum(onPage, cell -> cell.summary().amount())));
            Set<LocalDate> charged =
                    review.days().stream().map(SummaryCell::day).collect(Collectors.toSet());
            List<SummaryCell> both = those(onPage, cell -> charged.contains(cell.day()));
            if (!both.isEmpty()) {
                lines.infer(null, "shownTwice", days(both));
            }
        }
        if (!review.days().isEmpty()) {
            lines.say(
                    page == Verdict.Kind.AGREES ? "equal" : "totals",
                    lines.money(review.shown()),
                    lines.money(review.ledger()));
        } else if (beforeLedger.isEmpty()) {
            lines.say("noUsage");
        }
        explainPage(charges.redelivered());
        review.done().forStaff(lines::money).forEach(lines::add);
        chargeLines.reportWaiting();
        Charges.Repair repair = charges.lastRepair();
        if (repair != null) {
            lines.say(
                    "repaired",
                    DayRange.dayOf(repair.at()).toString(),
                    lines.money(repair.before()),
                    lines.money(repair.after()));
        }
        if (charges.needALook()) {
            if (charges.priced() > 0) {
                lines.say("priceChecked", charges.priced());
            }
        } else if (!review.days().isEmpty()) {
            lines.say(page == Verdict.Kind.AGREES ? "checked" : "unaffected", ChargeLines.checks(charges));
        }
        if (charges.dismissed() > 0) {
            lines.list(lines.entries(EntryFilter.Suspicion.DISMISSED), "dismissed", charges.dismissed());
        }
        if (charges.unchecked() > 0) {
            lines.list(lines.entries(EntryFilter.Suspicion.UNCHECKED), "unchecked", charges.unchecked());
        }
        if (charges.uncheckedForRepeats() > 0) {
            lines.list(
                    lines.entries(EntryFilter.Suspicion.UNCHECKED_FOR_REPEATS),
                    "uncheckedForRepeats",
                    charges.uncheckedForRepeats());
        }
        // A page that is wrong keeps its own headline, which says what the customer has seen.
        boolean notAllBilled = unbilled.calls() + unbilled.payments() > 0 && NOTHING_WRONG.contains(page);
        return charges.needALook() || notAllBilled ? Verdict.Kind.CHARGES_NEED_A_LOOK : page;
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
            lines.say("excess", lines.money(Review.sum(excess, VerdictWriter::notDiscarded)), days(excess));
            long extra = excess.stream()
                    .mapToLong(cell -> cell.unexplained().entries())
                    .sum();
            if (extra > 0) {
                lines.infer(null, "countedTwice", extra, redelivered);
            }
        }
        List<SummaryCell> lacking =
                those(review.settled(review.days()), cell -> notDiscarded(cell).signum() < 0);
        if (!lacking.isEmpty()) {
            lines.say(
                    "lacking",
                    lines.money(Review.sum(lacking, VerdictWriter::notDiscarded).negate()),
                    days(lacking));
        }
        explainUncounted("dead", SummaryCell::deadLettered);
        explainUncounted("discarded", SummaryCell::discarded);
        explainUncounted("inFlight", SummaryCell::inFlight);
        if (wrongDays.isEmpty() && !wrongCells.isEmpty()) {
            lines.say("details", wrongCells.size(), summaries(wrongCells), days(wrongCells));
        }
        List<SummaryCell> foreseen = wrongDays.isEmpty() ? wrongCells : wrongDays;
        foreseen.stream()
                .collect(groupingBy(SummaryCell::outlook, TreeMap::new, toList()))
                .forEach((outlook, cells) -> lines.say(
                        outlook == Outlook.NEEDS_REQUEUE && !review.basis().isOutside() ? "outlook.requeue" : "outlook",
                        days(cells),
                        outlook.explanation()));
    }

    private void explainUncounted(String key, Function<SummaryCell, Measures> part) {
        List<SummaryCell> days = those(review.days(), cell -> !part.apply(cell).isZero());
        if (!days.isEmpty()) {
            long entries =
                    days.stream().mapToLong(cell -> part.apply(cell).entries()).sum();
            lines.say(
                    key,
                    entries,
                    lines.money(Review.sum(days, cell -> part.apply(cell).amount())),
                    days(days));
        }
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
        lines.say(
                page == Verdict.Kind.AGREES ? "equal" : "totals.outside",
                lines.money(review.shown()),
                lines.money(review.ledger()));
        explainPage(0);
        if (!having(Outlook.POSSIBLY_LAG).isEmpty()) {
            lines.say("outlook", days(having(Outlook.POSSIBLY_LAG)), Outlook.POSSIBLY_LAG.explanation());
        }
        if (!having(Outlook.NOT_COVERED).isEmpty()) {
            lines.say("sides.uncovered", days(having(Outlook.NOT_COVERED)));
        }
        lines.say("declared");
        reportBasis();
        return page;
    }

    private void reportBasis() {
        review.basis().statements().forEach(lines::add);
    }

    private List<SummaryCell> having(Outlook outlook) {
        return those(review.cells(), cell -> cell.outlook() == outlook);
    }

    private Verdict.Kind compareSides() {
        if (review.days().isEmpty()) {
            lines.say("sides.none");
        } else {
            lines.say("sides", lines.money(review.shown()), lines.money(review.ledger()));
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
                lines.say("sides.differ", days(days), lines.money(size), outlook.explanation());
            }
        }
        explainUncounted("dead", SummaryCell::deadLettered);
        explainUncounted("inFlight", SummaryCell::inFlight);
        if (!wrongCells.isEmpty() && review.days().stream().noneMatch(SummaryCell::differs)) {
            lines.say("details", wrongCells.size(), summaries(wrongCells), days(wrongCells));
        }
        List<SummaryCell> uncovered = having(Outlook.NOT_COVERED);
        if (!uncovered.isEmpty()) {
            lines.say("sides.uncovered", days(uncovered));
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
}
