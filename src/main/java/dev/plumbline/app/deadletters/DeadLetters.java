package dev.plumbline.app.deadletters;

import dev.plumbline.app.audit.UseCase;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.db.Problem;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The messages that a consumer gave up on, in Plumbline's own tables or a third party's. */
public interface DeadLetters extends UseCase {
    /**
     * What an action did. It can be less than its plan, if someone else was quicker.
     *
     * @param auditId by which a requeue is followed
     * @param covered how many of the messages a rebuild had counted already
     * @param left how many of the plan's messages it did not take
     * @param refused the part of those that a third party's queue would not take
     * @param remarks sentences on it, such as where it was audited; empty for none
     */
    record Outcome(long auditId, long messages, long covered, long left, long refused, String remarks) {}

    /**
     * How the messages of one requeue have fared.
     *
     * @param failedAgain those that have failed since, whether they are being retried or are dead again
     * @param retrying the part of those that may still succeed
     * @param stalled whether some wait in a group that is paused or has no worker
     */
    record Progress(long succeeded, long waiting, long failedAgain, long retrying, boolean stalled) {
        public boolean isOver() {
            return waiting + retrying == 0;
        }
    }

    /** Why this login or connection may not act on them. */
    Optional<String> denial();

    /** Whether they can be discarded and restored, as well as requeued. */
    boolean canDiscard();

    /** Checks a filter that a person typed, and narrows it to the message keys, if there are any. */
    DeadLetterFilter typed(DeadLetterFilter filter, List<String> keys);

    /** Largest first. */
    List<DeadLetterGroup> groups(DeadLetterFilter filter);

    /** Latest deaths first. */
    Rows<DeadLetter> list(DeadLetterFilter filter);

    DeadLetterPlan preview(DeadLetterPlan.Action action, DeadLetterFilter filter);

    /**
     * Carries out a plan. After trying a few, the same plan takes the rest, without those that have failed again.
     *
     * @param limit take only this many, the oldest; null for all
     */
    Outcome carryOut(DeadLetterPlan plan, String reason, @Nullable Long limit);

    Progress follow(long auditId);

    /** Follows a requeue until each of its messages has been tried once, or the time is up. */
    default Progress awaitFirstAttempts(long auditId, Duration longest) {
        long deadline = System.nanoTime() + longest.toNanos();
        Progress progress = follow(auditId);
        while (progress.waiting() > 0 && System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(Duration.ofMillis(250).toNanos());
            progress = follow(auditId);
        }
        return progress;
    }

    static void requireSome(@Nullable Long limit) {
        if (limit != null && limit < 1) {
            throw Problem.badInput("The number of messages to take must be at least 1.");
        }
    }
}
