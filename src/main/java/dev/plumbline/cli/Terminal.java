package dev.plumbline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a command sees of the world.
 *
 * @param out for results only
 * @param err for progress, advice and errors
 * @param keyboard null when no person is there to answer
 */
public record Terminal(
        PrintWriter out, PrintWriter err, Map<String, String> environment, java.io.@Nullable Console keyboard) {

    public static Terminal ofThisProcess() {
        return new Terminal(
                new PrintWriter(new FileOutputStream(FileDescriptor.out), false, UTF_8),
                new PrintWriter(new FileOutputStream(FileDescriptor.err), true, UTF_8),
                System.getenv(),
                System.console());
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
