package dev.plumbline.ledger;

import dev.plumbline.db.Problem;
import dev.plumbline.internal.Row;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What was used, and at which prices. An empty label means that none was given.
 *
 * @param apiKey the key's label, never the secret
 * @param quantities the price snapshot: token classes in their order, then other units by name
 */
public record Usage(String model, String feature, String apiKey, List<Quantity> quantities) {

    private static final Comparator<Quantity> ORDER = Comparator.<Quantity>comparingInt(
                    quantity -> quantity.tokenClass().map(Enum::ordinal).orElse(Integer.MAX_VALUE))
            .thenComparing(Quantity::unit);

    /** For an entry that is no call. */
    public static final Usage NONE = of("", "", "");

    public Usage {
        // The ledger stores no tokens and zero tokens alike, and a stored entry must equal the one that was appended.
        var kept = new ArrayList<>(quantities);
        kept.removeIf(quantity -> quantity.count().signum() == 0 && quantity.price() == null);
        kept.sort(ORDER);
        for (int i = 1; i < kept.size(); i++) {
            if (kept.get(i).unit().equals(kept.get(i - 1).unit())) {
                throw Problem.badInput("The price snapshot lists " + kept.get(i).unit() + " twice.");
            }
        }
        quantities = List.copyOf(kept);
    }

    /** The labels alone. Each of the methods that add a quantity returns a copy. */
    public static Usage of(String model, String feature, String apiKey) {
        return new Usage(model, feature, apiKey, List.of());
    }

    /** Input tokens that were neither read from a cache nor written to one. */
    public Usage input(long tokens, BigDecimal pricePerMillion) {
        return with(Quantity.of(TokenClass.INPUT, tokens, pricePerMillion));
    }

    /** Input tokens that were read from a cache. */
    public Usage cached(long tokens, BigDecimal pricePerMillion) {
        return with(Quantity.of(TokenClass.CACHED, tokens, pricePerMillion));
    }

    /** Input tokens that were written to a cache. */
    public Usage cacheWrite(long tokens, BigDecimal pricePerMillion) {
        return with(Quantity.of(TokenClass.CACHE_WRITE, tokens, pricePerMillion));
    }

    /** Output tokens, without those given as {@link #reasoning}. */
    public Usage output(long tokens, BigDecimal pricePerMillion) {
        return with(Quantity.of(TokenClass.OUTPUT, tokens, pricePerMillion));
    }

    /** Output tokens that the model spent on reasoning. */
    public Usage reasoning(long tokens, BigDecimal pricePerMillion) {
        return with(Quantity.of(TokenClass.REASONING, tokens, pricePerMillion));
    }

    /** Anything else that is sold, such as images or seconds. It is priced by the piece, and is no token. */
    public Usage units(String unit, BigDecimal count, BigDecimal priceEach) {
        return with(new Quantity(unit, count, priceEach));
    }

    /** Replaces any quantity of the same unit. */
    public Usage with(Quantity quantity) {
        var others = new ArrayList<>(quantities);
        others.removeIf(other -> other.unit().equals(quantity.unit()));
        others.add(quantity);
        return new Usage(model, feature, apiKey, others);
    }

    public long tokens(TokenClass tokens) {
        Quantity quantity = find(tokens);
        return quantity == null ? 0 : quantity.count().longValueExact();
    }

    /** The price per million, or null if it is not known. */
    public @Nullable BigDecimal price(TokenClass tokens) {
        Quantity quantity = find(tokens);
        return quantity == null ? null : quantity.price();
    }

    private @Nullable Quantity find(TokenClass tokens) {
        for (Quantity quantity : quantities) {
            if (quantity.unit().equals(tokens.unit())) {
                return quantity;
            }
        }
        return null;
    }

    /** The tokens of all classes together. */
    public long tokens() {
        long sum = 0;
        for (TokenClass each : TokenClass.values()) {
            sum += tokens(each);
        }
        return sum;
    }

    /** The quantities that are not tokens. */
    public List<Quantity> otherUnits() {
        int first = quantities.size();
        while (first > 0 && quantities.get(first - 1).tokenClass().isEmpty()) {
            first--;
        }
        return quantities.subList(first, quantities.size());
    }

    /** Quantities times prices, exactly. Empty if there is no quantity, or one without its price. */
    public Optional<BigDecimal> cost() {
        BigDecimal sum = BigDecimal.ZERO;
        for (Quantity quantity : quantities) {
            Optional<BigDecimal> cost = quantity.cost();
            if (cost.isEmpty()) {
                return cost;
            }
            sum = sum.add(cost.get());
        }
        return quantities.isEmpty() ? Optional.empty() : Optional.of(sum);
    }

    /** Reads a row that has the columns of ledger_entry. */
    static Usage read(Row row) {
        var quantities = new ArrayList<Quantity>();
        for (TokenClass each : TokenClass.values()) {
            quantities.add(
                    Quantity.of(each, row.number(each.unit()), Money.finiteOrNull(row.textOrNull(each.priceColumn()))));
        }
        List<String> units = row.textOrNull("units") == null ? List.of() : row.texts("units");
        if (!units.isEmpty()) {
            String[] counts = numbers(row.text("unit_counts"));
            String[] prices = numbers(row.text("unit_prices"));
            for (int i = 0; i < units.size(); i++) {
                quantities.add(new Quantity(
                        units.get(i),
                        new BigDecimal(counts[i]),
                        prices[i].equals("NULL") ? null : new BigDecimal(prices[i])));
            }
        }
        return new Usage(row.text("model"), row.text("feature"), row.text("api_key"), quantities);
    }

    private static String[] numbers(String array) {
        return array.replaceAll("[{}\"]", "").split(",", -1);
    }
}
