package dev.plumbline.app.tables;

import dev.plumbline.db.Problem;
import dev.plumbline.internal.Cancellation;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Writes a file completely or not at all: an older file of that name is replaced only by a finished one. */
public final class WholeFile {

    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private WholeFile() {}

    public static void write(Path file, Content content) {
        try {
            Path target = file.toAbsolutePath();
            replace(Files.exists(target) ? target.toRealPath() : target, content);
        } catch (IOException failure) {
            throw cannotWrite(file, failure);
        } catch (UncheckedIOException failure) {
            throw cannotWrite(file, failure.getCause());
        }
    }

    private static void replace(Path target, Content content) throws IOException {
        boolean exists = Files.exists(target);
        if (exists && !Files.isRegularFile(target)) {
            throw Problem.badInput(target + " is a folder or a device. Choose a file name.");
        }
        Path draft = Files.createFile(target.resolveSibling(".plumbline-" + UUID.randomUUID() + ".part"));
        // Ctrl+C ends the process without running the finally block.
        draft.toFile().deleteOnExit();
        try {
            var posix = Files.getFileAttributeView(draft, PosixFileAttributeView.class);
            if (exists && posix != null) {
                posix.setPermissions(Files.getPosixFilePermissions(target));
            }
            try (var out = new BufferedOutputStream(Files.newOutputStream(draft))) {
                content.writeTo(out);
            }
            try (var written = FileChannel.open(draft, StandardOpenOption.WRITE)) {
                written.force(false);
            }
            Cancellation.check();
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static Problem cannotWrite(Path file, @Nullable IOException failure) {
        String cause;
        if (failure instanceof NoSuchFileException) {
            cause = "its folder does not exist";
        } else if (failure instanceof AccessDeniedException) {
            cause = "you may not write there, or another program has it open";
        } else if (failure instanceof FileSystemException system && system.getReason() != null) {
            cause = system.getReason();
        } else {
            cause = failure == null ? "the disk reported an error" : String.valueOf(failure.getMessage());
        }
        return new Problem(Problem.Kind.BAD_INPUT, "Could not write " + file + ": " + cause + ".", failure);
    }
}
