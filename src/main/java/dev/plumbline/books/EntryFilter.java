package dev.plumbline.books;

import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Kind;
import dev.plumbline.projection.Dimension;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Which of an account's entries to list.
 *
 * @param labels the exact model, feature or API key to keep to
 * @param text looked for in the id and the labels, in any letter case
 */
public record EntryFilter(
        String accountId,
        DayRange period,
        @Nullable Kind kind,
        Map<Dimension, String> labels,
        String text,
        @Nullable Doubt doubt) {

    /** Why an entry needs a look. */
    public enum Doubt {
        MISPRICED,
        REPEATED
    }

    public static EntryFilter of(String accountId, DayRange period) {
        return new EntryFilter(accountId, period, null, Map.of(), "", null);
    }

    /** The entries that a summary cell should add up to. */
    public static EntryFilter of(Cell cell) {
        Dimension dimension = cell.projection().dimension();
        return new EntryFilter(
                cell.account().id(),
                DayRange.of(cell.day()),
                Kind.USAGE,
                dimension == Dimension.NONE ? Map.of() : Map.of(dimension, cell.dimension()),
                "",
                null);
    }

    public EntryFilter with(@Nullable Doubt other) {
        return new EntryFilter(accountId, period, kind, labels, text, other);
    }

    public EntryFilter within(DayRange other) {
        return new EntryFilter(accountId, other, kind, labels, text, doubt);
    }

    public EntryFilter withKind(@Nullable Kind other) {
        return new EntryFilter(accountId, period, other, labels, text, doubt);
    }

    public EntryFilter withText(String other) {
        return new EntryFilter(accountId, period, kind, labels, other, doubt);
    }

    /** Null lifts the condition on that dimension. */
    public EntryFilter withLabel(Dimension dimension, @Nullable String label) {
        var other = new HashMap<>(labels);
        other.compute(dimension, (key, old) -> label);
        return new EntryFilter(accountId, period, kind, Map.copyOf(other), text, doubt);
    }
}
