package dev.plumbline.app.workspace;

import dev.plumbline.db.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What a server's folder holds, and the work on it that is done while the server is down. */
record ClusterFiles(Binaries binaries, Path folder, String superuser, Map<String, String> settings) {

    static final String DATABASE = "plumbline";
    /** How long a start may take, crash recovery included. */
    static final Duration LONGEST_START = Duration.ofMinutes(10);

    private static final Logger LOG = LoggerFactory.getLogger(ClusterFiles.class);
    private static final String DRAFT = "draft-";
    private static final String STATEMENTS = "statements.sql";
    private static final String DONE = "plumbline_statements_done";
    private static final int WINDOWS_DLL_NOT_FOUND = 0xC0000135;
    /** The server cannot recover without room for one more segment of its write-ahead log. */
    private static final long LEAST_FREE_SPACE = 16 << 20;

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

    /** Builds the data directory under a temporary name, so that one which has its final name is always complete. */
    void create() throws IOException {
        Path draft = newDraft();
        // initdb puts its own path into SQL, and Windows gives it that path in a code page that is not UTF-8.
        require(binaries.run(
                draft,
                log(),
                "initdb",
                "--username=" + superuser,
                "--auth=reject",
                "--encoding=SQL_ASCII",
                "--locale=C",
                "--data-checksums",
                "--no-instructions",
                "off".equals(settings.get("fsync")) ? "--no-sync" : "--sync-method=fsync"));
        // The new databases hold only ASCII, so they can be relabelled, as pg_upgrade does with template0. The
        // built-in locale folds case for all of Unicode, and sorts alike on every system.
        require(runSingleUser(
                draft,
                "UPDATE pg_database SET encoding = pg_char_to_encoding('UTF8'), datlocprovider = 'b',"
                        + " datlocale = 'C.UTF-8'",
                "CREATE DATABASE " + DATABASE));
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
        text.append("log_line_prefix = '" + ServerLog.PREFIX + "'\n");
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
        Binaries.Run run = runSingleUser(data(), "ALTER ROLE CURRENT_USER PASSWORD '" + password + "'");
        if (run.succeeded()) {
            PrivateFiles.write(secret(), password);
        }
        return run;
    }

    /**
     * Runs statements of one line each in single-user mode, after any crash recovery that the directory needs.
     *
     * <p>On Windows the server refuses an administrator unless pg_ctl, which drops that privilege, starts it. pg_ctl
     * appends {@code < /dev/null} to its shell command, so the command ends with {@code exit} to take that
     * redirection. pg_ctl also treats the server's exit as a failure, so a last statement reports success.
     */
    Binaries.Run runSingleUser(Path data, String... statements) throws IOException {
        Path input = folder.resolve(STATEMENTS);
        Path output = Files.createTempFile(folder, DRAFT, ".log");
        try {
            PrivateFiles.write(input, String.join("\n", statements) + "\nSELECT true AS " + DONE + "\n");
            Binaries.Run run = binaries.run(
                    data,
                    output,
                    "pg_ctl",
                    "start",
                    "--silent",
                    "--timeout=" + LONGEST_START.toSeconds(),
                    "-o",
                    "--single --exit_on_error=on --log_statement=none --log_min_error_statement=panic postgres < "
                            + STATEMENTS + " && exit");
            if (run.output().contains(DONE)) {
                return new Binaries.Run(0, "");
            }
            Files.writeString(log(), run.output(), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            return run;
        } finally {
            Files.deleteIfExists(input);
            Files.deleteIfExists(output);
        }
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
        if (run.exitCode() == WINDOWS_DLL_NOT_FOUND) {
            return failure("Windows lacks a library that PostgreSQL needs. Install the Microsoft Visual C++"
                    + " Redistributable for x64");
        }
        String reason = ServerLog.reason(run.output())
                .orElse("PostgreSQL printed nothing and ended with exit code " + run.exitCode());
        return failure(isDiskFull() ? reason + ". Its disk is full: free some space, then try again" : reason);
    }

    /**
     * A crash frees the server's temporary files, so the space that is free now may hide the cause. On a disk with no
     * room at all, the log may lack it.
     */
    boolean isDiskFull() {
        try {
            return Files.getFileStore(folder).getUsableSpace() < LEAST_FREE_SPACE
                    || new ServerLog(log())
                            .lastFullDisk()
                            .filter(Instant.now().minusSeconds(10)::isBefore)
                            .isPresent();
        } catch (IOException unknown) {
            LOG.debug("The disk's state could not be read", unknown);
            return false;
        }
    }

    Problem failure(String cause) {
        return new Problem(
                Problem.Kind.UNREACHABLE,
                "The local database is not working: " + cause + ". Its data is kept, and its log is " + log() + ".");
    }
}
