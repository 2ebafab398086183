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
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** How old the data on screen is, when it is next refreshed, and whether the database can be reached at all. */
final class FreshnessModel {

    private static final Words WORDS = Words.beside(FreshnessModel.class);
    private static final String PAUSED = "refresh.paused";
    private static final Duration INTERVAL = Duration.ofSeconds(30);

    /** The wait is at least this many times the last loading time, so that a slow screen does not burden the server. */
    private static final int WAIT_FACTOR = 20;

    final BooleanProperty paused = new SimpleBooleanProperty();
    final BooleanProperty lost = new SimpleBooleanProperty();
    final StringProperty age = new SimpleStringProperty("");

    private final Background background;
    private final Loader<Instant> probe;
    private final Session session;

    private @Nullable Instant askedAt;
    private @Nullable Instant loadedAt;
    private Instant due = Instant.MAX;

    FreshnessModel(Background background, Settings settings, Session session) {
        this.background = background;
        this.session = session;
        probe = background.loader();
        paused.set(Boolean.parseBoolean(settings.get(PAUSED, "")));
        paused.subscribe((before, now) -> settings.put(PAUSED, now.toString()));
        Nodes.onValue(background.lastFailure(), this::failed);
        background.runningProperty().subscribe(running -> recordIfLoaded());
        probe.onValue(answer -> lost.set(false));
    }

    /** Runs the loading. The data counts as updated once all the work that it starts has succeeded. */
    void load(Runnable loading) {
        loading.run();
        Instant now = Instant.now();
        // A screen may skip a costly refresh, and what it shows is then no newer than before.
        askedAt = isIdle() ? null : now;
        due = now.plus(INTERVAL);
        recordIfLoaded();
    }

    /** Call this every second. A refresh that is due should go through {@link #load}. */
    void tick(Instant now, Runnable refresh) {
        if (lost.get()) {
            if (!probe.loadingProperty().get()) {
                probe.load(session::now);
            }
        } else if (!paused.get() && isIdle() && now.isAfter(due)) {
            refresh.run();
        }
        describe(now);
    }

    String lostText() {
        return WORDS.get("lost", session.label().name());
    }

    private void failed(Problem problem) {
        if (problem.kind() != Problem.Kind.CANCELLED) {
            askedAt = null;
        }
        if (problem.kind() == Problem.Kind.UNREACHABLE) {
            lost.set(true);
        }
    }

    private void recordIfLoaded() {
        Instant now = Instant.now();
        if (askedAt != null && isIdle()) {
            Duration wait = Duration.between(askedAt, now).multipliedBy(WAIT_FACTOR);
            due = now.plus(wait.compareTo(INTERVAL) > 0 ? wait : INTERVAL);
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
