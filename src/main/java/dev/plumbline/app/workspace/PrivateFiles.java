package dev.plumbline.app.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plumbline.db.Problem;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;

/** Files and folders that only their owner can read, and that a crash leaves whole or absent. */
final class PrivateFiles {

    interface Writer {
        void write(Path draft) throws IOException;
    }

    private PrivateFiles() {}

    /** A folder that exists keeps its permissions. On Windows a new one inherits those of the user's profile. */
    static Path folder(Path path) throws IOException {
        return Platform.current() == Platform.WINDOWS || Files.isDirectory(path)
                ? Files.createDirectories(path)
                : Files.createDirectories(
                        path, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }

    static void write(Path file, String text) throws IOException {
        write(file, draft -> Files.writeString(draft, text, UTF_8));
    }

    static void write(Path file, Writer writer) throws IOException {
        // The JDK creates a temporary file for its owner alone, and the move keeps that.
        Path draft = Files.createTempFile(file.toAbsolutePath().getParent(), ".draft-", "");
        try {
            writer.write(draft);
            flush(draft);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    static void flush(Path file) throws IOException {
        try (var channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            channel.force(true);
        }
    }

    static void deleteTree(Path root) throws IOException {
        if (Files.exists(root)) {
            try (var tree = Files.walk(root)) {
                for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
                    Files.deleteIfExists(path);
                }
            }
        }
    }

    /** Puts a file failure into words. The JDK names some causes only by the exception's type. */
    static Problem failure(String what, IOException cause) {
        String why = cause.getMessage();
        if (cause instanceof AccessDeniedException) {
            why = "permission denied for " + why;
        } else if (cause instanceof NoSuchFileException) {
            why += " does not exist";
        } else if (cause instanceof FileAlreadyExistsException) {
            why += " is in the way";
        }
        return new Problem(Problem.Kind.BAD_INPUT, what + ": " + why + ".", cause);
    }
}
