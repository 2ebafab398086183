package dev.plumbline;

import dev.plumbline.cli.Desktop;
import dev.plumbline.db.Endpoint;
import dev.plumbline.ui.Console;
import dev.plumbline.ui.shell.Target;
import dev.plumbline.workspace.Home;
import dev.plumbline.workspace.Profile;
import org.jspecify.annotations.Nullable;

/** Joins the command line to the console, so that neither knows the other. */
final class ConsoleDesktop implements Desktop {

    @Override
    public void openLastUsed(Home home) {
        Console.run(home, null);
    }

    @Override
    public void openDemo(Home home) {
        Console.run(home, new Target.Sample());
    }

    @Override
    public void open(Home home, Endpoint server, @Nullable String source) {
        Console.run(home, new Target.Server(server, source));
    }

    @Override
    public void open(Home home, Profile saved) {
        Console.run(home, new Target.Saved(saved, ""));
    }
}
