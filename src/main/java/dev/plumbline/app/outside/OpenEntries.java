package dev.plumbline.app.outside;

import dev.plumbline.app.drift.Measures;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.DayRange;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Map;
import org.jdbi.v3.core.Handle;

/** The ledger rows whose messages are still waiting or dead, by the cell of a summary that they belong to. */
record OpenEntries(CheckedMapping source, MappedMessages messages) {
    record Cell(String accountId, LocalDate day, String dimension, String currency) {}

    record Sums(Measures inFlight, Measures dead) {
        static final Sums NONE = new Sums(Measures.ZERO, Measures.ZERO);
    }

    /** Whether it is known which messages are for this summary. Another consumer's dead letter explains nothing. */
    boolean explains(SummaryTable summary) {
        return messages.namesEntries()
                && (summary.consumer().isPresent()
                        || messages.claims().filter(ClaimTable::hasConsumers).isEmpty());
    }

    /** Of the summary's consumer or, where that is not known, of any. */
    Map<Cell, Sums> read(Handle handle, SummaryTable summary, DayRange period) {
        var found = new HashMap<Cell, Sums>();
        Sql.file(OpenEntries.class, "sums")
                .define("open", messages.open())
                .define("entries", source.entries(period, summary.definition().dimension()))
                .define("named", source.isNamedBy(new SourceColumn("m.entry", "text", false)))
                .with("consumer", summary.consumer().orElse(null))
                .stream(
                        handle,
                        row -> found.put(
                                new Cell(
                                        row.text("account"),
                                        row.day("day"),
                                        row.text("dimension"),
                                        row.text("currency")),
                                new Sums(Measures.read(row, "in_flight"), Measures.read(row, "dead"))));
        return found;
    }

    /** Whether a message that may be for this summary is open, and names no ledger row by which to tell its day. */
    boolean hasUnplaced(Handle handle, SummaryTable summary) {
        if (messages.isEmpty()) {
            return false;
        }
        String placed = "SELECT FROM (SELECT " + source.entryId().sql() + " AS id FROM "
                + source.ledger().table().sql() + ") e WHERE "
                + source.isNamedBy(new SourceColumn("m.entry", "text", false));
        return Sql.of("SELECT EXISTS (SELECT FROM (" + messages.open() + ") m WHERE NOT EXISTS (" + placed + ")) OR "
                        + misnamed(summary) + " AS found")
                .with("consumer", summary.consumer().orElse(null))
                .one(handle, row -> row.flag("found"));
    }

    /** A mistyped consumer would hide the summary's open messages. A queue that deletes finished jobs may rightly have none of it. */
    private String misnamed(SummaryTable summary) {
        return messages.claims()
                .filter(claims -> claims.hasConsumers() && summary.consumer().isPresent())
                .map(claims -> "(EXISTS (SELECT FROM " + claims.rows() + " c WHERE (is_open OR is_dead)"
                        + (claims.keepsDoneRows() ? "" : " AND lower(consumer_group) = lower(:consumer)")
                        + ") AND NOT EXISTS (SELECT FROM " + claims.rows() + " c WHERE consumer_group = :consumer))")
                .orElse("false");
    }
}
