/**
 * Kafka topics in and out, by way of {@link dev.plumbline.kafka.Kafka}. Only this package needs {@code
 * org.apache.kafka:kafka-clients}, which a service that uses it adds to its own dependencies.
 */
package dev.plumbline.kafka;
