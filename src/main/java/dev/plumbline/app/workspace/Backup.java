package dev.plumbline.app.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.plumbline.db.Endpoint;
import dev.plumbline.db.Problem;
import dev.plumbline.internal.Cancellation;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/**
 * The local workspace as one zip file. The embedded server comes without pg_dump, so this is PostgreSQL's online base
 * backup: the data files as they are, and the write-ahead log that makes them consistent. Nobody has to stop working.
 */
public final class Backup {

    private static final String LABEL = "backup_label";
    /** Starts with the eight bytes that identify a server for its whole life, restores included. */
    private static final String CONTROL_FILE = "global/pg_control";

    private static final Set<String> LEFT_OUT = Set.of("postmaster.pid", "postmaster.opts", "pg_internal.init");
    private static final Set<String> LEFT_EMPTY = Set.of("pg_wal", "pg_replslot", "pg_dynshmem", "pgsql_tmp");

    private Backup() {}

    /**
     * Replaces a file only once the backup is complete.
     *
     * @param overwrite whether to replace a file that is not an earlier backup of this workspace
     */
    public static void save(Home home, Path file, boolean overwrite) {
        if (!LocalServer.exists(home, LocalServer.WORKSPACE)) {
            throw Problem.badInput("There is no local workspace in " + home + " to back up.");
        }
        try (var server = LocalServer.open(home, LocalServer.WORKSPACE)) {
            requirePlace(file, server.cluster().files(), overwrite);
            PrivateFiles.write(file, draft -> {
                try (var zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(draft)))) {
                    zip.setLevel(Deflater.BEST_SPEED);
                    copy(server.endpoint(), server.cluster().files().data(), zip);
                }
            });
        } catch (IOException failure) {
            throw PrivateFiles.failure("The backup could not be written", failure);
        }
    }

    private static void requirePlace(Path file, ClusterFiles workspace, boolean overwrite) throws IOException {
        Path target = file.toAbsolutePath();
        if (Files.exists(target) && !Files.isRegularFile(target)) {
            throw Problem.badInput(file + " is a folder or a device. Choose a file name.");
        }
        if (requireNonNull(target.getParent()).toRealPath().startsWith(workspace.folder())) {
            throw Problem.badInput(file + " is inside the workspace. Save the backup in another folder.");
        }
        if (Files.exists(target) && !overwrite && !isBackupOf(workspace.data(), target)) {
            throw Problem.badInput(file + " exists, and is not an earlier backup of this workspace. Choose another"
                    + " name, or give --overwrite.");
        }
    }

    private static boolean isBackupOf(Path data, Path file) throws IOException {
        try (var zip = new ZipFile(file.toFile());
                var own = Files.newInputStream(data.resolve(CONTROL_FILE))) {
            ZipEntry saved = zip.getEntry(CONTROL_FILE);
            return saved != null
                    && Arrays.equals(zip.getInputStream(saved).readNBytes(Long.BYTES), own.readNBytes(Long.BYTES));
        } catch (ZipException notAZip) {
            return false;
        }
    }

    private static void copy(Endpoint endpoint, Path data, ZipOutputStream zip) throws IOException {
        var properties = new Properties();
        properties.putAll(endpoint.properties());
        // A backup and a temporary slot both last as long as their session, so this needs a connection of its own.
        try (var connection = DriverManager.getConnection(endpoint.url(), properties);
                var session = connection.createStatement()) {
            session.execute("SELECT pg_create_physical_replication_slot('backup_' || pg_backend_pid(), true, true)");
            session.execute("SELECT pg_backup_start('Plumbline', true)");
            add(zip, data, data);
            String last;
            String label;
            try (var end = session.executeQuery("SELECT pg_walfile_name(lsn), labelfile FROM pg_backup_stop(false)")) {
                end.next();
                last = end.getString(1);
                label = end.getString(2);
            }
            // The log is needed from the segment that the label names.
            String first = label.replaceFirst("(?s).*?\\(file (\\w+)\\).*", "$1");
            try (var segments = Files.newDirectoryStream(data.resolve("pg_wal"))) {
                for (Path segment : segments) {
                    String name = segment.getFileName().toString();
                    if (name.compareTo(first) >= 0 && name.compareTo(last) <= 0) {
                        add(zip, data, segment);
                    }
                }
            }
            // The label goes last, so a backup that has it is complete.
            zip.putNextEntry(new ZipEntry(LABEL));
            zip.write(label.getBytes(UTF_8));
        } catch (SQLException failure) {
            throw Problem.of(failure);
        }
    }

    private static void add(ZipOutputStream zip, Path data, Path path) throws IOException {
        Cancellation.check();
        String name = data.relativize(path).toString().replace('\\', '/');
        try {
            if (Files.isDirectory(path)) {
                if (!name.isEmpty()) {
                    zip.putNextEntry(new ZipEntry(name + "/"));
                }
                if (!LEFT_EMPTY.contains(path.getFileName().toString())) {
                    try (var children = Files.newDirectoryStream(path)) {
                        for (Path child : children) {
                            add(zip, data, child);
                        }
                    }
                }
            } else if (!LEFT_OUT.contains(path.getFileName().toString())) {
                try (var in = Files.newInputStream(path)) {
                    zip.putNextEntry(new ZipEntry(name));
                    in.transferTo(zip);
                }
            }
        } catch (NoSuchFileException dropped) {
            // The server removed it meanwhile, and replaying the log will do the same.
        }
    }

    /** Puts the backup in the workspace's place, and returns the folder that now holds the data it replaced. */
    public static Optional<Path> restore(Home home, Path file) {
        Path kept = home.folder(LocalServer.WORKSPACE)
                .resolve("replaced-" + Instant.now().toString().replace(':', '-'));
        LocalServer.whileStopped(home, LocalServer.WORKSPACE, "The backup could not be restored", files -> {
            Path draft = files.newDraft();
            try {
                unpack(file.toAbsolutePath(), draft);
                // Runs recovery on the copy, which shows that it is usable, before anything is replaced.
                files.configure(draft, "", 5432);
                files.require(files.runSingleUser(draft, "CHECKPOINT"));
                Files.deleteIfExists(files.secret());
                if (Files.exists(files.data())) {
                    Files.move(files.data(), kept, StandardCopyOption.ATOMIC_MOVE);
                }
                Files.move(draft, files.data(), StandardCopyOption.ATOMIC_MOVE);
            } finally {
                PrivateFiles.deleteTree(draft);
            }
        });
        return Optional.of(kept).filter(Files::exists);
    }

    private static void unpack(Path file, Path target) throws IOException {
        String notABackup = file + " is not a whole Plumbline backup. Nothing was changed.";
        try (var zip = new ZipInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                Cancellation.check();
                Path path = target.resolve(entry.getName()).normalize();
                if (!path.startsWith(target)) {
                    throw Problem.badInput(notABackup);
                }
                PrivateFiles.folder(entry.isDirectory() ? path : requireNonNull(path.getParent()));
                if (!entry.isDirectory()) {
                    Files.copy(zip, path);
                }
            }
        } catch (ZipException | EOFException damaged) {
            throw new Problem(Problem.Kind.BAD_INPUT, notABackup, damaged);
        }
        if (!Files.exists(target.resolve(LABEL))) {
            throw Problem.badInput(notABackup);
        }
    }
}
