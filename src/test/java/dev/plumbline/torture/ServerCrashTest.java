package dev.plumbline.torture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.plumbline.db.Database;
import dev.plumbline.db.Schema;
import dev.plumbline.internal.Sql;
import dev.plumbline.messaging.PostgresInbox;
import dev.plumbline.messaging.Retries;
import dev.plumbline.messaging.Subscriber;
import dev.plumbline.testing.PrivateServer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "It kills with SIGKILL")
class ServerCrashTest {

    @AutoClose
    private final PrivateServer server = PrivateServer.start();

    @Test
    void aMessageThatCrashesTheServerIsSetApartAndDelayedAndNoAttemptIsCounted() {
        var crashes = new AtomicInteger();
        var subscriber = Subscriber.of("group", List.of(), (connection, batch) -> {
                    if (batch.keys().contains("fatal")) {
                        crashes.incrementAndGet();
                        server.crash();
                    }
                })
                .withRetries(new Retries(1, Duration.ofHours(1), Duration.ofHours(1)));
        try (var database = Database.open(server.endpoint(), Database.Use.WORKER)) {
            Schema.migrate(database);
            subscriber.subscribe(database);
            database.execute(Sql.of("""
                    SELECT plumbline.inbox_accept('group', key, 'topic', NULL, '', now())
                    FROM unnest('{before,fatal,later}'::text[]) key"""));
            var inbox = new PostgresInbox(database);

            Waits.until("nothing is due, or the server keeps crashing", () -> {
                int before = crashes.get();
                Throwable failure = catchThrowable(() -> inbox.deliver(subscriber));
                if (crashes.get() > before) {
                    server.restart();
                }
                return crashes.get() > 4 || (failure == null && !inbox.hasDue(subscriber));
            });

            assertThat(crashes).hasValue(4);
            assertThat(database.read(
                            Sql.of(
                                            "SELECT concat_ws(' ', message_key, state, attempts) FROM plumbline.inbox ORDER BY 1")
                                    ::texts))
                    .containsExactly("before done 0", "fatal pending 0", "later done 0");
        }
    }
}
