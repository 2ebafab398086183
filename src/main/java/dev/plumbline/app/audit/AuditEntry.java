package dev.plumbline.app.audit;

import java.time.Instant;

/**
 * Who did what, when and why, and what it changed.
 *
 * @param id for a rebuild, also the rebuild's id
 * @param subject what it was done to; for a note, the ticket
 * @param reason for a note, its text
 */
public record AuditEntry(
        long id, Instant at, String actor, Action action, String subject, String reason, String effect) {

    /** Whether it was done to dead letters. */
    public boolean hasMessages() {
        return switch (action) {
            case REQUEUE, OUTSIDE_REQUEUE, DISCARD, RESTORE, EDIT -> true;
            default -> false;
        };
    }

    public enum Action {
        REBUILD,
        SCHEDULED_REBUILD,
        ACCEPT,
        REQUEUE,
        DISCARD,
        RESTORE,
        /** In a third party's database. */
        OUTSIDE_REQUEUE,
        /** Of a dead letter's payload. */
        EDIT,
        PAUSE,
        RESUME,
        RETIRE,
        REINSTATE,
        UNSUBSCRIBE,
        BACKFILL,
        FORGET_TOPIC,
        RETENTION,
        SCHEDULE,
        RECOUNT,
        /** Nobody's action: a check noticed entries that were edited or removed. */
        LEDGER_CHANGED,
        DISMISS,
        NOTE,
        IMPORT,
        UNDO_IMPORT,
        ACCOUNT,
        /** A request that waits for approval. */
        REQUEST,
        /** A request that needed none. */
        APPLY,
        APPROVE,
        REJECT,
        CASE,
        SEE_LATE,
        ACCOUNT_CODES,
        ALIAS,
        REMOVE_ALIAS,
        ATTACH_BILL
    }
}
