package dev.plumbline.ledger;

/**
 * What a daily summary splits an account's day by.
 *
 * @hidden
 */
public enum Dimension {
    NONE,
    MODEL,
    FEATURE,
    API_KEY;

    public String of(Usage usage) {
        return switch (this) {
            case NONE -> "";
            case MODEL -> usage.model();
            case FEATURE -> usage.feature();
            case API_KEY -> usage.apiKey();
        };
    }
}
