package dev.plumbline.torture;

import dev.plumbline.db.Endpoint;
import dev.plumbline.testing.PrivateServer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A new server made from the installed PostgreSQL programs, which include pg_dump and pg_restore. */
final class InstalledServer implements Server {

    private final Path folder;
    private final Path data;
    private final Path log;
    private final int port = Programs.freePort();
    private Process postmaster;

    InstalledServer(Path folder) {
        this.folder = folder;
        this.data = folder.resolve("data");
        this.log = folder.resolve("server.log");
        Path password = Programs.write(folder.resolve("password"), Site.PASSWORD);
        Programs.run(
                log,
                "initdb",
                "-D",
                "" + data,
                "-U",
                "postgres",
                "-E",
                "UTF8",
                "-A",
                "scram-sha-256",
                "--pwfile=" + password);
        Programs.write(
                data.resolve("postgresql.conf"),
                SETTINGS.entrySet().stream()
                                .map(setting -> setting.getKey() + " = '" + setting.getValue() + "'\n")
                                .collect(Collectors.joining())
                        + "listen_addresses = '127.0.0.1'\nunix_socket_directories = ''\nport = " + port + "\n");
        start();
        client("createdb", "plumbline");
    }

    /** Copies the roles and the database, as an operator who moves to a new server would. */
    InstalledServer copyTo(Path newFolder) {
        String roles = folder.resolve("roles.sql").toString();
        String dump = folder.resolve("plumbline.dump").toString();
        client("pg_dumpall", "--roles-only", "--file=" + roles);
        client("pg_dump", "--format=custom", "--file=" + dump, "plumbline");
        var copy = new InstalledServer(newFolder);
        try {
            copy.client("psql", "--no-psqlrc", "--file=" + roles);
            copy.client("pg_restore", "--exit-on-error", "--dbname=plumbline", dump);
            return copy;
        } catch (AssertionError failure) {
            copy.close();
            throw failure;
        }
    }

    private void client(String program, String... arguments) {
        var all = new ArrayList<>(List.of("-h", "127.0.0.1", "-p", "" + port, "-U", "postgres"));
        all.addAll(List.of(arguments));
        Programs.run(folder.resolve("clients.log"), program, all.toArray(String[]::new));
    }

    @Override
    public Endpoint owner() {
        return new Endpoint("jdbc:postgresql://127.0.0.1:" + port + "/plumbline", Map.of())
                .as("postgres", Site.PASSWORD);
    }

    @Override
    public void start() {
        postmaster = null;
        Waits.until("the server takes connections", () -> {
            // It gives up at once while a killed server's last processes still hold its memory.
            if (postmaster == null || !postmaster.isAlive()) {
                postmaster = Programs.start(Programs.command(log, "postgres", "-D", data.toString()));
            }
            var ready = Programs.command(
                    folder.resolve("clients.log"), "pg_isready", "-h", "127.0.0.1", "-p", "" + port, "-U", "postgres");
            return Programs.start(ready).onExit().join().exitValue() == 0;
        });
    }

    @Override
    public void stop() {
        if (postmaster.isAlive()) {
            Programs.run(log, "pg_ctl", "stop", "-D", data.toString(), "-m", "fast");
            postmaster.onExit().join();
        }
    }

    @Override
    public void crash() {
        PrivateServer.kill(postmaster.toHandle());
        postmaster.onExit().join();
    }

    @Override
    public String log() {
        return Programs.read(log);
    }

    @Override
    public void close() {
        stop();
    }
}
