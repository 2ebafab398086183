package dev.plumbline.cli;

import dev.plumbline.app.workspace.Home;
import dev.plumbline.app.workspace.Profile;
import dev.plumbline.db.Endpoint;
import org.jspecify.annotations.Nullable;

/** The console, seen from a command line that must not load JavaFX. Each method returns when the window has closed. */
public interface Desktop {

    void openLastUsed(Home home);

    void openDemo(Home home);

    void open(Home home, Endpoint server, @Nullable String source);

    void open(Home home, Profile saved);
}
