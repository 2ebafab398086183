package dev.plumbline.importer;

import dev.plumbline.importer.BadFile.Remedy;
import dev.plumbline.importer.Notation.DecimalMark;
import java.math.BigDecimal;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one file's numbers exactly, as programs and spreadsheets in any region write them. */
final class Numbers {

    private static final int MOST_DECIMALS = 30;
    private static final int MOST_WHOLE_DIGITS = 15;
    private static final long MOST_TOKENS = 999_999_999_999L;
    private static final int LONGEST = 100;

    private static final Pattern CURRENCY = Pattern.compile("(?:US)?\\$|\\p{Sc}|(?<![A-Za-z])[A-Z]{3}(?![A-Za-z])");
    private static final Map<String, String> CURRENCIES_BY_SIGN = Map.of(
            "$", "USD CAD AUD NZD SGD HKD TWD MXN ARS CLP COP",
            "US$", "USD",
            "€", "EUR",
            "£", "GBP",
            "¥", "JPY CNY",
            "₹", "INR",
            "₩", "KRW");
    private static final Pattern AFFIX = Pattern.compile("(?<!\\d.{0,9})¤\\h*|\\h*¤(?!.*\\d)");
    private static final Pattern NEGATIVE = Pattern.compile("[-\\u2212\\u2013]\\h*(.+)|\\((.+)\\)|(.+?)\\h*-");
    private static final Map<DecimalMark, Pattern> UNSIGNED =
            Map.of(DecimalMark.POINT, unsigned("\\.", ","), DecimalMark.COMMA, unsigned(",", "\\."));
    private static final Pattern NOT_A_DIGIT = Pattern.compile("\\D");

    private final Convention<DecimalMark, BigDecimal> convention;
    private final boolean commaSeparated;

    /**
     * @param commaSeparated spreadsheets that write decimal commas separate values by something else, so this settles
     *     1.234 where no number does
     */
    Numbers(@Nullable DecimalMark given, boolean commaSeparated, Convention.Survey survey) {
        this.convention = new Convention<>(DecimalMark.class, given, Numbers::readings, survey);
        this.commaSeparated = commaSeparated;
    }

    private static Pattern unsigned(String mark, String groupMark) {
        String grouped = "[1-9]\\d{0,2}(?<gap>[" + groupMark + "\\h'’])(?:\\d{3}\\k<gap>|\\d{2}\\k<gap>)*\\d{3}";
        return Pattern.compile("\\+?(?=" + mark + "?\\d)(?<whole>\\d*|" + grouped + "(?!.*[eE]))(?:" + mark
                + "(?<fraction>\\d*))?(?:[eE](?<exponent>[-+]?\\d+))?");
    }

    /** An amount or a price, which may carry the sign or code of its currency, but of no other. */
    BigDecimal money(Cell cell, String currency) {
        if (isPlain(cell.text())) {
            return withinLimits(cell, new BigDecimal(cell.text()));
        }
        Matcher sign = CURRENCY.matcher(cell.text());
        BigDecimal number = one(cell, convention.meanings(cell));
        if (sign.find()
                && !CURRENCIES_BY_SIGN.getOrDefault(sign.group(), sign.group()).contains(currency)) {
            throw cell.refused("is not in the row's currency, " + currency + ".");
        }
        return withinLimits(cell, number);
    }

    long tokens(Cell cell) {
        BigDecimal number;
        if (isPlain(cell.text())) {
            number = new BigDecimal(cell.text());
        } else {
            List<BigDecimal> meanings = convention.meanings(cell);
            List<BigDecimal> whole =
                    meanings.stream().filter(meaning -> meaning.scale() <= 0).toList();
            // 4,808 tokens can only be thousands. 4.808 in a comma-separated file is more likely a wrong column.
            number = one(cell, whole.size() == 1 && !hasPresumedPoint(cell) ? whole : meanings);
        }
        BigDecimal count = withinLimits(cell, number);
        if (count.scale() > 0 || count.signum() < 0 || count.longValue() > MOST_TOKENS) {
            throw cell.refused("is not a number of tokens, which is whole and from 0 to 999,999,999,999.");
        }
        return count.longValue();
    }

