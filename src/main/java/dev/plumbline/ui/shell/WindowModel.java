package dev.plumbline.ui.shell;

import dev.plumbline.app.Session;
import dev.plumbline.app.launch.Target;
import dev.plumbline.app.workspace.Home;
import dev.plumbline.app.workspace.LocalServer;
import dev.plumbline.app.workspace.Profile;
import dev.plumbline.app.workspace.Profiles;
import dev.plumbline.app.workspace.Settings;
import dev.plumbline.db.Problem;
import dev.plumbline.ui.kit.loading.Background;
import dev.plumbline.ui.kit.loading.Loader;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** The databases that the user can choose from, the one that is being opened, and the one that is open. */
final class WindowModel {

    private static final String LAST = "database";
    private static final String SAVED = "saved:";

    record Known(boolean hasWorkspace, List<Profile> saved) {

        /** The given targets, then the saved connections. */
        List<Target> after(Target... first) {
            return Stream.concat(Stream.of(first), saved.stream().map(profile -> new Target.Saved(profile, "")))
                    .toList();
        }

        /** What the user has set up already. */
        List<Target> existing() {
            return hasWorkspace ? after(new Target.Workspace()) : after();
        }
    }

    /** A request for the Connections dialog: the connection to start on, and why opening it failed. */
    record SignIn(@Nullable String profileName, @Nullable Problem failure) {}

    /** One attempt to open a database. */
    static final class Opening {
        final Target target;
        private Runnable cancel = () -> {};

        private Opening(Target target) {
            this.target = target;
        }
    }

    final Loader<Known> known;
    final ObjectProperty<@Nullable Opening> opening = new SimpleObjectProperty<>();
    final ObjectProperty<@Nullable Session> session = new SimpleObjectProperty<>();

    private final Background background;
    private final Home home;
    private final Settings settings;
    private final Function<Target, Session> opener;
    private final Consumer<SignIn> signIn;
    private final Consumer<Problem> report;
    private @Nullable Target current;
    private CompletableFuture<Void> sessionsClosed = CompletableFuture.allOf();

    WindowModel(
            Background background,
            Home home,
            Settings settings,
            Function<Target, Session> opener,
            Consumer<SignIn> signIn,
            Consumer<Problem> report) {
        this.background = background;
        this.home = home;
        this.settings = settings;
        this.opener = opener;
        this.signIn = signIn;
        this.report = report;
        known = background.loader();
    }

    /** Null opens the database that was open last, if there is one. */
    void start(@Nullable Target target) {
        refreshKnown();
        if (target != null) {
            open(target, () -> {});
            return;
        }
        try {
            last().ifPresent(this::choose);
        } catch (Problem unreadable) {
            report.accept(unreadable);
        }
    }

    void refreshKnown() {
        known.refresh(() -> new Known(LocalServer.exists(home, LocalServer.WORKSPACE), new Profiles(home).all()));
    }

    /** Opens the database, or asks to sign in if its password is not in the keychain. */
    void choose(Target target) {
        if (target instanceof Target.Saved saved && !saved.profile().useKeychain()) {
            signIn.accept(new SignIn(saved.name(), null));
        } else {
            open(target, () -> {});
        }
    }

    /** Files go into the open database, or into the workspace if that is the demo or none is open. */
    void openForImport(Runnable then) {
        Session current = session.get();
        if (current == null || current.label().kind() == Session.Kind.DEMO) {
            open(new Target.Workspace(), then);
        } else {
            then.run();
        }
    }

    /** Opens the present database through another mapping. */
    void reopen(String mapping, Runnable then) {
        open(Objects.requireNonNull(current).reading(mapping), then, report);
    }

    void editConnections() {
        signIn.accept(new SignIn(null, null));
    }

    /** A saved connection that fails goes to the Connections dialog, where it can be corrected. */
    void open(Target target, Runnable then) {
        open(
                target,
                then,
                target instanceof Target.Saved ? problem -> signIn.accept(new SignIn(target.name(), problem)) : report);
    }

    /** The database that is open stays open until the new one is. */
    void open(Target target, Runnable then, Consumer<Problem> onFailure) {
        var attempt = new Opening(target);
        opening.set(attempt);
        attempt.cancel = background.run(
                () -> opener.apply(target),
                opened -> {
                    if (end(attempt)) {
                        current = target;
                        switchTo(opened);
                        remember(target);
                        refreshKnown();
                        then.run();
                    } else {
                        closeInBackground(opened);
                    }
                },
                problem -> {
                    if (end(attempt)) {
                        onFailure.accept(problem);
                    }
                })::cancel;
    }

    void cancel(Opening attempt) {
        end(attempt);
        attempt.cancel.run();
    }

    /** The result completes once every session is closed. */
    CompletableFuture<Void> close() {
        switchTo(null);
        background.close();
        return sessionsClosed;
    }

    /** Returns false if the attempt was cancelled, or replaced by a later one. */
    private boolean end(Opening attempt) {
        boolean wanted = attempt.equals(opening.get());
        if (wanted) {
            opening.set(null);
        }
        return wanted;
    }

    private void switchTo(@Nullable Session next) {
        Session before = session.get();
        session.set(next);
        if (before != null) {
            closeInBackground(before);
        }
    }

    private void closeInBackground(Session finished) {
        sessionsClosed = CompletableFuture.allOf(sessionsClosed, CompletableFuture.runAsync(finished::close));
    }

    private void remember(Target target) {
        if (target instanceof Target.Saved saved) {
            settings.put(LAST, SAVED + saved.name());
        } else if (target instanceof Target.Workspace) {
            settings.put(LAST, LocalServer.WORKSPACE);
        } else if (target instanceof Target.Sample) {
            settings.put(LAST, LocalServer.DEMO);
        }
    }

    private Optional<Target> last() {
        return settings.get(LAST).flatMap(last -> switch (last) {
            case LocalServer.WORKSPACE -> Optional.of(new Target.Workspace());
            case LocalServer.DEMO -> Optional.of(new Target.Sample());
            default ->
                new Profiles(home).find(last.replaceFirst(SAVED, "")).map(profile -> new Target.Saved(profile, ""));
        });
    }
}
