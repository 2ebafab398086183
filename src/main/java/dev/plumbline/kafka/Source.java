package dev.plumbline.kafka;

import dev.plumbline.db.Database;

/**
 * A topic on its way into a database.
 *
 * @param groupId Kafka's consumer group
 * @param reader Plumbline's consumer group, under which the database keeps the position and the lag
 */
record Source(Database database, String topic, String groupId, String reader) {}
