package dev.plumbline;

import dev.plumbline.app.workspace.LocalServer;
import dev.plumbline.app.workspace.SystemText;
import dev.plumbline.cli.Desktop;
import dev.plumbline.cli.Logging;
import dev.plumbline.cli.Plumbline;
import dev.plumbline.cli.Terminal;
import dev.plumbline.db.Problem;
import dev.plumbline.ui.Console;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** Joins the command line to the real process: its streams, its log, its signals and its exit code. */
public final class Main {

    /** Under systemd's default of 90 seconds, so that the local server still gets its clean stop. */
    private static final int SECONDS_TO_FINISH = 30;

    private Main() {}

    public static void main(String[] arguments) {
        Terminal terminal = Terminal.ofThisProcess();
        try {
            // A damaged argument would name another file or account, or put a garbled reason into the audit log.
            SystemText.requireWhole("An argument", String.join(" ", arguments));
            // Parts of Java itself fail to load in a folder whose name it has damaged.
            SystemText.requireWhole("The current folder's path", System.getProperty("user.dir"));
        } catch (Problem damaged) {
            terminal.err().println(damaged.getMessage());
            System.exit(Plumbline.ERROR);
        }
        var exitCode = new CompletableFuture<Integer>();
        var consoleOpened = new AtomicBoolean();
        Desktop desktop = (home, target) -> {
            consoleOpened.set(true);
            Console.run(home, target);
        };
        var plumbline = new Plumbline(terminal, Logging.silent()::start, desktop);
        Runtime.getRuntime()
                .addShutdownHook(new Thread(() -> shutDown(plumbline, consoleOpened.get(), exitCode), "shutdown"));
        exitCode.complete(plumbline.run(arguments));
        System.exit(exitCode.join());
    }

    /** Runs on Ctrl+C and SIGTERM as well as on a normal exit. */
    private static void shutDown(Plumbline plumbline, boolean consoleOpened, CompletableFuture<Integer> exitCode) {
        boolean signalled = !exitCode.isDone();
        if (signalled && consoleOpened) {
            // JavaFX's own hook is tearing its thread down, so the console would never report that it has closed.
            exitCode.complete(Plumbline.FINE);
        } else if (signalled) {
            new Thread(plumbline::interrupt, "interrupt").start();
        }
        int code = exitCode.completeOnTimeout(Plumbline.ERROR, SECONDS_TO_FINISH, TimeUnit.SECONDS)
                .join();
        LocalServer.closeAll();
        if (signalled) {
            // Otherwise the code would be the signal's, even for a worker that stopped as it was asked to.
            Runtime.getRuntime().halt(code);
        }
    }
}
