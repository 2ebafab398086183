package dev.plumbline.app.accounts;

import dev.plumbline.app.drift.ComparisonBasis;
import dev.plumbline.app.drift.Measures;
import dev.plumbline.app.drift.Outlook;
import dev.plumbline.app.drift.SummaryCell;
import dev.plumbline.app.requests.Corrections;
import dev.plumbline.ledger.Account;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Money;
import dev.plumbline.ledger.Summary;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * All that is known of one account and period, from one snapshot.
 *
 * @param page the summary that the customer's usage page totals
 * @param cells of every summary, agreeing or not
 * @param charges empty where the source cannot check them
 * @param waiting the account's corrections that wait for approval, of any day
 * @param awaited those sets of suspect entries that these would put right, each with its request
 * @param idsInOtherCase other accounts, which may be the same customer's. They are no part of the verdict or evidence
 */
public record Review(
        Account account,
        DayRange period,
        Instant asOf,
        Summary page,
        List<SummaryCell> cells,
        Optional<Charges> charges,
        Compensation done,
        List<Corrections.Waiting> waiting,
        Map<EntryFilter, Long> awaited,
        List<String> idsInOtherCase,
        ComparisonBasis basis) {

    public String currency() {
        return account.currency();
    }

    public List<SummaryCell> cellsOf(Summary summaryType) {
        return cells.stream()
                .filter(cell -> cell.summaryType().equals(summaryType))
                .toList();
    }

    /** The usage page's days that can be compared, oldest first. */
    public List<SummaryCell> days() {
        return cellsOf(page).stream()
                .filter(cell -> cell.outlook().isCompared())
                .toList();
    }

    /** Those without the ones that may only be behind a ledger which is known to be right. */
    List<SummaryCell> settled(List<SummaryCell> some) {
        return some.stream()
                .filter(cell -> !basis.authoritative() || cell.outlook() != Outlook.POSSIBLY_LAG)
                .toList();
    }

    /** The period's start or, where checked days follow some that are not covered, the day after those. */
    public LocalDate firstCheckedDay() {
        LocalDate first = days().stream().map(SummaryCell::day).findFirst().orElse(period.from());
        return cells.stream()
                .filter(cell -> !cell.outlook().isCompared() && cell.day().isBefore(first))
                .map(cell -> cell.day().plusDays(1))
                .max(Comparator.naturalOrder())
                .orElse(period.from());
    }

    /** What the page shows from before the ledger on or after {@link #firstCheckedDay}. No other figure has it. */
    Money loadedAmongChecked() {
        LocalDate first = firstCheckedDay();
        return account.money(sum(
                cellsOf(page).stream()
                        .filter(cell -> cell.outlook() == Outlook.BEFORE_LEDGER
                                && !cell.day().isBefore(first))
                        .toList(),
                cell -> cell.summary().amount()));
    }

    /** The usage that was charged. */
    public Money ledger() {
        return total(SummaryCell::ledger);
    }

    /** The usage that the page shows. */
    public Money shown() {
        return total(SummaryCell::summary);
    }

    public Money inFlight() {
        return total(SummaryCell::inFlight);
    }

    /** What the page has too much, on the days where it has. */
    public Money overstated() {
        return account.money(sum(settled(days()), cell -> cell.gap().amount().max(BigDecimal.ZERO)));
    }

    /** What the page lacks beyond what is in flight, as a positive amount. */
    public Money understated() {
        return account.money(
                sum(settled(days()), cell -> cell.gap().amount().negate().max(BigDecimal.ZERO)));
    }

    public Verdict verdict() {
        return new VerdictWriter(this).write();
    }

    /** To the currency's decimals, unless page and ledger differ by so little that they would then read the same. */
    String format(Money money, Locale locale) {
        boolean tiny = !shown().equals(ledger())
                && shown().amount().subtract(ledger().amount()).abs().compareTo(Money.minorUnit(account.currency()))
                        < 0;
        return tiny ? money.exact(locale) : money.rounded(locale);
    }

    private Money total(Function<SummaryCell, Measures> side) {
        return account.money(sum(days(), cell -> side.apply(cell).amount()));
    }

    static BigDecimal sum(List<SummaryCell> cells, Function<SummaryCell, BigDecimal> amount) {
        return cells.stream().map(amount).reduce(BigDecimal.ZERO, BigDecimal::add);
    }
}
