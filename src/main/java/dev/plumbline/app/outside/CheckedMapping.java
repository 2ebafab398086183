package dev.plumbline.app.outside;

import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Dimension;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/**
 * A mapping's ledger and summaries, checked against a database.
 *
 * @param authoritative whether the mapping declares that the ledger is the right side of any difference
 */
record CheckedMapping(
        Side ledger, SourceColumn entryId, boolean authoritative, List<SummaryTable> summaries, Optional<Names> names) {
    /** A table that gives accounts their names. */
    record Names(SourceTable table, SourceColumn id, Optional<SourceColumn> name, Optional<SourceColumn> email) {}

    static CheckedMapping of(Handle handle, SourceMapping mapping) {
        MappingSection given = mapping.ledger().orElseThrow();
        Side ledger = Side.ofLog(handle, given, mapping);
        SourceColumn entryId = ledger.table().column("id");
        boolean authoritative = given.oneOf("authoritative", "false", "true").equals("true");
        Optional<Names> names = mapping.accounts()
                .flatMap(section -> SourceTable.find(handle, section))
                .map(found -> new Names(found, found.column("id"), found.optional("name"), found.optional("email")));
        return new CheckedMapping(ledger, entryId, authoritative, summaries(handle, mapping, ledger), names);
    }

    private static List<SummaryTable> summaries(Handle handle, SourceMapping mapping, Side ledger) {
        var summaries = new ArrayList<SummaryTable>();
        var taken = new HashSet<String>();
        for (MappingSection section : mapping.summaries()) {
            SummaryTable summary = SummaryTable.of(handle, SourceTable.of(handle, section), ledger);
            Dimension dimension = summary.definition().dimension();
            if (summaries.isEmpty() && dimension != Dimension.NONE) {
                throw section.mistake(
                        Side.setting(dimension),
                        "the first summary must be by account alone. List this table once more before it, without “"
                                + Side.setting(dimension) + "”.");
            }
            if (!taken.add(summary.definition().name())) {
                throw section.mistake(
                        "name",
                        "another summary is called “" + summary.definition().name() + "”. Give this one a “name”.");
            }
            summary.side().checkTimes(handle, "day");
            summaries.add(summary);
        }
        return List.copyOf(summaries);
    }

    /** The ledger's rows of a period, with what a message or a repair needs of them, for a FROM clause. */
    String entries(DayRange period, Dimension dimension) {
        return "(SELECT " + entryId.sql() + " AS id, " + ledger.account().key() + " AS account, "
                + ledger.times().day() + " AS day, "
                + ledger.label(dimension) + " AS dimension, " + ledger.currency() + " AS currency, "
                + ledger.amounts().value() + " AS amount, "
                + ledger.tokens().inputValue() + " AS input_tokens, "
                + ledger.tokens().outputValue() + " AS output_tokens "
                + ledger.rows(period, null) + ") e";
    }

    /** The condition that joins {@link #entries} to a column that names one of them. */
    String isNamedBy(SourceColumn entry) {
        return entryId.as("e.id").equalTo(entry);
    }

    /** The summary by account alone. */
    SummaryTable accountSummary() {
        return summaries.get(0);
    }

    /** Whether a day can be read without reading the others. */
    boolean indexedByTime() {
        return ledger.times().column().indexed()
                && summaries.stream()
                        .allMatch(summary -> summary.side().times().column().indexed());
    }
}
