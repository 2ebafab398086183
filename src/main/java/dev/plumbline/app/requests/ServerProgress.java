package dev.plumbline.app.requests;

import dev.plumbline.internal.Sql;
import dev.plumbline.internal.Threads;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleConsumer;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.SqlStatements;
import org.jdbi.v3.core.statement.StatementContext;
import org.jdbi.v3.core.statement.StatementCustomizer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Passes on what the SQL function {@code report_progress} sends. The driver adds it to a running statement's warnings. */
final class ServerProgress implements StatementCustomizer {
    private static final String STATE = "PL100";
    private static final int PAUSE_MILLIS = 100;

    private final DoubleConsumer progress;
    private @Nullable Statement running;
    private @Nullable SQLWarning seen;

    private ServerProgress(DoubleConsumer progress) {
        this.progress = progress;
    }

    /** Returns the call's single number. Progress may come on another thread. */
    static long call(Handle handle, Sql call, DoubleConsumer progress) {
        // A large month or repricing can outlast the console's time limit, and the dialog can cancel.
        handle.execute("SET LOCAL statement_timeout = 0");
        var listener = new ServerProgress(progress);
        handle.getConfig(SqlStatements.class).addCustomizer(listener);
        ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(Threads.daemons("progress"));
        try {
            var unused =
                    timer.scheduleWithFixedDelay(listener::passOn, PAUSE_MILLIS, PAUSE_MILLIS, TimeUnit.MILLISECONDS);
            return call.number(handle);
        } finally {
            timer.shutdownNow();
        }
    }

    @Override
    public synchronized void beforeExecution(PreparedStatement statement, StatementContext context) {
        running = statement;
        seen = null;
    }

    @Override
    public synchronized void afterExecution(PreparedStatement statement, StatementContext context) {
        passOn();
        running = null;
    }

    private synchronized void passOn() {
        if (running == null) {
            return;
        }
        try {
            for (SQLWarning next = seen == null ? running.getWarnings() : seen.getNextWarning();
                    next != null;
                    next = next.getNextWarning()) {
                seen = next;
                if (STATE.equals(next.getSQLState())) {
                    progress.accept(Double.parseDouble(next.getMessage()));
                }
            }
        } catch (SQLException closed) {
            LoggerFactory.getLogger(ServerProgress.class)
                    .debug("The statement has failed, which its caller reports", closed);
        }
    }
}
