package dev.plumbline.app.answers;

import dev.plumbline.app.drift.Measures;
import dev.plumbline.app.tables.Column;
import dev.plumbline.internal.Row;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Dimension;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The change in one model's, feature's or key's usage, or in all of it. Volume, price and mix add up to it exactly.
 *
 * @param previous net of corrections. Its entries are the calls that have not been reversed
 * @param used the days from its first call in the current period to its last
 * @param onlyModel the model of all its calls in the current period, if they have the same
 * @param unpriced whether some of its usage has no recorded prices
 */
public record ChangePart(
        Dimension dimension,
        String label,
        String currency,
        Measures previous,
        Measures current,
        BigDecimal volume,
        BigDecimal price,
        @Nullable DayRange used,
        @Nullable String onlyModel,
        boolean unpriced) {

    public static final Column<ChangePart> BY = Column.constant("by", "By", ChangePart::dimension);
    public static final Column<ChangePart> LABEL = Column.text("label", "Name", ChangePart::label);
    public static final Column<ChangePart> PREVIOUS =
            money("previous", "Previous period", part -> part.previous.amount());
    public static final Column<ChangePart> CURRENT = money("current", "This period", part -> part.current.amount());
    public static final Column<ChangePart> CHANGE = money("change", "Change", ChangePart::change);
    public static final Column<ChangePart> VOLUME = money("volume", "Volume", ChangePart::volume);
    public static final Column<ChangePart> PRICE = money("price", "Price", ChangePart::price);
    public static final Column<ChangePart> MIX = money("mix", "Mix", ChangePart::mix);

    public static final List<Column<ChangePart>> COLUMNS = List.of(
            BY,
            LABEL,
            PREVIOUS,
            CURRENT,
            CHANGE,
            VOLUME,
            PRICE,
            MIX,
            Column.text("currency", "Currency", ChangePart::currency),
            Column.count("previousCalls", "Previous calls", part -> part.previous.entries()),
            Column.count("currentCalls", "Calls", part -> part.current.entries()),
            Column.count("previousTokens", "Previous tokens", part -> part.previous.tokens()),
            Column.count("currentTokens", "Tokens", part -> part.current.tokens()),
            Column.day("firstDay", "First call (UTC)", DayRange::from).of(ChangePart::used),
            Column.day("lastDay", "Last call (UTC)", DayRange::to).of(ChangePart::used));

    private static Column<ChangePart> money(
            String key, String header, Function<ChangePart, @Nullable BigDecimal> amount) {
        return Column.money(key, header, amount, ChangePart::currency);
    }

    static ChangePart read(Row row, String currency) {
        LocalDate first = row.dayOrNull("first_day");
        return new ChangePart(
                row.constant("dimension", Dimension.class),
                row.text("label"),
                currency,
                Measures.read(row, "previous"),
                Measures.read(row, "current"),
                row.decimal("volume"),
                row.decimal("price"),
                first == null ? null : new DayRange(first, row.day("last_day")),
                row.textOrNull("only_model"),
                row.flag("unpriced"));
    }

    public BigDecimal change() {
        return current.amount().subtract(previous.amount());
    }

    public BigDecimal mix() {
        return change().subtract(volume).subtract(price);
    }

    /** Used in the current period, and not in the previous one. */
    public boolean isNew() {
        return previous.isZero() && current.entries() > 0;
    }

    /** Whether its tokens cost more on average than all tokens did before. */
    boolean isDearerThan(Measures before) {
        return current.tokens() > 0
                && before.tokens() > 0
                && current.amount()
                                .multiply(BigDecimal.valueOf(before.tokens()))
                                .compareTo(before.amount().multiply(BigDecimal.valueOf(current.tokens())))
                        > 0;
    }
}
