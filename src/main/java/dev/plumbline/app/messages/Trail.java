package dev.plumbline.app.messages;

import dev.plumbline.messaging.MessageKey;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that happened to one message.
 *
 * @param outbox null if it is in none
 * @param events oldest first; they outlive a requeue
 * @param fromBroker whether it is known to have come from an outside broker
 */
public record Trail(
        MessageKey key, @Nullable OutboxMessage outbox, List<Claim> claims, List<Event> events, boolean fromBroker) {

    /**
     * A failed attempt, or something that a person did.
     *
     * @param at null where a third party's table does not record it
     * @param cause of a failure, with no word of its error's message
     * @param error in full; like the stack trace, null for a login that may not read payloads
     * @param actor the person
     */
    public record Event(
            String group,
            @Nullable Instant at,
            Kind kind,
            @Nullable Long attempt,
            @Nullable String cause,
            @Nullable String error,
            @Nullable String stackTrace,
            @Nullable String actor,
            @Nullable String reason) {

        public enum Kind {
            FAILED,
            CRASHED,
            PARKED,
            REQUEUED,
            DISCARDED,
            RESTORED,
            EDITED
        }

        /** As much of a failure as the login may read. */
        public @Nullable String errorOrCause() {
            return error == null ? cause : error;
        }
    }

    public @Nullable String topic() {
        return outbox != null ? outbox.topic() : claims.get(0).topic();
    }

    public @Nullable String tenant() {
        return outbox != null ? outbox.tenant() : claims.get(0).tenant();
    }

    public List<Event> eventsOf(String group) {
        return events.stream().filter(event -> event.group().equals(group)).toList();
    }
}
