package dev.plumbline.app;

import dev.plumbline.app.audit.Login;
import dev.plumbline.app.audit.Permission;
import dev.plumbline.app.audit.UseCase;
import dev.plumbline.app.drift.Schedule;
import dev.plumbline.db.Database;
import dev.plumbline.kafka.TopicReader;
import dev.plumbline.messaging.Subscriber;
import dev.plumbline.worker.Worker;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a worker on a session's own pool, and keeps the schedule that all workers share. */
public record Workers(Database database, Login login) implements UseCase {

    /** A worker and its readers of Kafka's topics. */
    public static final class Running implements AutoCloseable {

        private final Worker worker;
        private final Resources resources;

        private Running(Worker worker, Resources resources) {
            this.worker = worker;
            this.resources = resources;
        }

        public long deliveries() {
            return worker.deliveries();
        }

        @Override
        public void close() {
            resources.close();
        }
    }

    public record Drained(TopicReader.Counts records, long deliveries) {}

    /** Reads each topic to its present end, delivers all that is due, and runs no scheduled job. */
    public Drained drain(@Nullable Topics topics) {
        login.require(Permission.RUN_WORKER);
        var resources = new Resources();
        try {
            KafkaLink kafka = KafkaLink.open(database, topics, resources);
            TopicReader.Counts records = TopicReader.Counts.NONE;
            for (TopicReader reader : kafka.readers()) {
                records = records.plus(reader.drain());
            }
            return new Drained(records, Worker.drain(database, kafka.publishing()));
        } finally {
            resources.close();
        }
    }

    /** Null leaves a setting as it is. */
    public Schedule schedule(@Nullable Duration every, @Nullable Integer days) {
        login.require(Permission.RUN_WORKER);
        Schedule.change(database, every, days);
        return Schedule.of(database);
    }

    public Running start(@Nullable Topics topics, List<Subscriber> others) {
        login.require(Permission.RUN_WORKER);
        return Resources.opening(resources -> {
            KafkaLink kafka = KafkaLink.open(database, topics, resources);
            Worker worker = Worker.start(
                    database,
                    Stream.concat(kafka.publishing().stream(), others.stream()).toList());
            resources.onClose(worker::close);
            for (TopicReader reader : kafka.readers()) {
                resources.onClose(reader.start()::close);
            }
            return new Running(worker, resources);
        });
    }
}
