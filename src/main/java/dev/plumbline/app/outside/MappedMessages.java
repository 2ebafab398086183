package dev.plumbline.app.outside;

import static java.util.stream.Collectors.joining;

import java.util.Optional;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/** A mapping's outbox and its inbox or jobs, checked against a database. Either can be absent. */
record MappedMessages(Optional<OutboxTable> outbox, Optional<ClaimTable> claims) {
    static MappedMessages of(Handle handle, SourceMapping mapping) {
        return new MappedMessages(
                mapping.outbox().map(section -> OutboxTable.of(handle, section)),
                mapping.claims().map(section -> new ClaimTable(handle, section, mapping.hasInbox())));
    }

    boolean isEmpty() {
        return outbox.isEmpty() && claims.isEmpty();
    }

    boolean knowsWhichAreOpen() {
        return claims.isPresent() || outbox.filter(OutboxTable::tracksRelay).isPresent();
    }

    Stream<SourceTable> tables() {
        return Stream.concat(outbox.map(OutboxTable::table).stream(), claims.map(ClaimTable::table).stream());
    }

    /** Whether a message tells which ledger row it is about. */
    boolean namesEntries() {
        return claims.flatMap(ClaimTable::entry)
                .or(() -> outbox.flatMap(OutboxTable::entry))
                .isPresent();
    }

    /** The claims under the alias {@code c}, for a FROM clause in which {@link #entry} can be used. */
    String claimsWithEntries() {
        ClaimTable table = claims.orElseThrow();
        if (!takesEntriesFromOutbox()) {
            return table.rows() + " c";
        }
        OutboxTable out = outbox.orElseThrow();
        // Either way a claim stays one row, also if the outbox has its message twice.
        return table.rows() + " c LEFT JOIN "
                + (out.key().indexed()
                        ? "LATERAL (SELECT entry FROM " + out.rows() + " o WHERE " + sameMessage()
                                + " LIMIT 1) o ON true"
                        : "(SELECT DISTINCT ON (raw_key) raw_key, entry FROM " + out.rows() + " o) o ON "
                                + sameMessage());
    }

    SourceColumn entry() {
        return takesEntriesFromOutbox()
                ? outbox.flatMap(OutboxTable::entry).orElseThrow().as("o.entry")
                : claims.flatMap(ClaimTable::entry)
                        .orElse(new SourceColumn("", "text", false))
                        .as("c.entry");
    }

    /** Joins the outbox as {@code o} to the claims as {@code c}. */
    String sameMessage() {
        return outbox.orElseThrow()
                .key()
                .as("o.raw_key")
                .equalTo(claims.orElseThrow().key().as("c.raw_key"));
    }

    private boolean takesEntriesFromOutbox() {
        return claims.flatMap(ClaimTable::entry).isEmpty()
                && outbox.flatMap(OutboxTable::entry).isPresent();
    }

    /** A query of the entry, and whether it is dead, of each unfinished message. Bind {@code consumer}; null means any. */
    String open() {
        Optional<String> claimed = claims.map(table -> "SELECT " + entry().sql()
                + "::text AS entry, is_dead IS TRUE AS dead FROM " + claimsWithEntries() + " WHERE (is_open OR is_dead)"
                + (table.hasConsumers() ? " AND consumer_group = coalesce(:consumer, consumer_group)" : ""));
        Optional<String> unrelayed =
                outbox.map(table -> "SELECT entry::text, false AS dead FROM " + table.rows() + " o WHERE is_waiting");
        return Stream.concat(claimed.stream(), unrelayed.stream()).collect(joining(" UNION ALL "));
    }
}
