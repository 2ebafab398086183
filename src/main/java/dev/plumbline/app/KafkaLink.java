package dev.plumbline.app;

import dev.plumbline.db.Database;
import dev.plumbline.kafka.Kafka;
import dev.plumbline.kafka.Publisher;
import dev.plumbline.kafka.TopicReader;
import dev.plumbline.messaging.Subscriber;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A worker's readers, none of them started, and its publishing group. With no topics, Kafka's client is not loaded. */
record KafkaLink(List<TopicReader> readers, List<Subscriber> publishing) {

    static KafkaLink open(Database database, @Nullable Topics topics, Resources resources) {
        if (topics == null) {
            return new KafkaLink(List.of(), List.of());
        }
        Kafka kafka = Kafka.load(topics.properties());
        List<TopicReader> readers = topics.consumed().stream()
                .map(topic -> kafka.toLedger(database, topic))
                .toList();
        if (topics.published() == null) {
            return new KafkaLink(readers, List.of());
        }
        Publisher publisher = kafka.publisher(topics.published());
        resources.onClose(publisher::close);
        // Before any record is read, since another worker may relay its message at once.
        return new KafkaLink(readers, List.of(publisher.subscriber().subscribe(database)));
    }
}
