package dev.plumbline.testing;

import dev.plumbline.db.Problem;
import dev.plumbline.ui.kit.loading.Background;
import dev.plumbline.ui.kit.loading.Loader;

/** Runs view-models without a window or a JavaFX toolkit. A {@code new Navigator()} needs neither. */
public final class SameThread {

    private SameThread() {}

    /** Work is done and answered before the call that starts it returns. */
    public static Background background() {
        return new Background(Runnable::run, Runnable::run);
    }

    /** The loader's value. Throws the loader's error if it has one. */
    public static <T> T value(Loader<T> loader) {
        Problem error = loader.errorProperty().get();
        if (error != null) {
            throw error;
        }
        return loader.value().orElseThrow();
    }
}
