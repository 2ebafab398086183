package dev.plumbline.ui.shell;

import static java.util.Objects.requireNonNull;

import dev.plumbline.app.Session;
import dev.plumbline.app.demo.Demo;
import dev.plumbline.app.imports.Presets;
import dev.plumbline.app.text.Words;
import dev.plumbline.app.workspace.Home;
import dev.plumbline.app.workspace.Profiles;
import dev.plumbline.app.workspace.Settings;
import dev.plumbline.db.Problem;
import dev.plumbline.ui.connections.ConnectionsController;
import dev.plumbline.ui.importing.FileDrop;
import dev.plumbline.ui.kit.Fxml;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.dialog.FileChoice;
import dev.plumbline.ui.kit.dialog.Meter;
import dev.plumbline.ui.kit.dialog.Modal;
import dev.plumbline.ui.kit.dialog.Overlay;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.display.Tone;
import dev.plumbline.ui.kit.loading.Background;
import dev.plumbline.ui.kit.navigation.Navigator;
import dev.plumbline.ui.kit.navigation.Place;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** The console's one window, and the database that is open in it. Call it on the FX thread. */
public final class ConsoleWindow {

    private static final Words WORDS = Words.beside(ConsoleWindow.class);

    private final Stage stage;
    private final Function<Target, Session> opener;
    private final Profiles profiles;
    private final Presets presets;
    private final Databases databases;
    private final Appearance appearance;

    /** For all that happens before and between sessions. Each session has a kit of its own. */
    private final Kit kit;

    private @Nullable ShellController shell;
    private CompletableFuture<Void> sessionsClosed = CompletableFuture.allOf();

    public ConsoleWindow(Stage stage, Home home, FileChoice files, Function<Target, Session> opener) {
        this.stage = stage;
        this.opener = opener;
        kit = new Kit(new Background(), new Navigator(), new Overlay(), files, new Settings(home));
        profiles = new Profiles(home);
        presets = new Presets(home::path);
        databases = new Databases(kit.background(), home, kit.settings(), profiles);
        appearance = new Appearance(stage, kit.settings());
    }

    /** Null opens the database that was open last, if there is one. */
    public void show(@Nullable Target target) {
        appearance.dress(kit.overlay());
        stage.setTitle(WORDS.get("product"));
        kit.overlay().setContent(Fxml.load(new WelcomeController(this, databases)));
        FileDrop.on(kit.overlay(), () -> !kit.overlay().hasDialog(), files -> {
            if (shell == null) {
                importIntoWorkspace(files);
            } else {
                shell.importFiles(files);
            }
        });
        stage.show();
        databases.refresh();
        if (target == null) {
            kit.background().run(databases::last, last -> last.ifPresent(this::choose), this::report);
        } else {
            open(target);
        }
    }

    /** Goes to a place in the open database. */
    public void go(Place place) {
        requireNonNull(shell, "no database is open").go(place);
    }

    public void report(Problem problem) {
        if (problem.kind() != Problem.Kind.CANCELLED) {
            kit.overlay().toast(Tone.DANGER, problem.getMessage());
        }
    }

    /** The result completes once every session has let go of its database. */
    public CompletableFuture<Void> close() {
        appearance.save();
        closeShell();
        kit.background().close();
        stage.hide();
        return sessionsClosed;
    }

    /** Opens the database, by way of the Connections dialog where that needs a password or fails. */
    void choose(Target target) {
        if (target instanceof Target.Saved saved && !saved.profile().useKeychain()) {
            connect(saved.name(), null);
        } else {
            open(target);
        }
    }

    void connect(@Nullable String profileName, @Nullable Problem failure) {
        new ConnectionsController(
                        kit,
                        profiles,
                        (profile, password, onFailure) ->
                                open(new Target.Saved(profile, password), opened -> {}, onFailure))
                .open(profileName, failure)
                .onClosed(databases::refresh);
    }

    /** The user's data never goes into the demo. */
    void importIntoWorkspace(List<Path> files) {
        open(new Target.Workspace(), opened -> opened.importFiles(files), this::report);
    }

    Presets presets() {
        return presets;
    }

    /** Stays on the same screen. */
    void viewAs(Demo.Role role, Place place) {
        open(new Target.Sample(role), opened -> opened.go(place), this::report);
    }

    void switchTheme() {
        appearance.switchTheme();
    }

    private void open(Target target) {
        open(
                target,
                opened -> {},
                target instanceof Target.Saved ? problem -> connect(target.name(), problem) : this::report);
    }

    /** The database that is open stays open until the new one is. */
    private void open(Target target, Consumer<ShellController> then, Consumer<Problem> onFailure) {
        var modal = new Modal(WORDS.get("opening", target.name()), 440);
        var abandoned = new AtomicBoolean();
        Background.Job job = kit.background()
                .run(
                        () -> opener.apply(target),
                        session -> {
                            if (abandoned.get()) {
                                release(session);
                            } else {
                                modal.close();
                                then.accept(enter(target, session));
                            }
                        },
                        problem -> {
                            modal.close();
                            if (!abandoned.get()) {
                                onFailure.accept(problem);
                            }
                        });
        Runnable abandon = () -> {
            abandoned.set(true);
            job.cancel();
            modal.close();
        };
        modal.content().add(new Meter(WORDS.get("opening." + target.getClass().getSimpleName())));
        modal.buttons().add(Nodes.button(WORDS.get("cancel"), abandon));
        modal.onEscape(abandon);
        kit.overlay().open(modal);
    }

    private ShellController enter(Target target, Session session) {
        closeShell();
        var own = new Kit(new Background(), new Navigator(), kit.overlay(), kit.files(), kit.settings());
        var entered = new ShellController(this, databases, own, session);
        shell = entered;
        kit.overlay().setContent(Fxml.load(entered));
        entered.start(stage.getScene());
        stage.setTitle(WORDS.get("title", session.label().fullName()));
        databases.remember(target);
        databases.refresh();
        return entered;
    }

    private void closeShell() {
        if (shell != null) {
            release(shell.stop());
            shell = null;
        }
    }

    private void release(Session session) {
        sessionsClosed = CompletableFuture.allOf(sessionsClosed, CompletableFuture.runAsync(session::close));
    }
}
