package dev.plumbline.app.messages;

import dev.plumbline.app.audit.UseCase;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.ledger.Entry;
import dev.plumbline.messaging.MessageKey;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What staff see of an outbox and its inboxes: Plumbline's own, or a third party's. */
public interface Messages extends UseCase {
    /** Counts stop here, so that they cost the same however many done claims there are. */
    long COUNT_LIMIT = 100_000;

    /**
     * What the tables can tell. A screen leaves out the rest.
     *
     * @param tracksRelay whether an outbox row tells if it still waits
     * @param namesEntries whether a message leads to its ledger entry
     */
    record Parts(
            boolean hasOutbox,
            boolean tracksRelay,
            boolean hasClaims,
            boolean hasWorkers,
            boolean namesEntries,
            boolean hasTenants) {
        public boolean knowsBacklog() {
            return hasClaims || tracksRelay;
        }
    }

    /** It asks the database nothing. */
    Parts parts();

    Queues queues();

    Rows<Claim> claims(ClaimFilter filter);

    /** At most {@link #COUNT_LIMIT}. */
    long count(ClaimFilter filter);

    /** Relayed messages, newest first, or those that wait for the relay, oldest first. */
    Rows<OutboxMessage> outbox(boolean relayed);

    /** Empty if there is no such message, or it has been pruned. */
    Optional<Trail> trail(MessageKey key);

    /** That of the message which tells of the entry. */
    Optional<Trail> trailOf(Entry entry);

    /**
     * All that this login may see of one message.
     *
     * @param group whose copy of the payload is meant; null for the first group that has the message
     */
    MessageDetail detail(MessageKey key, @Nullable String group);
}
