package dev.plumbline.app.workspace;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The folder that holds one person's local databases, settings and logs. All that it holds is the owner's alone. */
public final class Home {

    private final Path path;

    private Home(Path path) {
        this.path = path;
    }

    /** Creates the folder if need be. */
    public static Home at(Path path) {
        try {
            return new Home(PrivateFiles.folder(path.toAbsolutePath()).toRealPath());
        } catch (IOException failure) {
            throw PrivateFiles.failure("Plumbline cannot use " + path + " as its home folder", failure);
        }
    }

    /** The chosen folder, else the one in {@code PLUMBLINE_HOME}, else the platform's usual one. */
    public static Home find(@Nullable Path chosen, Map<String, String> environment) {
        Home home =
                at(chosen != null ? chosen : locate(environment, Platform.current(), System.getProperty("user.home")));
        // A link can lead to a name that Java cannot decode.
        path(home.toString());
        return home;
    }

    static Path locate(Map<String, String> environment, Platform platform, String user) {
        String usual =
                switch (platform) {
                    case LINUX -> variable(environment, "XDG_DATA_HOME", user + "/.local/share") + "/plumbline";
                    case DARWIN -> user + "/Library/Application Support/Plumbline";
                    case WINDOWS -> variable(environment, "LOCALAPPDATA", user + "/AppData/Local") + "/Plumbline Data";
                };
        return path(variable(environment, "PLUMBLINE_HOME", usual));
    }

    private static String variable(Map<String, String> environment, String name, String otherwise) {
        String value = environment.getOrDefault(name, "");
        return value.isEmpty() ? otherwise : value;
    }

    private static Path path(String text) {
        return Path.of(SystemText.requireWhole("The home folder's path", text));
    }

    public Path path() {
        return path;
    }

    public Path logFile() {
        return folder("logs").resolve("plumbline.log");
    }

    Path folder(String name) {
        return at(path.resolve(name)).path;
    }

    @Override
    public String toString() {
        return path.toString();
    }
}
