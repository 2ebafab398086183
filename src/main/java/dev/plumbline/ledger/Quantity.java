package dev.plumbline.ledger;

import dev.plumbline.db.Problem;
import java.math.BigDecimal;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One line of a price snapshot.
 *
 * @param unit a {@link TokenClass#unit}, or anything else that is sold, such as images
 * @param price per million tokens, or per one of any other unit; null if it is not known
 */
public record Quantity(
        String unit, BigDecimal count, @Nullable BigDecimal price) {

    public Quantity {
        count = Money.normal(count);
        price = price == null ? null : Money.normal(price);
        if (count.scale() > 0 && TokenClass.ofUnit(unit).isPresent()) {
            throw Problem.badInput("The count of " + unit + " must be whole, and is " + count.toPlainString() + ".");
        }
    }

    public static Quantity of(TokenClass tokens, long count, @Nullable BigDecimal pricePerMillion) {
        return new Quantity(tokens.unit(), BigDecimal.valueOf(count), pricePerMillion);
    }

    /** Empty for a unit that is no token. */
    public Optional<TokenClass> tokenClass() {
        return TokenClass.ofUnit(unit);
    }

    /** Count times price, exactly. Empty without a price. */
    public Optional<BigDecimal> cost() {
        return Optional.ofNullable(price)
                .map(each -> each.multiply(count).movePointLeft(tokenClass().isPresent() ? 6 : 0));
    }
}
