package dev.plumbline.cli;

import dev.plumbline.app.Topics;
import dev.plumbline.db.Problem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The worker's options for Kafka. */
final class KafkaOptions {

    @Option(names = "--kafka", paramLabel = "FILE", description = "Kafka's own client properties (PLUMBLINE_KAFKA).")
    private @Nullable Path properties;

    @Option(
            names = "--consume",
            paramLabel = "TOPIC",
            split = ",",
            description = "Read its usage records into the ledger. May be repeated (PLUMBLINE_CONSUME).")
    private List<String> consumed = new ArrayList<>();

    @Option(
            names = "--publish",
            paramLabel = "TOPIC",
            description = "Publish each ledger entry's message to it (PLUMBLINE_PUBLISH).")
    private @Nullable String published;

    /** Null for a worker without Kafka. */
    @Nullable
    Topics topics(Terminal terminal) {
        Optional<Path> file = Optional.ofNullable(properties)
                .or(() -> terminal.variable("PLUMBLINE_KAFKA").map(Path::of));
        List<String> in = consumed.isEmpty()
                ? terminal.variable("PLUMBLINE_CONSUME")
                        .map(names -> List.of(names.strip().split("\\s*,\\s*")))
                        .orElse(List.of())
                : consumed;
        String out = Optional.ofNullable(published)
                .or(() -> terminal.variable("PLUMBLINE_PUBLISH"))
                .orElse(null);
        if (file.isEmpty() && (!in.isEmpty() || out != null)) {
            throw Problem.badInput("--consume and --publish need --kafka FILE, with Kafka's client properties.");
        }
        return file.map(path -> new Topics(path, in, out)).orElse(null);
    }
}
