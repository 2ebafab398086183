package dev.plumbline.app.accounts;

import dev.plumbline.app.tables.Keyset;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.db.Database;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Entry;

/** The messages of one account's entries, each with how it has fared across the consumer groups. */
public final class AccountMessages {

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

    private final Database database;

    public AccountMessages(Database database) {
        this.database = database;
    }

    /**
     * Newest first.
     *
     * @param unusualOnly leaves out those that every group took at the first delivery
     */
    public Rows<Line> of(String accountId, DayRange period, boolean unusualOnly) {
        Sql query = Sql.of("""
                        SELECT e.*, c.* FROM plumbline.ledger_entry e, LATERAL (
                            SELECT coalesce(max(deliveries), 0) AS deliveries, coalesce(max(attempts), 0) AS attempts,
                                   CASE WHEN bool_or(state = 'dead') THEN 'dead'
                                        WHEN bool_or(state = 'discarded') THEN 'discarded'
                                        WHEN bool_or(state = 'pending') THEN 'open'
                                        WHEN count(*) > 0 THEN 'done'
                                        WHEN (SELECT relayed_at IS NULL FROM plumbline.outbox
                                              WHERE message_key = plumbline.message_key_of(e.id)) THEN 'unrelayed'
                                        ELSE 'no_claims' END AS standing
                            FROM plumbline.inbox
                            WHERE consumer_group = ANY (ARRAY(SELECT name FROM plumbline.consumer_group))
                              AND message_key = plumbline.message_key_of(e.id)) c
                        WHERE e.account_id = :account AND e.used_at >= :start AND e.used_at < :end
                          AND (NOT :unusual OR c.standing NOT IN ('done', 'no_claims') OR c.deliveries > 1)""")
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
