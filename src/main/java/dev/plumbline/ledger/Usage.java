package dev.plumbline.ledger;

import java.math.BigDecimal;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What was used, and at which prices. An empty label means that none was given.
 *
 * @param apiKey the key's label, never the secret
 * @param inputPrice per million tokens, as is the output price
 */
public record Usage(
        String model,
        String feature,
        String apiKey,
        long inputTokens,
        long outputTokens,
        @Nullable BigDecimal inputPrice,
        @Nullable BigDecimal outputPrice) {

    public static final Usage NONE = of("", "", "");

    public Usage {
        inputPrice = inputPrice == null ? null : Money.normal(inputPrice);
        outputPrice = outputPrice == null ? null : Money.normal(outputPrice);
    }

    public static Usage of(String model, String feature, String apiKey) {
        return new Usage(model, feature, apiKey, 0, 0, null, null);
    }

    public Usage input(long tokens, BigDecimal pricePerMillion) {
        return new Usage(model, feature, apiKey, tokens, outputTokens, pricePerMillion, outputPrice);
    }

    public Usage output(long tokens, BigDecimal pricePerMillion) {
        return new Usage(model, feature, apiKey, inputTokens, tokens, inputPrice, pricePerMillion);
    }

    public long tokens() {
        return inputTokens + outputTokens;
    }

    /** Tokens times prices, exactly. Empty if there are no prices, or tokens without theirs. */
    public Optional<BigDecimal> cost() {
        boolean priced = (inputPrice != null || outputPrice != null)
                && (inputPrice != null || inputTokens == 0)
                && (outputPrice != null || outputTokens == 0);
        return priced
                ? Optional.of(cost(inputTokens, inputPrice).add(cost(outputTokens, outputPrice)))
                : Optional.empty();
    }

    public static BigDecimal cost(long tokens, @Nullable BigDecimal pricePerMillion) {
        return pricePerMillion == null
                ? BigDecimal.ZERO
                : pricePerMillion.multiply(BigDecimal.valueOf(tokens)).movePointLeft(6);
    }
}
