package dev.plumbline.testing;

import static org.awaitility.Awaitility.await;

import dev.plumbline.app.workspace.Binaries;
import dev.plumbline.app.workspace.Cluster;
import dev.plumbline.app.workspace.Home;
import dev.plumbline.db.Database;
import dev.plumbline.db.Endpoint;
import dev.plumbline.internal.Sql;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;

/** A server of a test's own, to stop, crash and restart. It keeps its port, and has an empty database "plumbline". */
public final class PrivateServer implements AutoCloseable {

    private final Path folder;
    private final Cluster cluster;

    private PrivateServer(Path folder, Cluster cluster) {
        this.folder = folder;
        this.cluster = cluster;
    }

    public static PrivateServer start() {
        return start(Map.of());
    }

    /** With fsync off a killed server still loses nothing; only a power cut would. */
    public static PrivateServer start(Map<String, String> settings) {
        var all = new HashMap<>(Map.of(
                "fsync", "off", "timezone", "America/St_Johns", "shared_buffers", "128MB", "scram_iterations", "16"));
        all.putAll(settings);
        try {
            Path folder = Files.createTempDirectory("plumbline-server-");
            var cluster = new Cluster(Binaries.in(programs()), folder, "postgres", all);
            cluster.start();
            return new PrivateServer(folder, cluster);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Starts a hot standby that streams from this server, which restarts once for the copy. */
    public PrivateServer replica() {
        try {
            Path copy = Files.createTempDirectory("plumbline-server-");
            cluster.stop();
            PathUtils.copyDirectory(folder, copy);
            Files.setPosixFilePermissions(copy.resolve("data"), PosixFilePermissions.fromString("rwx------"));
            Files.createFile(copy.resolve("data/standby.signal"));
            cluster.start();
            Files.writeString(
                    folder.resolve("data/pg_hba.conf"),
                    "host replication all 127.0.0.0/8 scram-sha-256\n",
                    StandardOpenOption.APPEND);
            try (Database primary = Database.open(endpoint(), Database.Use.COMMAND)) {
                primary.read(Sql.of("SELECT pg_reload_conf()")::texts);
            }
            String primary = "host=127.0.0.1 user=postgres port="
                    + Files.readString(folder.resolve("port")).strip() + " password="
                    + endpoint().properties().get("password");
            var standby = new Cluster(
                    Binaries.in(programs()),
                    copy,
                    "postgres",
                    Map.of("fsync", "off", "shared_buffers", "16MB", "primary_conninfo", primary));
            standby.start();
            return new PrivateServer(copy, standby);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    public static Path programs() {
        return Home.at(Path.of(
                        System.getProperty("java.io.tmpdir"), "plumbline-tests-" + System.getProperty("user.name")))
                .path();
    }

    public Endpoint endpoint() {
        return endpoint("plumbline");
    }

    public Endpoint endpoint(String database) {
        return cluster.endpoint(database);
    }

    public void stop() {
        cluster.stop();
    }

    public void crash() {
        kill(cluster.process().orElseThrow());
    }

    /** Kills a process and all that it started, as {@code kill -9} does. */
    public static void kill(ProcessHandle process) {
        List<ProcessHandle> children = process.descendants().toList();
        process.destroyForcibly();
        children.forEach(ProcessHandle::destroyForcibly);
        // A zombie counts as alive, but has no command.
        await().pollInterval(Duration.ofMillis(10))
                .until(() -> process.info().command().isEmpty());
    }

    /** Starts the server again after a stop or a crash. */
    public void restart() {
        cluster.start();
    }

    @Override
    public void close() {
        cluster.stop();
        try {
            PathUtils.deleteDirectory(folder);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
