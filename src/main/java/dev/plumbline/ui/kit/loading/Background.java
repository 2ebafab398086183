package dev.plumbline.ui.kit.loading;

import static java.util.Objects.requireNonNull;

import dev.plumbline.db.Problem;
import dev.plumbline.internal.Cancellation;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.beans.property.ReadOnlyIntegerProperty;
import javafx.beans.property.ReadOnlyIntegerWrapper;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs work on one executor and answers on another. Call every method on the thread that answers. */
public final class Background implements AutoCloseable {

    private static final Logger LOG = LoggerFactory.getLogger(Background.class);

    private static final Executor THREADS = Executors.newCachedThreadPool(work -> {
        var thread = new Thread(work, "console-background");
        thread.setDaemon(true);
        return thread;
    });

    private final Executor workers;
    private final Executor answers;
    private final Set<Job> jobs = new HashSet<>();
    private final ReadOnlyIntegerWrapper running = new ReadOnlyIntegerWrapper();
    private final ReadOnlyObjectWrapper<@Nullable Problem> lastFailure = new ReadOnlyObjectWrapper<>();

    private final Set<Loader<?>> loading = new HashSet<>();
    private Consumer<Loader<?>> onNewLoader = loader -> {};
    private boolean closed;

    /** Works on daemon threads and answers on the FX thread. */
    public Background() {
        this(THREADS, Platform::runLater);
    }

    /** With {@code Runnable::run} for both, work is answered before {@link #run} returns, and no toolkit is needed. */
    public Background(Executor workers, Executor answers) {
        this.workers = workers;
        this.answers = answers;
    }

    /** Work that has been started. */
    public final class Job {
        private final Cancellation cancellation = new Cancellation();

        /** Stops the work and its SQL. Its outcome is still reported, since it may have committed already. */
        public void cancel() {
            if (jobs.contains(this)) {
                workers.execute(cancellation::cancel);
            }
        }
    }

    /** Exactly one of the two consumers is called, unless this has been closed by then. */
    public <T> Job run(Supplier<T> work, Consumer<T> onSuccess, Consumer<Problem> onFailure) {
        var job = new Job();
        if (closed) {
            return job;
        }
        jobs.add(job);
        running.set(jobs.size());
        workers.execute(() -> {
            Runnable answer;
            try {
                T result = job.cancellation.run(work);
                answer = () -> onSuccess.accept(result);
            } catch (RuntimeException | Error failure) {
                Problem problem = job.cancellation.run(() -> Problem.of(failure));
                if (problem.kind() != Problem.Kind.CANCELLED) {
                    LOG.warn("Background work failed", failure);
                }
                answer = () -> {
                    lastFailure.set(problem);
                    onFailure.accept(problem);
                };
            }
            finish(job, answer);
        });
        return job;
    }

    /** Passes values from a working thread to the one that answers, which skips to the newest if it falls behind. */
    public <T> Consumer<T> latest(Consumer<T> consumer) {
        var waiting = new AtomicReference<T>();
        return value -> {
            if (waiting.getAndSet(value) == null) {
                answers.execute(() -> consumer.accept(requireNonNull(waiting.getAndSet(null))));
            }
        };
    }

    public <T> Loader<T> loader() {
        var loader = new Loader<T>(this);
        loader.loadingProperty().subscribe(now -> {
            if (now) {
                loading.add(loader);
            } else {
                loading.remove(loader);
            }
        });
        onNewLoader.accept(loader);
        return loader;
    }

    /** The loaders that the building makes. */
    public Set<Loader<?>> loadersOf(Runnable building) {
        var made = new HashSet<Loader<?>>();
        onNewLoader = made::add;
        try {
            building.run();
        } finally {
            onNewLoader = loader -> {};
        }
        return made;
    }

    /** Stops every loader that is waiting for an answer, but for those spared. Changes to data go on. */
    public void cancelLoads(Predicate<Loader<?>> spared) {
        loading.stream().filter(spared.negate()).toList().forEach(Loader::cancel);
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
        answers.execute(() -> {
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
        closed = true;
    }
}
