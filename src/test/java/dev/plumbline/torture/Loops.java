package dev.plumbline.torture;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;

/** Steps that repeat on threads of their own. The first failure of any is kept for the run to throw. */
final class Loops implements AutoCloseable {

    private final List<Thread> threads = new ArrayList<>();
    private final AtomicReference<AssertionError> failure = new AtomicReference<>();
    private volatile boolean stopping;

    /**
     * Starts a loop.
     *
     * @param restFactor lengthens the pause by this multiple of the step's own time, for work that grows with the ledger
     */
    void repeat(String name, long pauseMillis, int restFactor, Runnable step) {
        var thread = new Thread(
                () -> {
                    try {
                        while (!stopping) {
                            long start = System.nanoTime();
                            step.run();
                            long took = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
                            Waits.pause(pauseMillis + Math.min(restFactor * took, 2_000));
                        }
                    } catch (RuntimeException | AssertionError thrown) {
                        failure.compareAndSet(null, new AssertionError(name + ": " + thrown.getMessage(), thrown));
                    }
                },
                name);
        thread.setDaemon(true);
        threads.add(thread);
        thread.start();
    }

    void check() {
        if (failure.get() != null) {
            throw failure.get();
        }
    }

    /** Lets each loop end its step, so that nothing is left half acknowledged. */
    void finish() {
        stopping = true;
        Waits.until("the loops end", () -> threads.stream().noneMatch(Thread::isAlive));
        check();
    }

    @Override
    public void close() {
        stopping = true;
        threads.forEach(Thread::interrupt);
    }
}
