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
 * Runs an action that audits itself, for a login that may read the audit log. If the connection is lost while the
 * action commits, the log tells whether it did, so that a person hears the outcome of their own action.
 */
public final class AuditedAction {

    private static final Duration LONGEST_INQUIRY = Duration.ofSeconds(15);
    private static final Duration PAUSE = Duration.ofMillis(250);

    private record Uncommitted<T>(T result, String transaction, Instant began) {}

    private enum Fate {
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
            return switch (inquire(database, uncommitted)) {
                case COMMITTED -> uncommitted.result();
                case ABORTED ->
                    throw new Problem(
                            lost.kind(), "The connection was lost, and nothing was changed. Try again.", lost);
                case UNKNOWN ->
                    throw new Problem(
                            lost.kind(),
                            "The connection was lost while your action was being saved, so it may have taken effect."
                                    + " Look for it in the audit log before you try again.",
                            lost);
            };
        }
    }

    private static Fate inquire(Database database, Uncommitted<?> action) {
        // The audit row is the proof. After a crash, a server can give a lost transaction's id to another.
        Sql question = Sql.of("""
                        SELECT CASE WHEN EXISTS (SELECT FROM plumbline.audit_log WHERE at = :began AND actor = session_user) THEN 'committed'
                                    WHEN pg_xact_status(:id::xid8) = 'aborted' THEN 'aborted' ELSE 'unknown' END AS fate""").with("began", action.began()).with("id", action.transaction());
        long deadline = System.nanoTime() + LONGEST_INQUIRY.toNanos();
        Fate fate = ask(database, question);
        while (fate == Fate.UNKNOWN
                && System.nanoTime() - deadline < 0
                && !Cancellation.current().isCancelled()) {
            LockSupport.parkNanos(PAUSE.toNanos());
            fate = ask(database, question);
        }
        return fate;
    }

    private static Fate ask(Database database, Sql question) {
        try {
            return database.write(
                    LONGEST_INQUIRY, handle -> question.one(handle, row -> row.constant("fate", Fate.class)));
        } catch (Problem stillAway) {
            return Fate.UNKNOWN;
        }
    }
}
