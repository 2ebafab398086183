package dev.plumbline.ui.kit.display;

import static java.util.stream.Collectors.joining;

import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Money;
import dev.plumbline.ui.kit.Kit;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;

/** Values as the console shows them. Nothing here depends on the machine's locale or time zone. */
public final class Formats {

    /** Shown in place of a missing value. */
    public static final String NONE = "–";

    private static final int MOST_DECIMALS = 6;
    private static final BigDecimal SMALLEST = BigDecimal.ONE.movePointLeft(MOST_DECIMALS);
    private static final String MINUS = "−";
    private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("d MMM uuuu", Locale.ENGLISH);
    private static final DateTimeFormatter SHORT_DAY = DateTimeFormatter.ofPattern("d MMM", Locale.ENGLISH);
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ENGLISH).withZone(ZoneOffset.UTC);

    private static final DateTimeFormatter SHORT_TIME =
            DateTimeFormatter.ofPattern("d MMM HH:mm", Locale.ENGLISH).withZone(ZoneOffset.UTC);

    private Formats() {}

    /** The currency's decimals, or as many more as a small amount needs. Only zero shows as zero. */
    public static String amount(BigDecimal amount, String currency) {
        int decimals = decimalsFor(amount, currency);
        int needed = amount.setScale(decimals, RoundingMode.HALF_UP)
                .stripTrailingZeros()
                .scale();
        boolean tiny = amount.signum() != 0 && amount.abs().compareTo(SMALLEST) < 0;
        return amount(amount, tiny ? decimals : Math.max(needed, Money.decimals(currency)));
    }

    /** With exactly so many decimals, as a column needs. A smaller amount shows as less than the last digit. */
    public static String amount(BigDecimal amount, int decimals) {
        String sign = amount.signum() < 0 ? MINUS : "";
        BigDecimal lastDigit = BigDecimal.ONE.movePointLeft(decimals);
        if (amount.signum() != 0 && amount.abs().compareTo(lastDigit) < 0) {
            return (amount.signum() < 0 ? ">" : "<") + sign + lastDigit.toPlainString();
        }
        return sign + String.format(Locale.ENGLISH, "%,." + decimals + "f", amount.abs());
    }

    public static int decimalsFor(BigDecimal amount, String currency) {
        BigDecimal size = amount.abs();
        return size.compareTo(BigDecimal.ONE) >= 0
                ? Money.decimals(currency)
                : size.compareTo(new BigDecimal("0.001")) >= 0 ? 4 : MOST_DECIMALS;
    }

    public static String money(BigDecimal amount, String currency) {
        return (amount(amount, currency) + " " + currency).strip();
    }

    /** Amounts in several currencies, which are never added. */
    public static String money(List<Money> amounts) {
        return amounts.isEmpty()
                ? NONE
                : amounts.stream()
                        .map(each -> money(each.amount(), each.currency()))
                        .collect(joining(", "));
    }

    /** With a plus sign when positive, as suits a difference. */
    public static String signed(BigDecimal amount, String currency) {
        return (amount.compareTo(SMALLEST) >= 0 ? "+" : "") + money(amount, currency);
    }

    /** Every digit. */
    public static String exact(BigDecimal amount, String currency) {
        return (amount.stripTrailingZeros().toPlainString() + " " + currency).strip();
    }

    public static String count(long count) {
        return String.format(Locale.ENGLISH, "%,d", count).replace("-", MINUS);
    }

    public static String day(LocalDate day) {
        return DAY.format(day);
    }

    public static String shortDay(LocalDate day) {
        return SHORT_DAY.format(day);
    }

    /** Both ends, as in "2 Dec – 31 Dec 2026 UTC". */
    public static String period(DayRange period) {
        return period(period, ZoneId.of("UTC"));
    }

    /** The same for an outside source, whose days may start in another zone. */
    public static String period(DayRange period, ZoneId zone) {
        if (period.equals(DayRange.ALL_TIME)) {
            return Kit.WORDS.get("period.all");
        }
        if (period.from().equals(period.to())) {
            return day(period.to()) + " " + zone;
        }
        boolean oneYear = period.from().getYear() == period.to().getYear();
        return (oneYear ? shortDay(period.from()) : day(period.from())) + " – " + day(period.to()) + " " + zone;
    }

    public static String time(Instant time) {
        return bareTime(time) + " UTC";
    }

    /** For a column whose header says UTC. */
    public static String bareTime(Instant time) {
        return TIME.format(time);
    }

    /** To the minute and without the year, for a narrow column whose header says UTC. */
    public static String shortTime(Instant time) {
        return SHORT_TIME.format(time);
    }

    /** A length of time in its largest sensible unit, rounded down. */
    public static String age(Duration age) {
        long seconds = Math.max(0, age.toSeconds());
        if (seconds < 60) {
            return Kit.WORDS.get("age.seconds", seconds);
        }
        if (age.toMinutes() < 60) {
            return Kit.WORDS.get("age.minutes", age.toMinutes());
        }
        return age.toHours() < 48 ? Kit.WORDS.get("age.hours", age.toHours()) : Kit.WORDS.get("age.days", age.toDays());
    }

    public static String ago(Instant then, Instant now) {
        Duration age = Duration.between(then, now);
        return age.toSeconds() < 5 ? Kit.WORDS.get("age.now") : Kit.WORDS.get("age.ago", age(age));
    }
}
