package dev.plumbline.app.imports;

import dev.plumbline.app.imports.BadFile.Remedy;
import dev.plumbline.ledger.Kind;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads the values that are words: names, ids, kinds and currencies. */
final class Labels {

    /** The ledger takes 1,000, and a correction's id is longer than its entry's. */
    private static final int MOST_BYTES = 900;

    private static final Pattern ROUNDED_NUMBER = Pattern.compile("\\d(?:[.,]\\d+)?E\\+\\d\\d");
    private static final Pattern FORMATTED_NUMBER =
            Pattern.compile("(\\d{1,20}|[1-9]\\d{0,2}(?:[,\\u00A0\\u202F]\\d{3}){1,6})(?:[.,]00?)?");
    private static final Pattern CURRENCY = Pattern.compile("[A-Za-z]{3}");
    private static final Map<String, Kind> KINDS =
            Arrays.stream(Kind.values()).collect(Collectors.toMap(kind -> Field.bare(kind.key()), kind -> kind));

    private Labels() {}

    /** In one spelling, so that an accent or a line break saved by another system does not make a new label. */
    static String text(FileValue cell) {
        String text = cell.text();
        if (text.indexOf('\0') >= 0) {
            throw cell.refused("holds a NUL character, which the database cannot store.");
        }
        if (text.length() > MOST_BYTES / 3 && text.getBytes(StandardCharsets.UTF_8).length > MOST_BYTES) {
            throw cell.refused("is too long. The limit is " + MOST_BYTES + " bytes.");
        }
        return composed(text);
    }

    static String composed(String text) {
        return isAscii(text) && text.indexOf('\r') < 0
                ? text
                : Normalizer.normalize(text.replace("\r\n", "\n"), Normalizer.Form.NFC);
    }

    private static boolean isAscii(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) > 127) {
                return false;
            }
        }
        return true;
    }

    /** Tools that take an id for a number write 1001 as 1001.0 or 1,001, which must not become another account. */
    static String id(FileValue cell) {
        if (cell.text().charAt(0) == '#' && cell.text().matches("#(N/A|NAME\\?|[A-Z/0]+!)")) {
            throw cell.refused("is a spreadsheet's error, not an id.");
        }
        if (cell.text().indexOf('+') > 0 && ROUNDED_NUMBER.matcher(cell.text()).matches()) {
            throw cell.refused("is an id that a spreadsheet has rounded, so its digits are lost."
                    + " Import the original export, or open it with this column as text.");
        }
        Matcher number = FORMATTED_NUMBER.matcher(cell.text());
        return number.matches() && !cell.text().chars().allMatch(Character::isDigit)
                ? number.group(1).replaceAll("\\D", "")
                : text(cell);
    }

    static Kind kind(FileValue cell) {
        Kind plain = KINDS.get(cell.text().toLowerCase(Locale.ROOT));
        Kind kind = plain != null ? plain : KINDS.get(Field.bare(cell.text()));
        if (kind == null) {
            throw cell.refused(
                    "is not a kind of entry. The kinds are "
                            + Arrays.stream(Kind.values()).map(Kind::key).collect(Collectors.joining(", ")) + ".",
                    Remedy.KIND.about(Field.KIND, cell.text()));
        }
        return kind;
    }

    static String currency(FileValue cell) {
        if (!CURRENCY.matcher(cell.text()).matches()) {
            throw cell.refused(
                    "is not a currency's code of three letters, such as USD.",
                    Remedy.WORD.about(Field.CURRENCY, cell.text()));
        }
        return cell.text().toUpperCase(Locale.ROOT);
    }
}
