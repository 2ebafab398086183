package dev.plumbline.app.workspace;

import static java.util.Objects.requireNonNull;

import dev.plumbline.db.Problem;
import dev.plumbline.internal.Cancellation;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.tukaani.xz.XZInputStream;

/** PostgreSQL's own programs, unpacked once from the application's jar. */
public final class Binaries {

    /** How a program ended, and what it printed. */
    record Run(int exitCode, String output) {
        boolean succeeded() {
            return exitCode == 0;
        }
    }

    private final Path folder;

    private Binaries(Path folder) {
        this.folder = folder;
    }

    /** Unpacks into the cache, unless this release's programs are there already. */
    public static Binaries in(Path cache) {
        String system = Platform.current().name().toLowerCase(Locale.ROOT);
        String processor = System.getProperty("os.arch").equals("aarch64") ? "arm_64" : "x86_64";
        URL archive = Binaries.class.getResource("/postgres-" + system + "-" + processor + ".txz");
        if (archive == null) {
            throw Problem.badInput("This build of Plumbline has no local database for " + system + " on " + processor
                    + ". Use the build for this platform, or connect to a server with --db.");
        }
        try {
            // The archive's size tells releases apart without reading it.
            Path folder = PrivateFiles.folder(cache)
                    .resolve("postgres-" + archive.openConnection().getContentLengthLong());
            if (!Files.isDirectory(folder)) {
                install(archive, cache, folder);
            }
            return new Binaries(folder.toRealPath());
        } catch (IOException failure) {
            throw PrivateFiles.failure("The local database's programs could not be unpacked", failure);
        }
    }

    private static void install(URL archive, Path cache, Path folder) throws IOException {
        Path draft = Files.createTempDirectory(cache, "draft-");
        try {
            unpack(archive, draft);
            Files.move(draft, folder, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException failure) {
            // Another process may have unpacked the same programs first.
            if (!Files.isDirectory(folder)) {
                throw failure;
            }
        } finally {
            PrivateFiles.deleteTree(draft);
        }
    }

    private static void unpack(URL archive, Path target) throws IOException {
        var files = new ArrayList<Path>();
        try (var tar = new TarArchiveInputStream(new XZInputStream(new BufferedInputStream(archive.openStream())))) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                Cancellation.check();
                Path path = target.resolve(entry.getName());
                Files.createDirectories(entry.isDirectory() ? path : requireNonNull(path.getParent()));
                if (entry.isSymbolicLink()) {
                    Files.createSymbolicLink(path, Path.of(entry.getLinkName()));
                } else if (!entry.isDirectory()) {
                    Files.copy(tar, path);
                    path.toFile().setExecutable((entry.getMode() & 0100) != 0);
                    files.add(path);
                }
            }
        }
        for (Path file : files) {
            PrivateFiles.flush(file);
        }
    }

    /** Runs a program to its end. Its output goes through a file, since a server that it starts would hold a pipe. */
    Run run(Path data, Path log, String program, String... arguments) throws IOException {
        var command = new ArrayList<String>();
        if (isRoot()) {
            // PostgreSQL refuses to run as root. In a user namespace it can use root's files, but has no privileges.
            command.addAll(List.of("unshare", "-U"));
        }
        command.add(folder.resolve("bin").resolve(program).toString());
        command.addAll(List.of(arguments));
        var builder = new ProcessBuilder(command)
                .directory(requireNonNull(data.getParent()).toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
        prepare(builder.environment(), Platform.current());
        builder.environment().put("PGDATA", data.toString());
        long start = Files.exists(log) ? Files.size(log) : 0;
        Process process = builder.start();
        process.getOutputStream().close();
        int exitCode = process.onExit().join().exitValue();
        return new Run(exitCode, new ServerLog(log).from(start));
    }

    static void prepare(Map<String, String> environment, Platform platform) {
        environment.keySet().removeIf(name -> name.startsWith("PG") || name.startsWith("PLUMBLINE_"));
        environment.put("LC_ALL", "C");
        if (platform == Platform.WINDOWS) {
            // The programs need the Visual C++ runtime. Where Windows has none, they find Java's own copy.
            String path = environment.keySet().stream()
                    .filter("PATH"::equalsIgnoreCase)
                    .findAny()
                    .orElse("PATH");
            environment.merge(path, System.getProperty("java.home") + "\\bin", (usual, java) -> usual + ";" + java);
        }
    }

    private static boolean isRoot() throws IOException {
        return Platform.current() == Platform.LINUX
                && Files.getAttribute(Path.of("/proc/self"), "unix:uid").equals(0);
    }
}
