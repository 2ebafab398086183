package dev.plumbline.kafka;

import dev.plumbline.db.Database;
import dev.plumbline.db.Problem;
import dev.plumbline.internal.Threads;
import dev.plumbline.worker.Intake;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Properties;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** A Kafka cluster, as Kafka's own client properties describe it. Nothing connects until a reader or publisher works. */
public final class Kafka {

    /** Partitions that are written at once, over all topics. The worker needs the rest of the pool's connections. */
    private static final int WRITERS = 4;

    private final Clients clients;
    private final ThreadPoolExecutor writers = new ThreadPoolExecutor(
            WRITERS, WRITERS, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>(), Threads.daemons("kafka-writer"));

    private Kafka(Clients clients) {
        this.clients = clients;
        writers.allowCoreThreadTimeOut(true);
    }

    /** Throws {@link Problem} for properties that Kafka refuses, or with which a record could be lost. */
    public static Kafka of(Properties properties) {
        return new Kafka(new Clients(ClientProperties.checked(properties)));
    }

    /** Reads the file as Kafka's own tools do. */
    public static Kafka load(Path file) {
        var properties = new Properties();
        try (var in = Files.newInputStream(file)) {
            properties.load(in);
        } catch (NoSuchFileException missing) {
            throw Problem.badInput("There is no file " + file + ".");
        } catch (IOException unreadable) {
            throw Problem.badInput("The file " + file + " cannot be read.");
        } catch (IllegalArgumentException escape) {
            throw Problem.badInput("The file " + file + " has a malformed \\u escape. Write a backslash as \\\\.");
        }
        return of(properties);
    }

    /** Appends each record of a topic to the ledger, or makes it a dead letter of the group {@code plumbline_intake}. */
    public TopicReader toLedger(Database database, String topic) {
        var source = new Source(database, named(topic), clients.groupId(), Intake.GROUP);
        return new TopicReader(clients, writers, source, new ToLedger());
    }

    /** Puts each record of a topic into the inbox of a consumer group, which must have subscribed. */
    public TopicReader toInbox(Database database, String topic, String group) {
        var source = new Source(database, named(topic), clients.groupId() + "-" + group, group);
        return new TopicReader(clients, writers, source, new ToInbox(group));
    }

    /** Sends every ledger entry's message to a topic, once a worker has its subscriber. */
    public Publisher publisher(String topic) {
        return new Publisher(clients, named(topic));
    }

    private static String named(String topic) {
        if (!topic.matches("(?!\\.\\.?$)[A-Za-z0-9._-]{1,249}")) {
            throw Problem.badInput("A topic's name has 1 to 249 letters, digits, dots, hyphens and underscores.");
        }
        return topic;
    }
}
