package dev.plumbline.app.messages;

import static dev.plumbline.testing.Fixtures.ACME;
import static dev.plumbline.testing.Fixtures.DAY;
import static dev.plumbline.testing.Fixtures.usage;
import static dev.plumbline.testing.Fixtures.use;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.plumbline.app.messages.Activity.Period;
import dev.plumbline.db.Database;
import dev.plumbline.internal.QueueSample;
import dev.plumbline.ledger.Entry;
import dev.plumbline.messaging.Outbox;
import dev.plumbline.messaging.Subscriber;
import dev.plumbline.testing.Fixtures;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.worker.Worker;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ActivityTest {

    @AutoClose
    final TestDatabase test = TestDatabase.migrated();

    final Database service = test.as("plumbline_service");
    final OwnMessages messages = use(OwnMessages.class, test.as("plumbline_support"));

    @Test
    void severalWorkersCountEachDeliveryAndFailureOnceAndPruningChangesNothing() {
        Subscriber mail = Subscriber.of("mail", List.of("ledger.usage"), (connection, batch) -> {
                    if (batch.keys().contains("entry:e7")) {
                        throw new IllegalStateException("No address");
                    }
                })
                .withBatchSize(10)
                .withRetries(Fixtures.atOnce(3))
                .subscribe(service);
        // One summary gets its messages through its inbox, and the others from the relay.
        test.sql("SELECT plumbline.pause_group('daily_by_model', true, 'test')");
        append(0, 60);
        sample();
        Worker.drain(service, List.of());
        test.sql("SELECT plumbline.pause_group('daily_by_model', false, 'test')");
        append(60, 100);
        var workers = Stream.generate(() -> CompletableFuture.runAsync(
                        () -> Worker.drain(service, List.of(mail)), task -> new Thread(task).start()))
                .limit(3)
                .toList();
        while (!workers.stream().allMatch(CompletableFuture::isDone)) {
            sample();
        }
        workers.forEach(CompletableFuture::join);
        test.sql("SELECT plumbline.inbox_accept('mail', 'bad', 't', NULL, NULL, now(), 'Malformed')");

        Runnable countsAreRight = () -> {
            for (Period period : Period.values()) {
                assertThat(messages.activityByGroup(period))
                        .extracting(Activity::group, Activity::delivered, Activity::failed)
                        .contains(
                                tuple("daily_by_account", 100L, 0L),
                                tuple("daily_by_model", 100L, 0L),
                                tuple("mail", 99L, 4L));
                assertThat(messages.activity(null, period).delivered()).isEqualTo(499);
            }
        };
        countsAreRight.run();
        sample();
        new Outbox(service).retainFor(Duration.ZERO);
        assertThat(new Outbox(service).prune()).isEqualTo(99);
        assertThat(test.count("plumbline.queue_tally")).isZero();
        countsAreRight.run();
    }

    @Test
    void theBacklogIsTheHighestSeenInTheOutboxAndTheInboxTogether() {
        append(0, 5);
        new Outbox(service).relay();
        append(5, 8);
        sample();
        sample();
        Worker.drain(service, List.of());
        sample();
        assertThat(messages.activity("daily_by_model", Period.HOUR).backlog()).isEqualTo(8);
        assertThat(messages.activity(null, Period.WEEK).backlog()).isEqualTo(32);
    }

    @Test
    void aTimeWithNoWorkerIsUnknownAndAQuietOneIsZero() {
        assertThat(messages.activity(null, Period.WEEK).isUnknown()).isTrue();
        sample();
        test.sql("UPDATE plumbline.sampled_minute SET minute = minute - interval '10 minutes'");

        Activity hour = messages.activity("daily_by_model", Period.HOUR);
        assertThat(hour.steps()).hasSize(60);
        assertThat(hour.steps())
                .extracting(Activity.Step::delivered, Activity.Step::failed, Activity.Step::backlog)
                .containsOnly(tuple(null, null, null), tuple(0L, 0L, 0L))
                .containsOnlyOnce(tuple(0L, 0L, 0L));
        assertThat(hour.unknownMinutes()).isEqualTo(59);
    }

    @Test
    void onlyAWeekIsKept() {
        append(0, 1);
        Worker.drain(service, List.of());
        sample();
        test.sql("""
                UPDATE plumbline.queue_minute SET minute = minute - interval '169 hours';
                UPDATE plumbline.sampled_minute SET minute = minute - interval '169 hours'""");
        sample();
        assertThat(test.count("plumbline.queue_minute")).isZero();
        assertThat(test.count("plumbline.sampled_minute")).isOne();
    }

    private void append(int from, int to) {
        Fixtures.append(
                service,
                IntStream.range(from, to)
                        .mapToObj(n -> usage("e" + n, ACME, DAY, "1"))
                        .toArray(Entry[]::new));
    }

    private void sample() {
        test.sql("UPDATE plumbline.sampled_minute SET next_due = '-infinity'");
        new QueueSample(service).takeIfDue();
    }
}
