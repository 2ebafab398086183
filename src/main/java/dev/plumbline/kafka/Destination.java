package dev.plumbline.kafka;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Where a topic's records go. */
interface Destination {

    /** Takes some records of one partition, in the connection's transaction. A repeat must change nothing. */
    TopicReader.Counts take(Connection connection, List<ConsumerRecord<byte[], byte[]>> records) throws SQLException;
}
