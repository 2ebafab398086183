package dev.plumbline.messaging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.testing.TestDatabase;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** What any inbox must do, judged by the handler's effects and the claims that it leaves. */
final class InboxContract {

    static final Map<String, Consumer<InboxContract>> BEHAVIOURS = new LinkedHashMap<>();

    static {
        BEHAVIOURS.put("a message is applied once, and is then done", InboxContract::appliedOnce);
        BEHAVIOURS.put("a message with no tenant is applied once too", InboxContract::noTenant);
        BEHAVIOURS.put("a copy that arrives early makes no second claim", InboxContract::earlyCopy);
        BEHAVIOURS.put("a copy that arrives after delivery adds nothing", InboxContract::lateCopy);
        BEHAVIOURS.put("the tenant is no part of a claim's identity", InboxContract::otherTenant);
        BEHAVIOURS.put("the tenant is kept for display", InboxContract::tenantKept);
        BEHAVIOURS.put("each group applies a message once", InboxContract::twoGroups);
        BEHAVIOURS.put("a failed handler leaves no effect", InboxContract::noEffect);
        BEHAVIOURS.put("a failure advances the attempts, and the retry waits", InboxContract::attemptsAdvance);
        BEHAVIOURS.put("a retry that succeeds is applied once", InboxContract::retrySucceeds);
        BEHAVIOURS.put("after the limit a message is dead, with its errors", InboxContract::dies);
        BEHAVIOURS.put("only the failing message of a batch uses an attempt", InboxContract::onlyTheFailing);
        BEHAVIOURS.put("competing consumers apply each message once", InboxContract::competing);
    }

    private final TestDatabase test;
    private final Inbox inbox;

    InboxContract(TestDatabase test, Inbox inbox) {
        this.test = test;
        this.inbox = inbox;
        test.sql(
                "TRUNCATE plumbline.inbox, plumbline.inbox_event; DROP TABLE IF EXISTS effect; CREATE TABLE effect (what text)");
    }

    private void appliedOnce() {
        Subscriber group = subscriber("g", key -> false);
        send("g", "m", "north");
        runOut(group);
        assertThat(effects()).containsExactly("g m");
        assertThat(claims()).containsExactly("m done 0");
    }

    private void noTenant() {
        Subscriber group = subscriber("g", key -> false);
        send("g", "m", null);
        runOut(group);
        assertThat(effects()).containsExactly("g m");
    }

    private void earlyCopy() {
        subscriber("g", key -> false);
        assertThat(send("g", "m", "north")).isEqualTo(Inbox.Receipt.ACCEPTED);
        assertThat(send("g", "m", "north")).isEqualTo(Inbox.Receipt.DUPLICATE);
        assertThat(claims()).hasSize(1);
    }

    private void lateCopy() {
        Subscriber group = subscriber("g", key -> false);
        send("g", "m", "north");
        inbox.deliver(group);
        send("g", "m", "north");
        runOut(group);
        assertThat(effects()).containsExactly("g m");
    }

    private void otherTenant() {
        subscriber("g", key -> false);
        send("g", "m", "north");
        assertThat(send("g", "m", "south")).isEqualTo(Inbox.Receipt.DUPLICATE);
    }

    private void tenantKept() {
        subscriber("g", key -> false);
        send("g", "m", "north");
        assertThat(test.column("SELECT tenant FROM plumbline.inbox")).containsExactly("north");
    }

    private void twoGroups() {
        Subscriber one = subscriber("g", key -> false);
        Subscriber other = subscriber("h", key -> false);
        send("g", "m", "north");
        send("h", "m", "north");
        runOut(one);
        runOut(other);
        assertThat(effects()).containsExactly("g m", "h m");
    }

    private void noEffect() {
        Subscriber group = subscriber("g", key -> true);
        send("g", "m", "north");
        runOut(group);
        assertThat(effects()).isEmpty();
    }

    private void attemptsAdvance() {
        Subscriber group = subscriber("g", key -> true);
        send("g", "m", "north");
        inbox.deliver(group);
        assertThat(claims()).containsExactly("m pending 1");
        assertThat(inbox.deliver(group)).isZero();
    }

    private void retrySucceeds() {
        Subscriber failing = subscriber("g", key -> true);
        send("g", "m", "north");
        inbox.deliver(failing);
        runOut(subscriber("g", key -> false));
        assertThat(effects()).containsExactly("g m");
    }

    private void dies() {
        Subscriber group = subscriber("g", key -> true);
        send("g", "m", "north");
        runOut(group);
        assertThat(claims()).containsExactly("m dead 3");
        assertThat(test.column("SELECT attempt || ' ' || error FROM plumbline.inbox_event ORDER BY id"))
                .containsExactly(
                        "1 IllegalStateException: refused m",
                        "2 IllegalStateException: refused m",
                        "3 IllegalStateException: refused m");
    }

    private void onlyTheFailing() {
        Subscriber group = subscriber("g", "b"::equals);
        List.of("a", "b", "c").forEach(key -> send("g", key, "north"));
        runOut(group);
        assertThat(claims()).containsExactly("a done 0", "b dead 3", "c done 0");
        assertThat(effects()).containsExactly("g a", "g c");
    }

    private void competing() {
        Subscriber group = subscriber("g", key -> false).withBatchSize(7);
        IntStream.range(0, 60).forEach(i -> send("g", "m" + i, "north"));
        IntStream.range(0, 3)
                .mapToObj(i -> CompletableFuture.runAsync(
                        () -> {
                            while (inbox.deliver(group) > 0) {
                                Thread.onSpinWait();
                            }
                        },
                        task -> new Thread(task).start()))
                .toList()
                .forEach(CompletableFuture::join);
        runOut(group);
        assertThat(effects()).hasSize(60).doesNotHaveDuplicates();
    }

    /** Its handler writes its effect first and fails afterwards, so that a missing rollback shows. */
    private Subscriber subscriber(String group, Predicate<String> fails) {
        Handler handler = Handler.each((connection, envelope) -> {
            try (var statement = connection.prepareStatement("INSERT INTO effect VALUES (?)")) {
                statement.setString(1, group + " " + envelope.payload());
                statement.execute();
            }
            if (fails.test(envelope.payload())) {
                throw new IllegalStateException("refused " + envelope.payload());
            }
        });
        var anHour = Duration.ofHours(1);
        return Subscriber.of(group, List.of(), handler)
                .withRetries(new Retries(3, anHour, anHour))
                .subscribe(test.database());
    }

    private Inbox.Receipt send(String group, String key, String tenant) {
        var envelope = new Envelope(new MessageKey(key), "topic", tenant, key, Instant.now());
        return test.database().write(handle -> inbox.accept(handle.getConnection(), group, envelope));
    }

    /** Delivers more often than any message has attempts, letting every timer run out in between. */
    private void runOut(Subscriber subscriber) {
        for (int round = 0; round < 5; round++) {
            test.sql("UPDATE plumbline.inbox SET due_at = now() WHERE state = 'pending'");
            inbox.deliver(subscriber);
        }
    }

    private List<String> effects() {
        return test.column("SELECT what FROM effect ORDER BY 1");
    }

    private List<String> claims() {
        return test.column("SELECT concat_ws(' ', message_key, state, attempts) FROM plumbline.inbox ORDER BY 1");
    }
}