    private static BigDecimal withinLimits(Cell cell, BigDecimal number) {
        BigDecimal exact = number.stripTrailingZeros();
        String beyond = beyondLimits(exact);
        if (beyond != null) {
            throw cell.refused(beyond);
        }
        return exact;
    }

    /** The limit that a number without trailing zeros is past, as the end of a sentence about it. */
    static @Nullable String beyondLimits(BigDecimal exact) {
        if (exact.precision() - exact.scale() > MOST_WHOLE_DIGITS) {
            return "is too large. The limit is " + MOST_WHOLE_DIGITS + " digits before the decimal mark.";
        }
        return exact.scale() > MOST_DECIMALS
                ? "has more than " + MOST_DECIMALS + " decimal places, and Plumbline never rounds."
                : null;
    }

    /** Nearly every number is digits with a point at most, and needs no pattern. */
    private boolean isPlain(String text) {
        boolean pointAllowed = convention.isSettledAs(DecimalMark.POINT);
        int start = text.charAt(0) == '-' ? 1 : 0;
        for (int i = start; i < text.length(); i++) {
            char letter = text.charAt(i);
            if (letter == '.' && pointAllowed && i > start) {
                pointAllowed = false;
            } else if (letter < '0' || letter > '9') {
                return false;
            }
        }
        return text.length() > start && text.length() <= LONGEST;
    }

    private boolean hasPresumedPoint(Cell cell) {
        return commaSeparated && cell.text().contains(".");
    }

    private BigDecimal one(Cell cell, List<BigDecimal> meanings) {
        if (meanings.isEmpty()) {
            throw cell.refused(
                    cell.text().length() > LONGEST
                            ? "is too long for a number. The limit is " + LONGEST + " characters."
                            : "is not a number.");
        }
        if (meanings.size() > 1 && !hasPresumedPoint(cell)) {
            throw cell.refused(
                    "is " + meanings.get(0).toPlainString() + " with a decimal point and "
                            + meanings.get(1).toPlainString() + " with a decimal comma, and no other number shows which"
                            + " is meant.",
                    Remedy.DECIMAL_MARK);
        }
        return meanings.get(0);
    }

    private static Map<DecimalMark, BigDecimal> readings(String text) {
        Map<DecimalMark, BigDecimal> readings = new EnumMap<>(DecimalMark.class);
        if (text.length() > LONGEST) {
            return readings;
        }
        // The sign leaves a mark behind, so that one among the digits does not join them into a number.
        String signed = AFFIX.matcher(CURRENCY.matcher(text).replaceFirst("¤")).replaceFirst("");
        Matcher minus = NEGATIVE.matcher(signed);
        boolean negative = minus.matches();
        String digits = negative ? CsvLines.trimmed(minus.replaceFirst("$1$2$3")) : signed;
        UNSIGNED.forEach((mark, pattern) -> {
            Matcher parts = pattern.matcher(digits);
            if (parts.matches()) {
                String fraction = parts.group("fraction");
                BigDecimal number = new BigDecimal(
                                "0" + NOT_A_DIGIT.matcher(parts.group("whole")).replaceAll("") + "."
                                        + (fraction == null ? "" : fraction))
                        .scaleByPowerOfTen(exponent(parts.group("exponent")))
                        .stripTrailingZeros();
                readings.put(mark, negative ? number.negate() : number);
            }
        });
        return readings;
    }

    /** Held to a size that is past every limit, yet cheap to compute with. */
    private static int exponent(@Nullable String digits) {
        return digits == null ? 0 : (int) Math.max(-1_000, Math.min(1_000, Double.parseDouble(digits)));
    }
}
