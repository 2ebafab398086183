package dev.plumbline.messaging;

import static dev.plumbline.testing.Fixtures.ACME;
import static dev.plumbline.testing.Fixtures.DAY;
import static dev.plumbline.testing.Fixtures.deliver;
import static dev.plumbline.testing.Fixtures.usage;
import static dev.plumbline.testing.Fixtures.use;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plumbline.app.deadletters.DeadLetterFilter;
import dev.plumbline.app.deadletters.DeadLetterPlan;
import dev.plumbline.app.deadletters.DeadLetters;
import dev.plumbline.app.messages.OwnMessages;
import dev.plumbline.db.Database;
import dev.plumbline.messaging.Inbox.Receipt;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.worker.Worker;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever an outside broker sends is delivered or on record. */
class EnvelopeTest {

    @AutoClose
    final TestDatabase test = TestDatabase.migrated();

    final Database service = test.as("plumbline_service");
    final List<Envelope> handled = new CopyOnWriteArrayList<>();
    final Subscriber shop = Subscriber.of(
                    "shop", List.of(), Handler.each((connection, envelope) -> handled.add(envelope)))
            .subscribe(service);

    @Test
    void oneWithNoPayloadIsDeliveredOnceAndPruned() {
        deliver(service, usage("a", ACME, DAY, "1"));
        for (String key : List.of("tombstone", "entry:a")) {
            assertThat(accept(key, "topic", null, null)).isEqualTo(Receipt.ACCEPTED);
            assertThat(accept(key, "topic", null, null)).isEqualTo(Receipt.DUPLICATE);
            assertThat(use(OwnMessages.class, service).payload("shop", new MessageKey(key)))
                    .isEmpty();
        }
        Worker.drain(service, List.of(shop));
        assertThat(handled).extracting(Envelope::payload).containsExactly(null, null);

        new Outbox(service).retainFor(Duration.ZERO);
        new Outbox(service).prune();
        assertThat(test.count("plumbline.inbox")).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"a\0b", "a\uD800b"})
    void textThatCannotBeStoredMakesADeadLetterThatCanBeRequeued(String bad) {
        for (Receipt receipt : List.of(Receipt.PARKED, Receipt.DUPLICATE)) {
            assertThat(List.of(
                            accept(bad, "topic", "north", "{}"),
                            accept("in-topic", bad, "north", "{}"),
                            accept("in-tenant", "topic", bad, "{}"),
                            accept("in-payload", "topic", "north", bad)))
                    .containsOnly(receipt);
        }
        assertThat(Worker.drain(service, List.of(shop))).isZero();

        var letters = use(DeadLetters.class, test.as("plumbline_admin"));
        DeadLetterPlan plan = letters.preview(DeadLetterPlan.Action.REQUEUE, DeadLetterFilter.ALL);
        assertThat(plan.groups())
                .singleElement()
                .satisfies(group -> assertThat(group.cause()).contains("NUL"));
        letters.carryOut(plan, "harmless", null);
        Worker.drain(service, List.of(shop));
        assertThat(handled)
                .hasSize(4)
                .allSatisfy(envelope -> assertThat(envelope.toString()).containsOnlyOnce("a�b"));
    }

    @Test
    void keysThatDifferOnlyInSuchTextAreDifferentMessages() {
        for (String key : List.of("a\0", "a\uD800", "a\uD801", "a?", "a�", "\0".repeat(1_024), "\0".repeat(1_023))) {
            assertThat(accept(key, "topic", null, "😀")).isNotEqualTo(Receipt.DUPLICATE);
        }
        assertThat(Worker.drain(service, List.of(shop))).isEqualTo(2);
    }

    @Test
    void oneWhoseTopicWasUnsubscribedStillReachesTheGroupThatItWasGivenTo() {
        Subscriber.of("shop", List.of("order.made"), shop.handler()).subscribe(service);
        test.sql("SELECT plumbline.remove_subscriptions('shop', 'order.made', 'unused')");
        assertThat(accept("late", "order.made", null, "{}")).isEqualTo(Receipt.ACCEPTED);
        Worker.drain(service, List.of(shop));
        assertThat(handled).extracting(Envelope::topic).containsExactly("order.made");
    }

    @Test
    void oneWithNoTopicIsRefusedInWords() {
        assertThatThrownBy(() -> accept("key", null, null, "{}")).hasMessageContaining("needs a topic");
    }

    private Receipt accept(String key, String topic, String tenant, String payload) {
        var envelope = new Envelope(new MessageKey(key), topic, tenant, payload, Instant.now());
        return service.write(handle -> new PostgresInbox(service).accept(handle.getConnection(), "shop", envelope));
    }
}
