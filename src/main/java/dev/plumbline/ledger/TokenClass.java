package dev.plumbline.ledger;

import java.util.Locale;
import java.util.Optional;

/** A class of tokens. The classes do not overlap: a cached token is not also an input token. Each is priced per million. */
public enum TokenClass {
    INPUT,
    CACHED,
    CACHE_WRITE,
    OUTPUT,
    REASONING;

    private static final TokenClass[] ALL = values();

    private final String unit = name().toLowerCase(Locale.ROOT) + "_tokens";

    /** The name of the unit, and of the ledger's column that counts it. */
    public String unit() {
        return unit;
    }

    /** The ledger's column that holds its price. */
    public String priceColumn() {
        return name().toLowerCase(Locale.ROOT) + "_price";
    }

    static Optional<TokenClass> ofUnit(String unit) {
        for (TokenClass each : ALL) {
            if (each.unit.equals(unit)) {
                return Optional.of(each);
            }
        }
        return Optional.empty();
    }
}
