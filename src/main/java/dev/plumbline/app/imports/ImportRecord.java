package dev.plumbline.app.imports;

import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Money;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An import that was made.
 *
 * @param mapping in the form of a preset; empty for an import by release 1.0.0, which kept none
 * @param choice what the files were said to be, as {@code --revised} takes it; empty if nothing was said
 * @param change as it was made, also if it has been undone
 */
public record ImportRecord(
        long id,
        Instant at,
        String actor,
        List<String> files,
        long rowsRead,
        String mapping,
        String choice,
        LedgerChange change,
        @Nullable Undoing undoing) {

    public record Undoing(Instant at, String actor, String reason) {}

    /** An import's entries on one account. */
    public record Share(String accountId, String name, long entries, Money amount, DayRange days) {}
}
