package dev.plumbline.importer;

import dev.plumbline.db.Problem;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What an import can learn about an entry, from a column or from one value for the whole file. */
public enum Field {
    ID,
    ACCOUNT,
    ACCOUNT_NAME,
    EMAIL,
    TENANT,
    TIME,
    KIND,
    AMOUNT,
    CURRENCY,
    MODEL,
    FEATURE,
    API_KEY,
    INPUT_TOKENS,
    OUTPUT_TOKENS,
    INPUT_PRICE,
    OUTPUT_PRICE;

    private static final Pattern PUNCTUATION = Pattern.compile("[^\\p{L}\\p{N}]");

    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    public static Field named(String name) {
        return Arrays.stream(values())
                .filter(field -> bare(field.key()).equals(bare(name)))
                .findFirst()
                .orElseThrow(() -> Problem.badInput("There is no field named " + Cell.quoted(name) + ". The fields are "
                        + Arrays.stream(values()).map(Field::key).collect(Collectors.joining(", ")) + "."));
    }

    /** A name without what people vary: {@code API Key}, {@code api_key} and {@code apiKey} are one. */
    static String bare(String name) {
        return PUNCTUATION.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
    }
}
