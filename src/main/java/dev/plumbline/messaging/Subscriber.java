package dev.plumbline.messaging;

import dev.plumbline.db.Database;
import dev.plumbline.db.Problem;
import dev.plumbline.internal.Sql;
import java.time.Duration;
import java.util.List;

/**
 * The code behind a consumer group.
 *
 * @param topics those whose outbox messages the group gets
 * @param batchSize the most messages in one transaction
 * @param timeout how long the handler may take over one batch before that counts as a failure
 */
public record Subscriber(
        String group, List<String> topics, Handler handler, Retries retries, int batchSize, Duration timeout) {

    /** With {@link Retries#DEFAULT}, batches of 100 and a timeout of one minute. */
    public static Subscriber of(String group, List<String> topics, Handler handler) {
        return new Subscriber(group, topics, handler, Retries.DEFAULT, 100, Duration.ofMinutes(1));
    }

    public Subscriber withRetries(Retries other) {
        return new Subscriber(group, topics, handler, other, batchSize, timeout);
    }

    public Subscriber withBatchSize(int size) {
        return new Subscriber(group, topics, handler, retries, size, timeout);
    }

    public Subscriber withTimeout(Duration other) {
        return new Subscriber(group, topics, handler, retries, batchSize, other);
    }

    /** From now on every relay, in any process, hands the topics' messages to this group. No topic is taken away. */
    public Subscriber subscribe(Database database) {
        if (group.equals("plumbline_intake")) {
            throw Problem.badInput("The consumer group plumbline_intake is built in. Choose another name.");
        }
        database.execute(
                Sql.of("SELECT plumbline.subscribe(:group, :topics, :attempts, :first::interval, :longest::interval)")
                        .with("group", group)
                        .with("topics", topics)
                        .with("attempts", retries.attempts())
                        .with("first", retries.firstDelay())
                        .with("longest", retries.longestDelay()));
        return this;
    }
}
