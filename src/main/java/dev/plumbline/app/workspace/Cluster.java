package dev.plumbline.app.workspace;

import dev.plumbline.db.Endpoint;
import dev.plumbline.internal.Cancellation;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One PostgreSQL server in one folder, on loopback and behind a generated password. It keeps its port across restarts
 * while that port is free. Only one caller may drive it at a time; {@link LocalServer} arranges that.
 */
public final class Cluster {

    private static final Logger LOG = LoggerFactory.getLogger(Cluster.class);
    private static final String LOOPBACK = "127.0.0.1";
    private static final Duration LONGEST_STOP = Duration.ofSeconds(10);
    private static final long LARGEST_LOG = 5_000_000;

    private final Binaries binaries;
    private final ClusterFiles files;

    /** Does not start the server. The settings are PostgreSQL's own, and override the durable defaults. */
    public Cluster(Binaries binaries, Path folder, String superuser, Map<String, String> settings) {
        this.binaries = binaries;
        this.files = new ClusterFiles(binaries, Home.at(folder).path(), superuser, settings);
    }

    /** Returns once the server takes connections, whether it was absent, stopped, crashed or running already. */
    public void start() {
        try {
            long deadline = System.nanoTime() + ClusterFiles.LONGEST_START.toNanos();
            for (int failures = 0; !isReady(); pause()) {
                Cancellation.check();
                if (System.nanoTime() > deadline) {
                    throw files.failure(
                            "it is still starting after " + ClusterFiles.LONGEST_START.toMinutes() + " minutes");
                }
                Optional<Postmaster> running = Postmaster.of(files.data());
                if (running.isEmpty()) {
                    Binaries.Run run = launch();
                    // A killed server's last queries hold its memory until they end. Any other cause gets a second
                    // try, for a port that was taken at the last moment.
                    if (!run.succeeded() && !run.output().contains("is still in use") && ++failures > 1) {
                        throw files.failure(run);
                    }
                } else if (running.get().stopping() || !files.hasPassword()) {
                    stop();
                }
            }
        } catch (IOException failure) {
            throw PrivateFiles.failure("The local database could not start", failure);
        }
    }

    private Binaries.Run launch() throws IOException {
        if (Files.exists(files.log()) && Files.size(files.log()) > LARGEST_LOG) {
            Files.write(files.log(), new byte[0]);
        }
        if (!Files.exists(files.data())) {
            files.create();
        }
        // PostgreSQL would take a zombie, or another process with the same id, for a live server.
        Files.deleteIfExists(Postmaster.pidFile(files.data()));
        files.configure(files.data(), LOOPBACK, choosePort());
        if (!files.hasPassword()) {
            Binaries.Run run = files.setNewPassword();
            if (!run.succeeded()) {
                return run;
            }
        }
        LOG.info("Starting the local database in {}", files.data());
        return control(ClusterFiles.LONGEST_START, "start");
    }

    private Binaries.Run control(Duration timeout, String... action) throws IOException {
        var arguments = new ArrayList<>(List.of(action));
        arguments.addAll(List.of("-D", files.data().toString(), "-s", "-t", "" + timeout.toSeconds()));
        return binaries.run(files.data(), files.log(), "pg_ctl", arguments.toArray(String[]::new));
    }

    private int choosePort() throws IOException {
        int port;
        try {
            port = bindable(Files.exists(files.port()) ? port() : 0);
        } catch (IOException | IllegalArgumentException taken) {
            port = bindable(0);
        }
        PrivateFiles.write(files.port(), String.valueOf(port));
        return port;
    }

    private static int bindable(int port) throws IOException {
        try (var socket = new ServerSocket(port, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}))) {
            return socket.getLocalPort();
        }
    }

    private int port() throws IOException {
        return Integer.parseInt(Files.readString(files.port()).strip());
    }

    boolean isReady() throws IOException {
        return files.hasPassword()
                && Postmaster.of(files.data()).filter(Postmaster::ready).isPresent();
    }

    /** Signs in as the superuser. The server must have been started once. */
    public Endpoint endpoint(String database) {
        try {
            return new Endpoint("jdbc:postgresql://" + LOOPBACK + ":" + port() + "/" + database, Map.of())
                    .as(files.superuser(), files.password());
        } catch (IOException failure) {
            throw PrivateFiles.failure("The local database's address could not be read", failure);
        }
    }

    /** Ends open sessions and shuts down, cleanly if it can. Does nothing to a server that is not running. */
    public void stop() {
        try {
            if (process().isPresent()) {
                LOG.info("Stopping the local database in {}", files.data());
                Binaries.Run run = control(LONGEST_STOP, "stop", "-m", "fast");
                if (process().isPresent()) {
                    // A server that is asked to stop while it restarts after a crash never does. Stopping at once
                    // loses no commit: the next start replays the write-ahead log.
                    LOG.warn("The local database did not stop cleanly; its next start will recover it");
                    run = control(LONGEST_STOP, "stop", "-m", "immediate");
                }
                if (process().isPresent()) {
                    throw files.failure(run);
                }
            }
        } catch (IOException failure) {
            throw PrivateFiles.failure("The local database could not stop", failure);
        }
    }

    /** The server's main process, while it runs. */
    public Optional<ProcessHandle> process() {
        try {
            return Postmaster.of(files.data()).map(Postmaster::process);
        } catch (IOException failure) {
            throw PrivateFiles.failure("The local database's state could not be read", failure);
        }
    }

    ClusterFiles files() {
        return files;
    }

    static void pause() {
        LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
    }
}
