package dev.plumbline.app.messages;

import dev.plumbline.app.text.Words;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The preview of something that an admin does to a consumer group, a Kafka topic or the retention. */
public sealed interface GroupChange {

    /** How many messages it drops, queues, leaves unread or lets pruning remove. */
    long messages();

    /** Why it cannot be made; null if it can. */
    @Nullable
    String obstacle();

    String headline();

    /** What follows from it, in sentences. */
    List<String> effects();

    /** What to say once it has been made to so many messages. */
    String result(long messages);

    private static String say(String key, Object... values) {
        return Words.of(GroupChange.class).get(key, values);
    }

    private static String day(Instant time) {
        return LocalDate.ofInstant(time, ZoneOffset.UTC).toString();
    }

    /**
     * Retires a group, or ends one of its subscriptions, and drops the messages that it has not finished.
     *
     * @param topic null for the whole group
     * @param topics those that it will no longer get
     * @param outside how many of the messages came from an outside broker, and so are kept nowhere else
     */
    record Removal(
            String group,
            @Nullable String topic,
            List<String> topics,
            long open,
            long dead,
            long discarded,
            long outside,
            @Nullable String obstacle)
            implements GroupChange {

        @Override
        public long messages() {
            return open + dead + discarded;
        }

        @Override
        public String headline() {
            return say("removal", messages());
        }

        @Override
        public List<String> effects() {
            var effects = new ArrayList<String>();
            if (messages() > 0) {
                effects.add(say("removal.states", open, dead, discarded));
            }
            if (outside > 0) {
                effects.add(say("removal.outside", outside));
            }
            if (!topics.isEmpty()) {
                effects.add(say("removal.topics", group, String.join(", ", topics)));
            }
            effects.add(say(topic == null ? "retire.return" : "unsubscribe.return"));
            return effects;
        }

        @Override
        public String result(long messages) {
            return topic == null
                    ? say("retire.done", messages, group)
                    : say("unsubscribe.done", messages, group, topic);
        }
    }

    /**
     * Gives a group the retained messages of its topics that it never got.
     *
     * @param prunedBefore older messages may be gone; null if none was ever pruned
     * @param deliverable whether a live worker will take them at once
     */
    record Backfill(
            String group,
            List<Missed> missed,
            @Nullable Instant prunedBefore,
            boolean deliverable,
            @Nullable String obstacle)
            implements GroupChange {

        /** The messages of one topic, and when the first and the last were written. */
        public record Missed(String topic, long messages, Instant first, Instant last) {}

        @Override
        public long messages() {
            return missed.stream().mapToLong(Missed::messages).sum();
        }

        @Override
        public String headline() {
            return say("backfill", messages(), group);
        }

        @Override
        public List<String> effects() {
            var effects = new ArrayList<String>();
            missed.forEach(some -> effects.add(
                    say("backfill.topic", some.messages(), some.topic(), day(some.first()), day(some.last()))));
            effects.add(say(missed.isEmpty() ? "backfill.none" : "backfill.handler"));
            if (prunedBefore != null) {
                effects.add(say("backfill.pruned", day(prunedBefore)));
            }
            if (!deliverable && !missed.isEmpty()) {
                effects.add(say("backfill.waits"));
            }
            return effects;
        }

        @Override
        public String result(long messages) {
            return say("backfill.done", messages, group);
        }
    }

    /**
     * Stops watching a Kafka topic that nobody reads any more. It drops no message.
     *
     * @param lag as last measured
     */
    record ForgetTopic(String topic, long lag, @Nullable String obstacle) implements GroupChange {

        @Override
        public long messages() {
            return lag;
        }

        @Override
        public String headline() {
            return say("forget", topic);
        }

        @Override
        public List<String> effects() {
            return List.of(say("forget.lag", lag), say("forget.kept"));
        }

        @Override
        public String result(long ignored) {
            return say("forget.done", topic);
        }
    }

    /**
     * Sets how long finished messages are kept.
     *
     * @param messages at most so many are old enough to be pruned then
     */
    record NewRetention(
            Retention present,
            int days,
            long messages,
            @Nullable String obstacle) implements GroupChange {

        @Override
        public String headline() {
            return say("retention", days, present.inWords());
        }

        @Override
        public List<String> effects() {
            return Duration.ofDays(days).compareTo(present.time()) < 0
                    ? List.of(say("retention.pruned", messages), say("retention.parked", days), say("retention.kept"))
                    : List.of(say("retention.longer"));
        }

        @Override
        public String result(long ignored) {
            return say("retention.done", days);
        }
    }
}
