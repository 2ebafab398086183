package dev.plumbline.ui.shell;

import dev.plumbline.app.Session;
import dev.plumbline.app.text.Words;
import dev.plumbline.app.workspace.Settings;
import dev.plumbline.db.Problem;
import dev.plumbline.ui.kit.display.Formats;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.loading.Background;
import dev.plumbline.ui.kit.loading.Loader;
import java.time.Duration;
import java.time.Instant;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** How old the data on screen is, when it is next refreshed, and whether the database can be reached at all. */
final class Freshness {

    private static final Words WORDS = Words.beside(Freshness.class);
    private static final String PAUSED = "refresh.paused";
    private static final Duration INTERVAL = Duration.ofSeconds(30);

    /** A screen that takes long to load waits this many times as long, so an open console is a small load. */
    private static final int REST = 20;

    final BooleanProperty paused = new SimpleBooleanProperty();
    final BooleanProperty lost = new SimpleBooleanProperty();
    final StringProperty age = new SimpleStringProperty("");

    private final Background background;
    private final Loader<Instant> probe;
    private final Session session;
    private final Timeline clock = new Timeline();
    private Runnable onDue = () -> {};
    private @Nullable Instant askedAt;
    private @Nullable Instant loadedAt;
    private Instant due = Instant.MAX;

    Freshness(Background background, Settings settings, Session session) {
        this.background = background;
        this.session = session;
        probe = background.loader();
        paused.set(Boolean.parseBoolean(settings.get(PAUSED, "")));
        paused.subscribe((before, now) -> settings.put(PAUSED, now.toString()));
        Nodes.onValue(background.lastFailure(), this::failed);
        background.runningProperty().subscribe(running -> settle());
        probe.onValue(answer -> lost.set(false));
        clock.getKeyFrames().add(new KeyFrame(javafx.util.Duration.seconds(1), event -> tick(Instant.now())));
        clock.setCycleCount(Animation.INDEFINITE);
    }

    /** The listener is called when an automatic refresh is due, and should then go through {@link #load}. */
    void start(Runnable listener) {
        onDue = listener;
        clock.play();
    }

    void stop() {
        clock.stop();
    }

    /** The data counts as of now, once all that the loading starts has answered without a failure. */
    void load(Runnable loading) {
        loading.run();
        Instant now = Instant.now();
        // A screen may pass over a costly refresh, and what it shows is then no newer than before.
        askedAt = isIdle() ? null : now;
        due = now.plus(INTERVAL);
        settle();
    }

    void tick(Instant now) {
        if (lost.get()) {
            if (!probe.loadingProperty().get()) {
                probe.load(session::now);
            }
        } else if (!paused.get() && isIdle() && now.isAfter(due)) {
            onDue.run();
        }
        describe(now);
    }

    private void failed(Problem problem) {
        if (problem.kind() != Problem.Kind.CANCELLED) {
            askedAt = null;
        }
        if (problem.kind() == Problem.Kind.UNREACHABLE) {
            lost.set(true);
        }
    }

    private void settle() {
        Instant now = Instant.now();
        if (askedAt != null && isIdle()) {
            Duration rest = Duration.between(askedAt, now).multipliedBy(REST);
            due = now.plus(rest.compareTo(INTERVAL) > 0 ? rest : INTERVAL);
            loadedAt = askedAt;
            askedAt = null;
        }
        describe(now);
    }

    private void describe(Instant now) {
        age.set(
                loadedAt != null
                        ? WORDS.get("updated", Formats.ago(loadedAt, now))
                        : WORDS.get(isIdle() ? "updated.never" : "updating"));
    }

    private boolean isIdle() {
        return background.runningProperty().get() == 0;
    }
}
