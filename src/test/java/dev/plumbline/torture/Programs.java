package dev.plumbline.torture;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The installed programs that the long run needs, and the files and ports that they take. */
final class Programs {

    private Programs() {}

    /** Looks in {@code -Dtorture.path}, and then on the PATH. */
    static Path find(String name) {
        String path = System.getProperty("torture.path", "") + File.pathSeparator + System.getenv("PATH");
        return Stream.of(path.split(File.pathSeparator))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new AssertionError("The long run needs " + name + ", which is not in " + path
                        + ". Install PostgreSQL 15, PgBouncer and faketime (on Debian 12: apt-get install postgresql-15"
                        + " pgbouncer faketime), or name their folders in -Dtorture.path."));
    }

    /** PostgreSQL and PgBouncer refuse to run as root, so root starts them in a user namespace. */
    static ProcessBuilder command(Path log, String name, String... arguments) {
        var command = new ArrayList<String>();
        if (System.getProperty("user.name").equals("root")) {
            command.addAll(List.of("unshare", "-U"));
        }
        command.add(find(name).toString());
        command.addAll(List.of(arguments));
        var builder = new ProcessBuilder(command)
                .directory(log.getParent().toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
        builder.environment().keySet().removeIf(variable -> variable.startsWith("PG"));
        builder.environment().put("LC_ALL", "C");
        builder.environment().put("PGPASSWORD", Site.PASSWORD);
        return builder;
    }

    /** The process does not outlive a run that is interrupted. */
    static Process start(ProcessBuilder builder) {
        try {
            Process process = builder.start();
            Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
            return process;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    static void run(Path log, String name, String... arguments) {
        if (start(command(log, name, arguments)).onExit().join().exitValue() != 0) {
            throw new AssertionError(name + " failed: " + read(log));
        }
    }

    static int freePort() {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    static Path write(Path file, String text) {
        try {
            Files.createDirectories(file.getParent());
            return Files.writeString(file, text);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
