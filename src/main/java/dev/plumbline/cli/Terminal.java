package dev.plumbline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a command sees of the world.
 *
 * @param out for results only
 * @param err for progress, advice and errors
 * @param keyboard null when no person is there to answer
 * @param outIsScreen whether results go to a terminal, rather than to a file or a pipe
 */
public record Terminal(
        PrintWriter out,
        PrintWriter err,
        Map<String, String> environment,
        java.io.@Nullable Console keyboard,
        boolean outIsScreen) {

    private static final int FILE_TYPE = 0xF000;
    private static final int CHARACTER_DEVICE = 0x2000;

    /** With results that go to a file or a pipe. */
    public Terminal(
            PrintWriter out, PrintWriter err, Map<String, String> environment, java.io.@Nullable Console keyboard) {
        this(out, err, environment, keyboard, false);
    }

    @SuppressWarnings("SystemConsoleNull")
    public static Terminal ofThisProcess() {
        // The default console of Java 22 to 24 exists even when the streams are redirected.
        System.setProperty("jdk.console", "java.base");
        return new Terminal(
                new PrintWriter(new FileOutputStream(FileDescriptor.out), false, UTF_8),
                new PrintWriter(new FileOutputStream(FileDescriptor.err), true, UTF_8),
                System.getenv(),
                System.console(),
                System.console() != null || outIsDevice());
    }

    /** Java has no console when only the input is redirected, as under xargs. */
    private static boolean outIsDevice() {
        try {
            return ((int) Files.getAttribute(Path.of("/dev/fd/1"), "unix:mode") & FILE_TYPE) == CHARACTER_DEVICE;
        } catch (IOException | UnsupportedOperationException notUnix) {
            return false;
        }
    }

    Optional<String> variable(String name) {
        return Optional.ofNullable(environment.get(name)).filter(value -> !value.isEmpty());
    }

    Optional<String> askPassword(String login) {
        return Optional.ofNullable(keyboard)
                .map(person -> person.readPassword("Password for %s: ", login))
                .map(String::new);
    }
}
