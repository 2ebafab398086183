package dev.plumbline.cli;

import dev.plumbline.app.launch.Target;
import dev.plumbline.app.workspace.Home;
import org.jspecify.annotations.Nullable;

/** The console, seen from a command line that must not load JavaFX. */
public interface Desktop {

    /** Returns when the window has closed. Null opens the database that was open last. */
    void open(Home home, @Nullable Target target);
}
