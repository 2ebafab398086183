package dev.plumbline.app.answers;

import static dev.plumbline.testing.Fixtures.ACME;
import static dev.plumbline.testing.Fixtures.DAY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.accounts.Reply;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Dimension;
import dev.plumbline.ledger.Entry;
import dev.plumbline.ledger.Kind;
import dev.plumbline.ledger.Usage;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class BillChangeTest extends AcmeLedger {
    /** Tokens are in millions, and output costs five times the input's price. */
    static Entry call(String id, String time, String model, String key, int input, int output, int price) {
        return Entry.call(
                id,
                ACME,
                at(time),
                Usage.of(model, "chat", key)
                        .input(input * 1_000_000L, BigDecimal.valueOf(price))
                        .output(output * 1_000_000L, BigDecimal.valueOf(5L * price)));
    }

    BillChange march() {
        return answers.billChange("acme", DayRange.of(MARCH));
    }

    /** Volume, price and mix, once each breakdown is seen to add up to them. */
    String split() {
        BillChange change = march();
        for (Dimension dimension : List.of(Dimension.MODEL, Dimension.FEATURE, Dimension.API_KEY)) {
            for (Function<ChangePart, BigDecimal> effect : List.<Function<ChangePart, BigDecimal>>of(
                    ChangePart::change, ChangePart::volume, ChangePart::price)) {
                assertThat(change.parts().stream()
                                .filter(part -> part.dimension() == dimension)
                                .map(effect)
                                .reduce(BigDecimal.ZERO, BigDecimal::add))
                        .isEqualByComparingTo(effect.apply(change.total()));
            }
        }
        return plain(
                change.total().volume(), change.total().price(), change.total().mix());
    }

    @Test
    void moreOfTheSameIsVolumeAloneAlsoWhereTheAverageCostHasNoEnd() {
        append(
                call("a", "02-01T00:00", "small", "one", 2, 1, 1),
                call("b", "03-01T00:00", "small", "one", 4, 0, 1),
                call("c", "03-02T00:00", "small", "two", 1, 0, 1),
                call("d", "03-03T00:00", "small", "three", 1, 3, 1));

        assertThat(split()).isEqualTo("14 0 0");
    }

    @Test
    void aHigherPriceIsPriceAloneAndItsModelIsTheCause() {
        append(
                call("a", "02-01T00:00", "small", "prod", 5, 1, 1),
                call("b", "02-01T00:00", "large", "prod", 5, 1, 10),
                call("c", "03-01T00:00", "small", "prod", 5, 1, 3),
                call("d", "03-01T00:00", "large", "prod", 5, 1, 10));

        assertThat(split()).isEqualTo("0 20 0");
        assertThat(march().headline())
                .isEqualTo("Usage rose by 20.00 USD to 130.00 USD."
                        + " The largest cause is the model small: +20.00 USD, mainly through changed prices.");
    }

    @Test
    void aDearerModelAndLongerAnswersAreMixAndNoChangeOfPrice() {
        append(
                call("a", "02-01T00:00", "small", "prod", 10, 2, 1),
                call("b", "03-01T00:00", "small", "prod", 1, 5, 1),
                call("c", "03-01T00:00", "large", "prod", 5, 1, 10));

        assertThat(split()).isEqualTo("0 0 106");
        assertThat(march().largestCause().orElseThrow().label()).isEqualTo("large");
    }

    @Test
    void aWrongPriceAndADoubleChargeAreGoneOnceTheyAreCorrected() {
        append(
                call("a", "02-01T00:00", "small", "prod", 5, 1, 1),
                call("dear", "03-01T00:00", "small", "prod", 5, 1, 10),
                call("twin", "03-01T00:00", "small", "prod", 5, 1, 1));
        assertThat(split()).isEqualTo("10 90 0");

        correct("dear", "-90", false, "04-01T00:00");
        assertThat(split()).isEqualTo("10 0 0");

        correct("twin", "-10", true, "04-01T00:00");
        assertThat(split()).isEqualTo("0 0 0");
        assertThat(march().largestCause()).isEmpty();
        assertThat(march().total().current().entries()).isEqualTo(1);
        assertThat(march().details())
                .containsExactly(
                        "The previous period is 1 February 2025 to 28 February 2025.",
                        "2 entries of this period have been corrected, which gave back 100.00 USD.");
    }

    @Test
    void otherUnitsHavePricesToo() {
        Usage images = Usage.of("painter", "art", "prod");
        append(
                Entry.call("a", ACME, at("02-01T00:00"), images.units("images", BigDecimal.TEN, BigDecimal.ONE)),
                Entry.call("b", ACME, at("03-01T00:00"), images.units("images", BigDecimal.TEN, BigDecimal.TEN)),
                Entry.call("c", ACME, at("03-02T00:00"), images.units("images", BigDecimal.TEN, BigDecimal.TEN)));

        assertThat(split()).isEqualTo("10 180 0");
    }

    @Test
    void withoutPricesOrLabelsItSaysThatTheSplitIsAnEstimateAndNamesOtherCharges() {
        append(
                call("a", "02-01T00:00", "10"),
                call("b", "03-01T00:00", "10"),
                call("c", "03-02T00:00", "15"),
                entry("seat", Kind.PURCHASE, "03-03T00:00", "99"));

        assertThat(split()).isEqualTo("10 0 5");
        assertThat(march().largestCause()).isEmpty();
        assertThat(String.join(" ", march().details())).contains("is an estimate", "from 0.00 USD to 99.00 USD");
    }

    @Test
    void aPeriodThatIsNoWholeMonthIsComparedWithAsManyDaysBefore() {
        append(
                call("outside", "03-02T23:59", "small", "prod", 100, 0, 1),
                call("a", "03-03T00:00", "small", "prod", 9, 0, 1),
                call("b", "03-16T23:59", "small", "prod", 2, 0, 1));

        assertThat(answers.billChange("acme", new DayRange(DAY, DAY.plusDays(6)))
                        .reply(Reply.ENGLISH))
                .contains(
                        "2.00 USD, which is 7.00 USD less than the 9.00 USD of the previous period (3 March 2025 to 9 March 2025, UTC).");
        assertThat(split()).isEqualTo("111 0 0");
        assertThat(march().headline()).contains("has none to compare it with");
    }
}
