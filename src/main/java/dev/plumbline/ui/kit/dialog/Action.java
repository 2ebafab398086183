package dev.plumbline.ui.kit.dialog;

import dev.plumbline.ui.kit.loading.Progress;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * A change to data, as a view-model describes it. Both parts run in the background.
 *
 * @param <P> what the preview finds
 * @param <R> what the change reports
 */
public record Action<P, R>(Supplier<P> preview, Change<P, R> change) {

    public interface Change<P, R> {
        R make(P previewed, String reason, Consumer<Progress> progress);
    }
}
