package dev.plumbline.app;

import dev.plumbline.db.Problem;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The Kafka topics that a worker reads into the ledger, and the one to which it publishes the outbox.
 *
 * @param properties a file of Kafka's own client properties
 */
public record Topics(
        Path properties, List<String> consumed, @Nullable String published) {

    public Topics {
        if (consumed.isEmpty() && published == null) {
            throw Problem.badInput("Name a topic to consume or to publish to.");
        }
        if (published != null && consumed.contains(published)) {
            throw Problem.badInput(
                    "Publish to another topic than those consumed: Plumbline's own messages are no usage records.");
        }
        consumed = consumed.stream().distinct().toList();
    }
}
