package dev.plumbline.ui.kit;

import java.util.function.Supplier;

/** Keeps automatic refreshes of costly work to a small share of the server's time. */
public final class Pace {

    private static final int REST_PER_WORK = 30;

    private volatile long restedAt = System.nanoTime();

    public <T> T timed(Supplier<T> work) {
        long start = System.nanoTime();
        T result = work.get();
        long end = System.nanoTime();
        restedAt = end + (end - start) * REST_PER_WORK;
        return result;
    }

    public boolean isRested() {
        return System.nanoTime() - restedAt >= 0;
    }
}
