package dev.plumbline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plumbline.app.health.Webhook;
import dev.plumbline.db.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where the webhook's URL comes from. No option takes the URL itself, since every user can list a process's options. */
final class WebhookOptions {

    private static final int LONGEST_FILE = 8_192;

    @Option(
            names = "--webhook-file",
            paramLabel = "FILE",
            description =
                    "Holds the URL to post findings to (PLUMBLINE_WEBHOOK_FILE). Or set PLUMBLINE_WEBHOOK to the URL.")
    private @Nullable String file;

    boolean isGiven() {
        return file != null;
    }

    Optional<Webhook> webhook(Terminal terminal) {
        Optional<String> named = terminal.variable("PLUMBLINE_WEBHOOK_FILE");
        Optional<String> url = terminal.variable("PLUMBLINE_WEBHOOK");
        if (file == null && named.isPresent() && url.isPresent()) {
            throw Problem.badInput("Set PLUMBLINE_WEBHOOK or PLUMBLINE_WEBHOOK_FILE, not both.");
        }
        return Optional.ofNullable(file)
                .or(() -> named)
                .map(WebhookOptions::read)
                .or(() -> url)
                .map(Webhook::at);
    }

    /** The name is never repeated: it may be the URL, put in the wrong place. */
    private static String read(String name) {
        try (var in = Files.newInputStream(Path.of(name))) {
            byte[] content = in.readNBytes(LONGEST_FILE + 1);
            if (content.length > LONGEST_FILE) {
                throw Problem.badInput("The webhook's file is too long. It must hold the URL and nothing else.");
            }
            // An editor on Windows may start the file with a byte order mark.
            return new String(content, UTF_8).replace("\ufeff", "");
        } catch (IOException | InvalidPathException unreadable) {
            throw Problem.badInput(
                    "The webhook's file does not exist, or this user may not read it. Name a file that holds the URL.");
        }
    }
}
