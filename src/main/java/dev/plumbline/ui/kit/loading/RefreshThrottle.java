package dev.plumbline.ui.kit.loading;

import java.time.Duration;
import java.util.function.Supplier;

/** Keeps automatic refreshes of costly work to a small share of the server's time. */
public final class RefreshThrottle {

    private static final int REST_PER_WORK = 30;
    private static final Duration CHEAP = Duration.ofSeconds(2);

    private volatile long restedAt = System.nanoTime();

    private volatile boolean cheap = true;

    public <T> T timed(Supplier<T> work) {
        long start = System.nanoTime();
        T result = work.get();
        long end = System.nanoTime();
        restedAt = end + (end - start) * REST_PER_WORK;
        cheap = end - start < CHEAP.toNanos();
        return result;
    }

    /** Whether enough time has passed since the work last ran. */
    public boolean isRested() {
        return System.nanoTime() - restedAt >= 0;
    }

    /** Whether the work was so quick that it needs no throttling. */
    public boolean isCheap() {
        return cheap;
    }
}
