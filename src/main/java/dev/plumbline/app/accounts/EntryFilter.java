package dev.plumbline.app.accounts;

import dev.plumbline.app.drift.SummaryCell;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Dimension;
import dev.plumbline.ledger.Kind;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Which of an account's entries to list.
 *
 * @param labels the exact model, feature or API key to keep to
 * @param text looked for in the id and the labels, in any letter case
 * @param importId the import that appended them
 */
public record EntryFilter(
        String accountId,
        DayRange period,
        @Nullable Kind kind,
        Map<Dimension, String> labels,
        String text,
        @Nullable Suspicion suspicion,
        @Nullable Long importId) {

    /** Why an entry needs a look. */
    public enum Suspicion {
        MISPRICED,
        REPEATED,
        /** Its price snapshot is missing or incomplete, or it has been corrected. */
        UNCHECKED,
        /** A top-up, credit or refund with the sign of a charge, which only release 1.0.0 took. */
        WRONG_SIGN,
        /** NaN or Infinity, which only release 1.0.0 took. */
        UNUSABLE_PRICE
    }

    public static EntryFilter of(String accountId, DayRange period) {
        return new EntryFilter(accountId, period, null, Map.of(), "", null, null);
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
                null);
    }

    public EntryFilter with(@Nullable Suspicion other) {
        return new EntryFilter(accountId, period, kind, labels, text, other, importId);
    }

    public EntryFilter within(DayRange other) {
        return new EntryFilter(accountId, other, kind, labels, text, suspicion, importId);
    }

    public EntryFilter withKind(@Nullable Kind other) {
        return new EntryFilter(accountId, period, other, labels, text, suspicion, importId);
    }

    public EntryFilter withText(String other) {
        return new EntryFilter(accountId, period, kind, labels, other, suspicion, importId);
    }

    public EntryFilter withImport(@Nullable Long other) {
        return new EntryFilter(accountId, period, kind, labels, text, suspicion, other);
    }

    /** Null lifts the condition on that dimension. */
    public EntryFilter withLabel(Dimension dimension, @Nullable String label) {
        var other = new HashMap<>(labels);
        other.compute(dimension, (key, old) -> label);
        return new EntryFilter(accountId, period, kind, Map.copyOf(other), text, suspicion, importId);
    }
}
