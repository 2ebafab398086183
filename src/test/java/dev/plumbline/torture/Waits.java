package dev.plumbline.torture;

import static org.awaitility.Awaitility.await;

import dev.plumbline.db.Problem;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** Waiting, always with a limit. The limit only ends a run that is stuck: no check depends on speed. */
final class Waits {

    private static final Duration LIMIT = Duration.ofSeconds(90);

    private Waits() {}

    static void until(String what, Callable<Boolean> condition) {
        await(what)
                .pollInSameThread()
                .dontCatchUncaughtExceptions()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(50))
                .atMost(LIMIT)
                .until(condition);
    }

    /** Repeats the work while the database cannot be reached, as any client must. Every other failure is a finding. */
    static <T> T throughOutages(Supplier<T> work) {
        long start = System.nanoTime();
        while (true) {
            try {
                return work.get();
            } catch (Problem problem) {
                if (problem.kind() != Problem.Kind.UNREACHABLE
                        || System.nanoTime() - start > LIMIT.toNanos()
                        || Thread.currentThread().isInterrupted()) {
                    throw problem;
                }
                pause(50);
            }
        }
    }

    static void pause(long millis) {
        LockSupport.parkNanos(Duration.ofMillis(millis).toNanos());
    }
}
