package dev.plumbline.workspace;

import dev.plumbline.db.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What a server's folder holds, and the work on it that is done while the server is down. */
record ClusterFiles(Binaries binaries, Path folder, String superuser, Map<String, String> settings) {

    static final String DATABASE = "plumbline";

    private static final Logger LOG = LoggerFactory.getLogger(ClusterFiles.class);
    private static final String DRAFT = "draft-";
    private static final String CONFIGURATION = """
            # Written at every start. Use ALTER SYSTEM for settings of your own.
            unix_socket_directories = ''
            password_encryption = scram-sha-256
            fsync = on
            synchronous_commit = on
            timezone = UTC
            log_timezone = UTC
            shared_buffers = 512MB
            work_mem = 32MB
            maintenance_work_mem = 256MB
            max_wal_size = 4GB
            random_page_cost = 1.1
            # A failed statement can hold a password or a customer's data.
            log_min_error_statement = panic
            log_error_verbosity = terse
            log_checkpoints = off
            """;

    Path data() {
        return folder.resolve("data");
    }

    Path log() {
        return folder.resolve("server.log");
    }

    Path port() {
        return folder.resolve("port");
    }

    Path secret() {
        return folder.resolve("secret");
    }

    boolean hasPassword() {
        return Files.exists(secret());
    }

    String password() throws IOException {
        return Files.readString(secret()).strip();
    }

    /** Builds the data directory aside, so that one which has its final name is always complete. */
    void create() throws IOException {
        Path draft = newDraft();
        // The built-in locale folds case for all of Unicode, and sorts alike on every system.
        require(binaries.run(
                log(),
                "",
                "initdb",
                "--pgdata=" + draft,
                "--username=" + superuser,
                "--auth=reject",
                "--encoding=UTF8",
                "--locale=C",
                "--locale-provider=builtin",
                "--builtin-locale=C.UTF-8",
                "--data-checksums",
                "--no-instructions",
                "off".equals(settings.get("fsync")) ? "--no-sync" : "--sync-method=fsync"));
        require(alone(draft, "CREATE DATABASE " + DATABASE));
        Files.deleteIfExists(secret());
        Files.move(draft, data(), StandardCopyOption.ATOMIC_MOVE);
    }

    /** A new folder to build in. Its name is new too, since a killed process's initdb may still write to the last. */
    Path newDraft() throws IOException {
        try (var leftovers = Files.newDirectoryStream(folder, DRAFT + "*")) {
            for (Path leftover : leftovers) {
                PrivateFiles.deleteTree(leftover);
            }
        } catch (IOException | UncheckedIOException busy) {
            LOG.debug("An unfinished data directory could not be removed yet", busy);
        }
        return Files.createTempDirectory(folder, DRAFT);
    }

    void configure(Path data, String address, int port) throws IOException {
        var text = new StringBuilder(CONFIGURATION);
        text.append("listen_addresses = '" + address + "'\nport = " + port + "\n");
        if (Platform.current() == Platform.LINUX) {
            // A container's /dev/shm is too small for parallel queries.
            text.append("dynamic_shared_memory_type = sysv\n");
        }
        if (Platform.current() != Platform.WINDOWS) {
            text.append("client_connection_check_interval = 2s\n");
        }
        settings.forEach((name, value) -> text.append(name + " = '" + value.replace("'", "''") + "'\n"));
        PrivateFiles.write(data.resolve("postgresql.conf"), text.toString());
        PrivateFiles.write(data.resolve("pg_hba.conf"), "host all all 127.0.0.0/8 scram-sha-256\n");
    }

    /** Needs no old password, so a lost secret file or a restored backup locks nobody out. */
    Binaries.Run setNewPassword() throws IOException {
        byte[] random = new byte[24];
        new SecureRandom().nextBytes(random);
        String password = HexFormat.of().formatHex(random);
        Binaries.Run run = alone(data(), "ALTER ROLE CURRENT_USER PASSWORD '" + password + "'");
        if (run.succeeded()) {
            PrivateFiles.write(secret(), password);
        }
        return run;
    }

    /** Runs a statement in single-user mode, after any crash recovery that the directory needs. */
    Binaries.Run alone(Path data, String statement) throws IOException {
        return binaries.run(
                log(),
                statement + "\n",
                "postgres",
                "--single",
                "-D",
                data.toString(),
                "--exit_on_error=on",
                "--log_statement=none",
                "--log_min_error_statement=panic",
                "postgres");
    }

    void require(Binaries.Run run) {
        if (!run.succeeded()) {
            throw failure(run);
        }
    }

    Problem failure(Binaries.Run run) {
        if (run.output().startsWith("unshare:")) {
            return failure("PostgreSQL does not run as root here. Run Plumbline as an ordinary user");
        }
        return failure(run.output()
                .lines()
                .filter(line -> line.matches(".*(FATAL|PANIC|error).*"))
                .map(line -> line.replaceFirst(".*(FATAL|PANIC):\\s*", ""))
                .findFirst()
                .orElse("PostgreSQL ended unexpectedly"));
    }

    Problem failure(String cause) {
        return new Problem(
                Problem.Kind.UNREACHABLE,
                "The local database is not working: " + cause + ". Its data is kept, and its log is " + log() + ".");
    }
}
