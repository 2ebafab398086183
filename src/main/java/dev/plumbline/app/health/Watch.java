package dev.plumbline.app.health;

import dev.plumbline.db.Problem;
import dev.plumbline.internal.Cancellation;
import dev.plumbline.internal.Threads;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Offers each check its turn, until closed. The queues have a thread of their own, so a long check delays no alarm. */
public final class Watch implements AutoCloseable {

    private static final Logger LOG = LoggerFactory.getLogger(Watch.class);

    /** Once the database is back, workers need this long to report again. Until then they would be taken for dead. */
    private static final Duration TIME_TO_REPORT = Duration.ofSeconds(10);

    private final ExecutorService threads = Executors.newFixedThreadPool(2, Threads.daemons("findings"));
    private final Cancellation stopping = new Cancellation();
    private final Consumer<HealthCheck> runIfDue;

    private final Runnable reachDatabase;

    Watch(Consumer<HealthCheck> runIfDue, Runnable reachDatabase) {
        this.reachDatabase = reachDatabase;
        this.runIfDue = runIfDue;
        EnumSet<HealthCheck> quick = EnumSet.of(HealthCheck.QUEUES);
        threads.execute(() -> repeat(quick, Duration.ofMillis(500)));
        threads.execute(() -> repeat(EnumSet.complementOf(quick), Duration.ofSeconds(5)));
    }

    private void repeat(Set<HealthCheck> checks, Duration pause) {
        Set<HealthCheck> failing = EnumSet.noneOf(HealthCheck.class);
        try {
            while (!stopping.isCancelled()) {
                for (HealthCheck check : checks) {
                    attempt(check, failing);
                }
                Thread.sleep(pause.toMillis());
            }
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
        }
    }

    /** An outage is logged when it begins, not at every try. */
    private void attempt(HealthCheck check, Set<HealthCheck> failing) throws InterruptedException {
        try {
            if (check == HealthCheck.QUEUES && failing.contains(check)) {
                reachDatabase.run();
                Thread.sleep(TIME_TO_REPORT.toMillis());
            }
            stopping.run(() -> {
                runIfDue.accept(check);
                return failing.remove(check);
            });
        } catch (RuntimeException | Error failure) { // One that escaped would end the watch for good, unlogged.
            if (!stopping.isCancelled() && failing.add(check)) {
                LOG.warn(
                        "The check of {} failed and will be retried: {}",
                        check.key(),
                        Problem.of(failure).getMessage(),
                        failure);
            }
        }
    }

    @Override
    public void close() {
        stopping.cancel();
        threads.shutdownNow();
        try {
            threads.awaitTermination(5, TimeUnit.SECONDS);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
