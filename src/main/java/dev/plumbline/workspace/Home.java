package dev.plumbline.workspace;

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
        return at(
                chosen != null
                        ? chosen
                        : locate(environment, Platform.current(), Path.of(System.getProperty("user.home"))));
    }

    static Path locate(Map<String, String> environment, Platform platform, Path user) {
        Path usual =
                switch (platform) {
                    case LINUX ->
                        variable(environment, "XDG_DATA_HOME", user.resolve(".local/share"))
                                .resolve("plumbline");
                    case DARWIN -> user.resolve("Library/Application Support/Plumbline");
                    case WINDOWS ->
                        variable(environment, "LOCALAPPDATA", user.resolve("AppData/Local"))
                                .resolve("Plumbline Data");
                };
        return variable(environment, "PLUMBLINE_HOME", usual);
    }

    private static Path variable(Map<String, String> environment, String name, Path otherwise) {
        String value = environment.getOrDefault(name, "");
        return value.isEmpty() ? otherwise : Path.of(value);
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
