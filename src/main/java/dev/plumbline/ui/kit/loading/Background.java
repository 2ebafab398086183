package dev.plumbline.ui.kit.loading;

import static java.util.Objects.requireNonNull;

import dev.plumbline.db.Problem;
import dev.plumbline.internal.Cancellation;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.beans.property.ReadOnlyIntegerProperty;
import javafx.beans.property.ReadOnlyIntegerWrapper;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs work off the FX thread and answers on it. Call every method on the FX thread. */
public final class Background implements AutoCloseable {

    private static final Logger LOG = LoggerFactory.getLogger(Background.class);

    private final ExecutorService threads = Executors.newCachedThreadPool(work -> {
        var thread = new Thread(work, "console-background");
        thread.setDaemon(true);
        return thread;
    });
    private final Set<Job> jobs = new HashSet<>();
    private final ReadOnlyIntegerWrapper running = new ReadOnlyIntegerWrapper();
    private final ReadOnlyObjectWrapper<@Nullable Problem> lastFailure = new ReadOnlyObjectWrapper<>();

    /** Work that has been started. */
    public final class Job {
        private final Cancellation cancellation = new Cancellation();

        /** Stops the work and its SQL. Its outcome is still reported, since it may have committed already. */
        public void cancel() {
            if (jobs.contains(this)) {
                threads.execute(cancellation::cancel);
            }
        }
    }

    /** Exactly one of the two consumers is called, unless this has been closed by then. */
    public <T> Job run(Supplier<T> work, Consumer<T> onSuccess, Consumer<Problem> onFailure) {
        var job = new Job();
        if (threads.isShutdown()) {
            return job;
        }
        jobs.add(job);
        running.set(jobs.size());
        threads.execute(() -> {
            try {
                T result = job.cancellation.run(work);
                finish(job, () -> onSuccess.accept(result));
            } catch (RuntimeException | Error failure) {
                Problem problem = job.cancellation.run(() -> Problem.of(failure));
                if (problem.kind() != Problem.Kind.CANCELLED) {
                    LOG.warn("Background work failed", failure);
                }
                finish(job, () -> {
                    lastFailure.set(problem);
                    onFailure.accept(problem);
                });
            }
        });
        return job;
    }

    /** Passes values from a working thread to the FX thread. When they come faster than it draws, the newest wins. */
    public static <T> Consumer<T> latest(Consumer<T> onFxThread) {
        var waiting = new AtomicReference<T>();
        return value -> {
            if (waiting.getAndSet(value) == null) {
                Platform.runLater(() -> onFxThread.accept(requireNonNull(waiting.getAndSet(null))));
            }
        };
    }

    public <T> Loader<T> loader() {
        return new Loader<>(this);
    }

    /** How many jobs have not answered yet. */
    public ReadOnlyIntegerProperty runningProperty() {
        return running.getReadOnlyProperty();
    }

    /** Changes with each failure, which is how the window learns of a lost connection. */
    public ObservableValue<@Nullable Problem> lastFailure() {
        return lastFailure.getReadOnlyProperty();
    }

    private void finish(Job job, Runnable answer) {
        Platform.runLater(() -> {
            try {
                if (jobs.remove(job)) {
                    answer.run();
                }
            } finally {
                // Counted last, so that the count does not touch zero when an answer starts more work.
                running.set(jobs.size());
            }
        });
    }

    @Override
    public void close() {
        jobs.forEach(Job::cancel);
        jobs.clear();
        running.set(0);
        threads.shutdown();
    }
}
