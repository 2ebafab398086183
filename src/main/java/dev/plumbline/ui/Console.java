package dev.plumbline.ui;

import dev.plumbline.app.launch.Target;
import dev.plumbline.app.text.Words;
import dev.plumbline.app.workspace.Home;
import dev.plumbline.db.Problem;
import dev.plumbline.ui.kit.dialog.SystemFileChoice;
import dev.plumbline.ui.shell.ConsoleWindow;
import java.util.concurrent.CompletableFuture;
import javafx.application.Platform;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts the desktop console. */
public final class Console {

    private static final Logger LOG = LoggerFactory.getLogger(Console.class);

    private Console() {}

    /**
     * Opens the window, and returns once it and its database are closed.
     *
     * @param target null for the database that was open last, or the first-launch choice
     */
    public static void run(Home home, @Nullable Target target) {
        var hidden = new CompletableFuture<Boolean>();
        startToolkit();
        try {
            ConsoleWindow window = CompletableFuture.supplyAsync(() -> open(home, target, hidden), Platform::runLater)
                    .join();
            hidden.join();
            CompletableFuture.completedFuture(window)
                    .thenComposeAsync(ConsoleWindow::close, Platform::runLater)
                    .join();
        } finally {
            Platform.exit();
        }
    }

    private static void startToolkit() {
        try {
            Platform.startup(() -> Platform.setImplicitExit(false));
        } catch (RuntimeException | LinkageError noDesktop) {
            throw new Problem(
                    Problem.Kind.BAD_INPUT,
                    Words.beside(ConsoleWindow.class).get("noDesktop", String.valueOf(noDesktop.getMessage())),
                    noDesktop);
        }
    }

    private static ConsoleWindow open(Home home, @Nullable Target target, CompletableFuture<Boolean> hidden) {
        var stage = new Stage();
        var window = new ConsoleWindow(stage, home, new SystemFileChoice(stage), wanted -> wanted.open(home));
        Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {
            LOG.error("The console met an unexpected failure", failure);
            window.report(Problem.of(failure));
        });
        stage.setOnHidden(event -> hidden.complete(true));
        window.show(target);
        return window;
    }
}
