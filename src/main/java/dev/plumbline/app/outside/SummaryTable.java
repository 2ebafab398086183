package dev.plumbline.app.outside;

import dev.plumbline.ledger.Dimension;
import dev.plumbline.ledger.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/**
 * One daily summary of a source.
 *
 * @param entriesPartial whether its count leaves out some rows by design, so that only an excess is a difference
 */
record SummaryTable(Summary definition, Side side, Optional<SourceColumn> entries, boolean entriesPartial) {
    /** Sentences on the measures that cannot be compared in full. */
    List<String> limits(Side ledger) {
        String table = side.table().name();
        var limits = new ArrayList<String>();
        if (entries.isEmpty()) {
            limits.add("Counts of calls were not compared in " + table + ".");
        } else if (entriesPartial) {
            limits.add("Counts of calls in " + table + " were checked only for being too high.");
        }
        if (!ledger.tokens().countTheSameAs(side.tokens())) {
            limits.add("Tokens were not compared in " + table + ".");
        }
        Stream.of(ledger.table(), side.table())
                .filter(SourceTable::hidesRows)
                .forEach(partly -> limits.add("Row security may hide rows of " + partly.name() + " from this login."));
        return limits;
    }

    /** The consumer that adds to it, if the mapping names one. */
    Optional<String> consumer() {
        return side.table().section().optional("consumer");
    }

    /** Whether its rows have the currency of the ledger's rows for the same account and day, which can be any. */
    boolean takesCurrencyFrom(Side ledger) {
        return side.currencies().isEmpty() && ledger.currencies().isPresent();
    }

    static SummaryTable of(Handle handle, SourceTable table, Side ledger) {
        MappingSection section = table.section();
        Side side = Side.of(
                handle,
                table,
                TimeColumn.ofSummary(table, ledger.times().dayZone()),
                ledger.usualCurrency(),
                ledger.skipsBlank());
        Dimension dimension = Dimension.NONE;
        for (Dimension given : side.labels().keySet()) {
            if (dimension != Dimension.NONE) {
                throw section.mistake(
                        Side.setting(given), "a summary is compared by one label. List its table again for another.");
            }
            if (!ledger.labels().containsKey(given)) {
                throw section.mistake(
                        Side.setting(given), "the ledger has no “" + Side.setting(given) + "” to compare this with.");
            }
            dimension = given;
        }
        String name =
                section.optional("name").orElse(dimension == Dimension.NONE ? "account" : Side.setting(dimension));
        return new SummaryTable(
                new Summary(name, dimension),
                side,
                table.optionalNumber("entries"),
                section.optional("entries_partial_with")
                        .filter(table::hasColumn)
                        .isPresent());
    }
}
