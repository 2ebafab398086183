package dev.plumbline.app.accounts;

import dev.plumbline.app.tables.Keyset;
import java.util.List;
import java.util.Locale;

/** How entries are sorted. Ties go by id. */
public record EntryOrder(By by, boolean descending) {

    public static final EntryOrder NEWEST_FIRST = new EntryOrder(By.TIME, true);
    public static final EntryOrder OLDEST_FIRST = new EntryOrder(By.TIME, false);

    public enum By {
        TIME,
        AMOUNT,
        MODEL,
        FEATURE,
        API_KEY,
        INPUT_TOKENS,
        OUTPUT_TOKENS
    }

    /** The key to page by, in a query whose columns are named as in ledger_entry. */
    public List<Keyset.Key> keys() {
        String column = by.name().toLowerCase(Locale.ROOT);
        Keyset.Key first =
                switch (by) {
                    case TIME -> new Keyset.Key("used_at", "timestamptz");
                    case AMOUNT, INPUT_TOKENS, OUTPUT_TOKENS -> new Keyset.Key(column, "numeric");
                    case MODEL, FEATURE, API_KEY -> new Keyset.Key(column, "text");
                };
        return List.of(first, new Keyset.Key("id", "text"));
    }
}
