package dev.plumbline.app.accounts;

import dev.plumbline.app.drift.SummaryCell;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Dimension;
import dev.plumbline.ledger.Kind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Which of an account's entries to list.
 *
 * @param labels the exact model, feature or API key to keep to
 * @param text looked for in the id and the labels, in any letter case
 * @param importId the import that appended them
 * @param oddRates the prices that {@link Suspicion#ODD_PRICE} lists the calls of; empty with any other suspicion
 */
public record EntryFilter(
        String accountId,
        DayRange period,
        @Nullable Kind kind,
        Map<Dimension, String> labels,
        String text,
        @Nullable Suspicion suspicion,
        @Nullable Long importId,
        List<OddPrice.Rate> oddRates) {

    public EntryFilter {
        if ((suspicion == Suspicion.ODD_PRICE) == oddRates.isEmpty()) {
            throw new IllegalArgumentException("Odd prices are listed by their rates: use withOddRates");
        }
    }

    /** Why an entry needs a look. */
    public enum Suspicion {
        MISPRICED,
        /** Charged at another price than the usual one. */
        ODD_PRICE,
        /** Both twins of each pair. */
        REPEATED,
        /** It records too little to tell a repeat from a second call. */
        UNCHECKED_FOR_REPEATS,
        /** It was suspect, and a person found it right. */
        DISMISSED,
        /** Its price snapshot is missing or incomplete, or it has been corrected. */
        UNCHECKED,
        /** A top-up, credit or refund with the sign of a charge, which only release 1.0.0 took. */
        WRONG_SIGN,
        /** NaN or Infinity, which only release 1.0.0 took. */
        UNUSABLE_PRICE
    }

    public static EntryFilter of(String accountId, DayRange period) {
        return new EntryFilter(accountId, period, null, Map.of(), "", null, null, List.of());
    }

    /** The entries that a summary cell should add up to. */
    public static EntryFilter of(SummaryCell cell) {
        Dimension dimension = cell.summaryType().dimension();
        return new EntryFilter(
                cell.account().id(),
                DayRange.of(cell.day()),
                Kind.USAGE,
                dimension == Dimension.NONE ? Map.of() : Map.of(dimension, cell.dimension()),
                "",
                null,
                null,
                List.of());
    }

    public EntryFilter with(@Nullable Suspicion other) {
        return new EntryFilter(
                accountId, period, kind, labels, text, other, importId, other == suspicion ? oddRates : List.of());
    }

    public EntryFilter withOddRates(List<OddPrice.Rate> rates) {
        return new EntryFilter(
                accountId, period, kind, labels, text, Suspicion.ODD_PRICE, importId, List.copyOf(rates));
    }

    public EntryFilter within(DayRange other) {
        return new EntryFilter(accountId, other, kind, labels, text, suspicion, importId, oddRates);
    }

    public EntryFilter withKind(@Nullable Kind other) {
        return new EntryFilter(accountId, period, other, labels, text, suspicion, importId, oddRates);
    }

    public EntryFilter withText(String other) {
        return new EntryFilter(accountId, period, kind, labels, other, suspicion, importId, oddRates);
    }

    public EntryFilter withImport(@Nullable Long other) {
        return new EntryFilter(accountId, period, kind, labels, text, suspicion, other, oddRates);
    }

    /** Null lifts the condition on that dimension. */
    public EntryFilter withLabel(Dimension dimension, @Nullable String label) {
        var other = new HashMap<>(labels);
        other.compute(dimension, (key, old) -> label);
        return new EntryFilter(accountId, period, kind, Map.copyOf(other), text, suspicion, importId, oddRates);
    }
}
