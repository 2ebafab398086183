package dev.plumbline.app.accounts;

import dev.plumbline.app.text.Words;
import dev.plumbline.ledger.Money;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.FormatStyle;
import java.util.Locale;
import java.util.stream.Collectors;

/** A short message for the customer, with a verdict's figures. It promises nothing that has not been done. */
public enum Reply {
    ENGLISH("en-GB"),
    SPANISH("es"),
    ITALIAN("it"),
    DUTCH("nl"),
    CROATIAN("hr");

    private final String tag;

    Reply(String tag) {
        this.tag = tag;
    }

    public Locale locale() {
        return Locale.forLanguageTag(tag);
    }

    public String write(Review review) {
        Words words = Words.of(Reply.class, locale());
        Verdict.Kind kind = review.verdict().kind();
        // The figures that follow include what has been done.
        String body = review
                        .done()
                        .forCustomer(
                                this, amount -> money(review, review.account().money(amount)))
                        .stream()
                        .map(sentence -> sentence + " ")
                        .collect(Collectors.joining())
                + words.get(
                        kind.name(),
                        money(review, review.ledger()),
                        money(review, review.shown()),
                        money(review, review.overstated()),
                        money(review, review.understated()));
        boolean alsoBehind = kind != Verdict.Kind.CHARGES_NEED_A_LOOK
                && review.inFlight().amount().signum() != 0;
        if (alsoBehind) {
            body += " " + words.get("inFlight", money(review, review.inFlight()));
        }
        Money loaded = review.loadedAmongChecked();
        if (kind != Verdict.Kind.BEFORE_LEDGER && loaded.amount().signum() != 0) {
            body += " " + words.get("loaded", money(review, loaded));
        }
        Charges.Repair repair = review.charges().map(Charges::lastRepair).orElse(null);
        boolean mended = kind == Verdict.Kind.AGREES || kind == Verdict.Kind.BEHIND;

        if (repair != null && (mended || wrongOnOtherDaysOnly(review, repair))) {
            Money change = review.account().money(repair.excess());
            if (change.amount().signum() != 0) {
                body += " "
                        + words.get(
                                mended ? "repaired" : "repairedElsewhere",
                                change.amount().signum(),
                                money(review, change.abs()));
            }
        }
        return words.get(
                "letter",
                date(review.firstCheckedDay()),
                date(review.period().to()),
                body,
                review.basis().dayZone());
    }

    /** A day that went wrong again after its repair has not been corrected, whatever the cause, and accepted or not. */
    private static boolean wrongOnOtherDaysOnly(Review review, Charges.Repair repair) {
        return (review.overstated().amount().signum() != 0
                        || review.understated().amount().signum() != 0)
                && review.cellsOf(review.page()).stream()
                        .filter(cell -> repair.days().contains(cell.day().toString()))
                        .allMatch(cell -> cell.unexplained().isZero()
                                && cell.deadLettered().isZero());
    }

    private String money(Review review, Money money) {
        return review.format(money, locale());
    }

    private String date(LocalDate day) {
        return DateTimeFormatter.ofLocalizedDate(FormatStyle.LONG)
                .withLocale(locale())
                .format(day);
    }
}
