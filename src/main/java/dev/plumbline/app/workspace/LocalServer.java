package dev.plumbline.app.workspace;

import dev.plumbline.db.Database;
import dev.plumbline.db.Endpoint;
import dev.plumbline.db.Problem;
import dev.plumbline.internal.Cancellation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A handle on one of the home's embedded PostgreSQL servers. The first user starts it, later ones share it, in this
 * process or another, and the last to close stops it.
 */
public final class LocalServer implements AutoCloseable {

    public static final String WORKSPACE = "workspace";
    public static final String DEMO = "demo";

    private static final Logger LOG = LoggerFactory.getLogger(LocalServer.class);

    /** Static because file locks belong to the process: a second channel's close would drop those of the first. */
    private static final List<LocalServer> OPEN = new ArrayList<>();

    private final SharedCluster shared;

    private LocalServer(SharedCluster shared) {
        this.shared = shared;
    }

    /** Returns once the server takes connections. Its database is empty the first time. */
    public static LocalServer open(Home home, String name) {
        synchronized (OPEN) {
            try {
                SharedCluster inUse = inUse(home, name).orElse(null);
                var server = new LocalServer(inUse == null ? share(home, name) : inUse);
                OPEN.add(server);
                try {
                    server.shared.join();
                } catch (IOException | RuntimeException failure) {
                    server.close();
                    throw failure;
                }
                return server;
            } catch (IOException failure) {
                throw PrivateFiles.failure("The local database could not be opened", failure);
            }
        }
    }

    /** Whether the server has ever been opened, so that it may hold data. */
    public static boolean exists(Home home, String name) {
        return Files.isDirectory(home.path().resolve(name).resolve("data"));
    }

    /** Whether this process has the server open. */
    public static boolean isOpen(Home home, String name) {
        synchronized (OPEN) {
            return inUse(home, name).isPresent();
        }
    }

    /** Throws the demo's data away. The workspace cannot be reset. */
    public static void resetDemo(Home home) {
        whileStopped(home, DEMO, "The demo could not be reset", files -> {
            if (Files.exists(files.data())) {
                // Moved first, so that a kill leaves no half-deleted directory in use.
                Path trash = files.newDraft();
                Files.move(files.data(), trash.resolve("data"), StandardCopyOption.ATOMIC_MOVE);
                PrivateFiles.deleteTree(trash);
            }
        });
    }

    interface Maintenance {
        void on(ClusterFiles files) throws IOException;
    }

    static void whileStopped(Home home, String name, String ifFailed, Maintenance maintenance) {
        synchronized (OPEN) {
            if (inUse(home, name).isPresent()) {
                throw SharedCluster.inUse();
            }
            try (SharedCluster shared = share(home, name)) {
                shared.exclusively(() -> maintenance.on(shared.cluster().files()));
            } catch (IOException failure) {
                throw PrivateFiles.failure(ifFailed, failure);
            }
        }
    }

    private static Optional<SharedCluster> inUse(Home home, String name) {
        Path folder = home.folder(name);
        return OPEN.stream()
                .map(server -> server.shared)
                .filter(shared -> shared.cluster().files().folder().equals(folder))
                .findAny();
    }

    private static SharedCluster share(Home home, String name) throws IOException {
        // PostgreSQL's programs start each other through a shell, with their paths in double quotes.
        String special = Platform.current() == Platform.WINDOWS ? "%" : "$`\"\\";
        if (home.toString().chars().anyMatch(letter -> special.indexOf(letter) >= 0)) {
            throw Problem.badInput("PostgreSQL cannot run in a folder whose path holds one of " + special
                    + ". Choose another with --home.");
        }
        SystemText.requirePassable("The home folder's path", home.toString());
        return new SharedCluster(
                new Cluster(Binaries.in(home.folder("runtime")), home.folder(name), "owner", Map.of()));
    }

    /** Signs in as the server's superuser, {@code owner}. */
    public Endpoint endpoint() {
        return cluster().endpoint(ClusterFiles.DATABASE);
    }

    /** A pool on this server. A full disk crashes the server, so a lost connection names that cause if it applies. */
    public Database connect(Database.Use use) {
        return Database.open(endpoint(), use, problem -> {
            ClusterFiles files = cluster().files();
            boolean full = problem.kind() == Problem.Kind.DISK_FULL
                    || (problem.kind() == Problem.Kind.UNREACHABLE && files.isDiskFull());
            return full
                    ? new Problem(
                            problem.kind(),
                            "The disk that holds " + files.folder() + " is full. Free some space, then try again.",
                            problem)
                    : problem;
        });
    }

    Cluster cluster() {
        return shared.cluster();
    }

    /** For a process that is ending: closes whatever it still has open. */
    public static void closeAll() {
        synchronized (OPEN) {
            List.copyOf(OPEN).forEach(LocalServer::close);
        }
    }

    @Override
    public void close() {
        synchronized (OPEN) {
            if (OPEN.remove(this) && OPEN.stream().noneMatch(other -> other.shared == shared)) {
                // Closing must finish even if the caller's work was cancelled.
                new Cancellation().run(this::leave);
            }
        }
    }

    private boolean leave() {
        try {
            shared.close();
        } catch (IOException | Problem failure) {
            LOG.warn("The local database was left running; its next user will stop it", failure);
        }
        return true;
    }
}
