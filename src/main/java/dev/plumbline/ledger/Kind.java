package dev.plumbline.ledger;

import java.util.Locale;

/** What a ledger entry is for. Only usage reaches the daily summaries and the cap counter. */
public enum Kind {
    USAGE,
    TOP_UP,
    CREDIT,
    REFUND,
    ADJUSTMENT,
    PURCHASE,
    TAX;

    private final String key = name().toLowerCase(Locale.ROOT);

    /** The name in the database. */
    public String key() {
        return key;
    }

    /** The topic of the outbox messages for entries of this kind. */
    public String topic() {
        return "ledger." + key();
    }
}
