package dev.plumbline;

import dev.plumbline.app.workspace.Home;
import dev.plumbline.app.workspace.Profile;
import dev.plumbline.cli.Desktop;
import dev.plumbline.db.Endpoint;
import dev.plumbline.ui.Console;
import dev.plumbline.ui.shell.Target;
import org.jspecify.annotations.Nullable;

/** Joins the command line to the console, so that neither knows the other. */
final class ConsoleDesktop implements Desktop {

    private volatile boolean opened;

    @Override
    public void openLastUsed(Home home) {
        run(home, null);
    }

    @Override
    public void openDemo(Home home) {
        run(home, new Target.Sample());
    }

    @Override
    public void open(Home home, Endpoint server, @Nullable String source) {
        run(home, new Target.Server(server, source));
    }

    @Override
    public void open(Home home, Profile saved) {
        run(home, new Target.Saved(saved, ""));
    }

    private void run(Home home, @Nullable Target target) {
        opened = true;
        Console.run(home, target);
    }

    boolean wasOpened() {
        return opened;
    }
}
