package dev.plumbline.ui.shell;

import dev.plumbline.app.workspace.Home;
import dev.plumbline.app.workspace.LocalServer;
import dev.plumbline.app.workspace.Profile;
import dev.plumbline.app.workspace.Profiles;
import dev.plumbline.app.workspace.Settings;
import dev.plumbline.ui.kit.loading.Background;
import dev.plumbline.ui.kit.loading.Loader;
import java.util.List;
import java.util.Optional;

/** The databases that this user can choose from, and the one that they chose last. */
final class Databases {

    private static final String LAST = "database";
    private static final String SAVED = "saved:";

    /** What there is to offer. */
    record Known(boolean hasWorkspace, List<Profile> saved) {}

    final Loader<Known> known;

    private final Home home;
    private final Settings settings;
    private final Profiles profiles;

    Databases(Background background, Home home, Settings settings, Profiles profiles) {
        this.home = home;
        this.settings = settings;
        this.profiles = profiles;
        known = background.loader();
    }

    void refresh() {
        known.refresh(() -> new Known(LocalServer.exists(home, LocalServer.WORKSPACE), profiles.all()));
    }

    void remember(Target target) {
        if (target instanceof Target.Saved saved) {
            settings.put(LAST, SAVED + saved.name());
        } else if (target instanceof Target.Workspace) {
            settings.put(LAST, LocalServer.WORKSPACE);
        } else if (target instanceof Target.Sample) {
            settings.put(LAST, LocalServer.DEMO);
        }
    }

    /** Reads a file, so it belongs in the background. */
    Optional<Target> last() {
        return settings.get(LAST).flatMap(last -> switch (last) {
            case LocalServer.WORKSPACE -> Optional.of(new Target.Workspace());
            case LocalServer.DEMO -> Optional.of(new Target.Sample());
            default -> profiles.find(last.replaceFirst(SAVED, "")).map(profile -> new Target.Saved(profile, ""));
        });
    }
}
