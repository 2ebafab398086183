package dev.plumbline.ui.kit.loading;

import dev.plumbline.db.Problem;
import dev.plumbline.ui.kit.display.Nodes;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import org.jspecify.annotations.Nullable;

/** One value that is fetched in the background. A new request cancels the one before it, whose answer is dropped. */
public final class Loader<T> {

    private final Background background;
    private final ReadOnlyObjectWrapper<@Nullable T> value = new ReadOnlyObjectWrapper<>();
    private final ReadOnlyObjectWrapper<@Nullable Problem> error = new ReadOnlyObjectWrapper<>();
    private final ReadOnlyBooleanWrapper loading = new ReadOnlyBooleanWrapper();
    private final ReadOnlyBooleanWrapper partial = new ReadOnlyBooleanWrapper();
    private @Nullable Function<Consumer<T>, T> work;
    private Background.@Nullable Job job;
    private int request;

    Loader(Background background) {
        this.background = background;
    }

    /** Starts a new request. The old value is cleared at once. */
    public void load(Supplier<T> work) {
        loadInParts(soFar -> work.get());
    }

    /** Like {@link #load}, for work that hands its result so far to the consumer as it goes. */
    public void loadInParts(Function<Consumer<T>, T> work) {
        clear();
        this.work = work;
        refresh();
    }

    /** Repeats the last request. A complete value stays until the next complete one, and also if the request fails. */
    public void refresh() {
        Function<Consumer<T>, T> asked = work;
        if (asked == null) {
            return;
        }
        int mine = supersede();
        boolean showParts = value.get() == null;
        Consumer<T> parts = background.latest(part -> {
            if (mine == request && showParts && loading.get()) {
                partial.set(true);
                value.set(part);
            }
        });
        loading.set(true);
        if (showParts) {
            error.set(null);
        }
        job = background.run(() -> asked.apply(parts), answer -> succeed(mine, answer), problem -> fail(mine, problem));
    }

    /** Like {@link #refresh}, with other work that fetches the same thing. */
    public void refresh(Supplier<T> work) {
        this.work = soFar -> work.get();
        refresh();
    }

    /** Stops the work and its SQL. */
    public void cancel() {
        if (loading.get()) {
            supersede();
            if (value.get() == null) {
                error.set(Problem.cancelled());
            }
            loading.set(false);
        }
    }

    /** Forgets the request and its value. */
    public void clear() {
        supersede();
        work = null;
        value.set(null);
        error.set(null);
        loading.set(false);
    }

    private int supersede() {
        if (job != null) {
            job.cancel();
        }
        dropPartial();
        return ++request;
    }

    private void succeed(int answered, T answer) {
        if (answered == request) {
            partial.set(false);
            error.set(null);
            value.set(answer);
            // A listener of the value may have asked again.
            loading.set(answered != request && loading.get());
        }
    }

    private void fail(int answered, Problem problem) {
        if (answered == request) {
            dropPartial();
            error.set(problem);
            loading.set(false);
        }
    }

    /** A partial total must not stay on screen as if it were complete. */
    private void dropPartial() {
        if (partial.get()) {
            value.set(null);
            partial.set(false);
        }
    }

    /** Calls the consumer with each answer, partial ones included. */
    public void onValue(Consumer<T> consumer) {
        Nodes.onValue(value, consumer);
    }

    public Optional<T> value() {
        return Optional.ofNullable(value.get());
    }

    public ReadOnlyObjectProperty<@Nullable T> valueProperty() {
        return value.getReadOnlyProperty();
    }

    public ReadOnlyObjectProperty<@Nullable Problem> errorProperty() {
        return error.getReadOnlyProperty();
    }

    public ReadOnlyBooleanProperty loadingProperty() {
        return loading.getReadOnlyProperty();
    }

    /** True while the value is only the result so far. */
    ReadOnlyBooleanProperty partialProperty() {
        return partial.getReadOnlyProperty();
    }
}
