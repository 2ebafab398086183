package dev.plumbline.app;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Function;

/** What a session holds open, closed in the opposite order. */
final class Resources {

    private final Deque<Runnable> closers = new ArrayDeque<>();

    /** If the opening fails, all that it had opened is closed. */
    static <T> T opening(Function<Resources, T> opening) {
        var resources = new Resources();
        try {
            return opening.apply(resources);
        } catch (RuntimeException failure) {
            resources.close();
            throw failure;
        }
    }

    synchronized void onClose(Runnable closer) {
        closers.push(closer);
    }

    synchronized void close() {
        while (!closers.isEmpty()) {
            closers.pop().run();
        }
    }
}
