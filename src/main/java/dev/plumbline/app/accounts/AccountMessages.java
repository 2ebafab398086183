package dev.plumbline.app.accounts;

import dev.plumbline.app.audit.UseCase;
import dev.plumbline.app.tables.Column;
import dev.plumbline.app.tables.Keyset;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.db.Database;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Entry;

/** The messages of one account's entries, each with how it has fared across the consumer groups. */
public record AccountMessages(Database database) implements UseCase {

    /** The state that most needs attention among a message's claims. */
    public enum Standing {
        UNRELAYED,
        DEAD,
        DISCARDED,
        OPEN,
        DONE,
        /** Finished long ago and pruned, or of a topic that no group takes. */
        NO_CLAIMS
    }

    /**
     * One entry's message.
     *
     * @param deliveries the most that any group had; the same goes for the attempts
     */
    public record Line(Entry entry, Standing standing, int deliveries, int attempts) {}

    public static final Column<Line> TIME =
            Column.time("time", "Used at (UTC)", line -> line.entry().usedAt());
    public static final Column<Line> KEY =
            Column.text("key", "Message key", line -> line.entry().messageKey().value());
    public static final Column<Line> STATE = Column.constant("state", "State", Line::standing);
    public static final Column<Line> DELIVERIES = Column.count("deliveries", "Deliveries", Line::deliveries);
    public static final Column<Line> ATTEMPTS = Column.count("attempts", "Failures", Line::attempts);

    /**
     * Newest first.
     *
     * @param unusualOnly leaves out those that every group took at the first delivery
     */
    public Rows<Line> of(String accountId, DayRange period, boolean unusualOnly) {
        Sql query = Sql.file(AccountMessages.class, "lines")
                .with("account", accountId)
                .with("start", period.start())
                .with("end", period.end())
                .with("unusual", unusualOnly);
        return new Keyset<>(
                database,
                query,
                EntryOrder.NEWEST_FIRST.keys(),
                true,
                row -> new Line(
                        Entry.read(row),
                        row.constant("standing", Standing.class),
                        row.integer("deliveries"),
                        row.integer("attempts")));
    }
}
