package dev.plumbline.bench;

import static org.awaitility.Awaitility.await;

import com.sun.javafx.tk.RenderJob;
import com.sun.javafx.tk.Toolkit;
import dev.plumbline.internal.Threads;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.css.Selector;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.text.Text;
import javafx.stage.Window;

/** Times a window from outside its thread: from a press to the painting of what it asked for, and its stalls. */
final class Stopwatch {
    private static final Duration BEAT = Duration.ofMillis(4);
    private static final Duration THINKING = Duration.ofMillis(300);

    private final AtomicLong longestStall = new AtomicLong();
    private final Scene scene;
    private long pressedAt;

    /** Waits for the window. */
    Stopwatch() {
        scene = await().pollInterval(Duration.ofMillis(50))
                .atMost(Duration.ofMinutes(1))
                .dontCatchUncaughtExceptions()
                .ignoreExceptions()
                .until(() -> fromFx(Stopwatch::scene), found -> true);
        Threads.daemons("stalls").newThread(this::watchForStalls).start();
    }

    /** Acts on the FX thread, after a pause as a person would make. */
    void press(Runnable action) {
        LockSupport.parkNanos(THINKING.toNanos());
        pressedAt = System.nanoTime();
        Platform.runLater(action);
    }

    /** Milliseconds from the last press until a frame of which this is true has been drawn. */
    @SuppressWarnings("FutureReturnValueIgnored") // the job reports through painted
    double until(BooleanSupplier shown) {
        var painted = new CompletableFuture<Long>();
        // The frame is queued for the render thread as its pulse ends, so a job queued after that follows it.
        Runnable afterLayout = () -> {
            if (shown.getAsBoolean()) {
                Platform.runLater(() ->
                        Toolkit.getToolkit().addRenderJob(new RenderJob(() -> painted.complete(System.nanoTime()))));
            }
        };
        Platform.runLater(() -> {
            scene.addPostLayoutPulseListener(afterLayout);
            Platform.requestNextPulse();
        });
        long at = painted.orTimeout(5, TimeUnit.MINUTES).join();
        Platform.runLater(() -> scene.removePostLayoutPulseListener(afterLayout));
        return (at - pressedAt) / 1e6;
    }

    /** The longest that an event has waited for the FX thread since the last call, in milliseconds. */
    double longestStall() {
        return longestStall.getAndSet(0) / 1e6;
    }

    /** The visible nodes that a CSS selector finds. */
    static <N extends Node> Stream<N> find(String selector, Class<N> type) {
        Selector wanted = Selector.createSelector(selector);
        // Not lookupAll, which would spend the FX thread's time on the screens that are hidden.
        return visible(scene().getRoot())
                .filter(wanted::applies)
                .filter(type::isInstance)
                .map(type::cast);
    }

    static boolean shows(String selector, String text) {
        return find(selector, Node.class)
                .flatMap(Stopwatch::visible)
                .anyMatch(node -> node instanceof Text drawn && drawn.getText().contains(text));
    }

    private static Stream<Node> visible(Node node) {
        Stream<Node> children = node instanceof Parent parent ? parent.getChildrenUnmodifiable().stream() : Stream.of();
        return Stream.concat(Stream.of(node), children.filter(Node::isVisible).flatMap(Stopwatch::visible));
    }

    private void watchForStalls() {
        while (true) {
            long asked = System.nanoTime();
            longestStall.accumulateAndGet(fromFx(System::nanoTime) - asked, Math::max);
            LockSupport.parkNanos(BEAT.toNanos());
        }
    }

    private static Scene scene() {
        return Window.getWindows().get(0).getScene();
    }

    private static <T> T fromFx(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, Platform::runLater).join();
    }
}
