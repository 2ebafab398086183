package dev.plumbline.app.audit;

import dev.plumbline.db.Database;
import dev.plumbline.db.Problem;
import dev.plumbline.internal.Cancellation;
import dev.plumbline.internal.Sql;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jdbi.v3.core.HandleCallback;
import org.jspecify.annotations.Nullable;

/**
 * Runs an action that writes its own audit row, under any role. If the connection is lost while the action commits,
 * that row tells whether it did, so that a person hears the outcome of their own action.
 */
public final class AuditedAction {

    private static final Duration LONGEST_LOOKUP = Duration.ofSeconds(15);
    private static final Duration PAUSE = Duration.ofMillis(250);

    private record Uncommitted<T>(T result, String transaction, Instant began) {}

    private enum Outcome {
        COMMITTED,
        ABORTED,
        UNKNOWN
    }

    private AuditedAction() {}

    public static <T> T run(Database database, HandleCallback<T, SQLException> action) {
        var done = new AtomicReference<@Nullable Uncommitted<T>>();
        try {
            return database.write(handle -> {
                T result = action.withHandle(handle);
                done.set(Sql.of("SELECT pg_current_xact_id()::text AS id, now()")
                        .one(handle, row -> new Uncommitted<>(result, row.text("id"), row.instant("now"))));
                return result;
            });
        } catch (Problem lost) {
            Uncommitted<T> uncommitted = done.get();
            if (uncommitted == null || lost.kind() != Problem.Kind.UNREACHABLE) {
                throw lost;
            }
            return switch (lookUp(database, uncommitted)) {
                case COMMITTED -> uncommitted.result();
                case ABORTED ->
                    throw new Problem(
                            lost.kind(), "The connection was lost, and nothing was changed. Try again.", lost);
                case UNKNOWN ->
                    throw new Problem(
                            lost.kind(),
                            "The connection was lost while your action was being saved, so it may have taken effect."
                                    + " Check whether it did before you try again.",
                            lost);
            };
        }
    }

    private static Outcome lookUp(Database database, Uncommitted<?> action) {
        // The audit row is the proof. After a crash, a server can give a lost transaction's id to another.
        Sql question = Sql.of("""
                        SELECT CASE WHEN EXISTS (SELECT FROM plumbline.own_action WHERE at = :began) THEN 'committed'
                                    WHEN pg_xact_status(:id::xid8) = 'aborted' THEN 'aborted' ELSE 'unknown' END""").with("began", action.began()).with("id", action.transaction());
        long deadline = System.nanoTime() + LONGEST_LOOKUP.toNanos();
        Outcome outcome = ask(database, question);
        while (outcome == Outcome.UNKNOWN
                && System.nanoTime() - deadline < 0
                && !Cancellation.current().isCancelled()) {
            LockSupport.parkNanos(PAUSE.toNanos());
            outcome = ask(database, question);
        }
        return outcome;
    }

    private static Outcome ask(Database database, Sql question) {
        try {
            return database.write(LONGEST_LOOKUP, handle -> question.one(handle, Outcome.class));
        } catch (Problem stillUnreachable) {
            return Outcome.UNKNOWN;
        }
    }
}
