package dev.plumbline.messaging;

import dev.plumbline.db.Database;
import dev.plumbline.internal.Sql;
import dev.plumbline.internal.Timeouts;
import java.sql.Connection;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One batch on its way through a handler: one transaction picks it, and a second claims and handles it. */
final class Delivery {

    private record Taken(List<String> keys, @Nullable Instant at) {}

    private final String id = UUID.randomUUID().toString();
    private final Database database;
    private final Subscriber subscriber;
    private final HandlerRunner runner;
    private Taken taken = new Taken(List.of(), null);

    Delivery(Database database, Subscriber subscriber, HandlerRunner runner) {
        this.database = database;
        this.subscriber = subscriber;
        this.runner = runner;
    }

    /** Returns how many messages were picked. Throws {@link HandlerRunner.Failed} if the handler is to blame. */
    int run(String lane, int limit) {
        Sql pick = sql("SELECT plumbline.inbox_pick(:id::uuid, :group, :lane::plumbline.claim_lane, :limit, :topics)")
                .with("topics", subscriber.topics())
                .with("lane", lane)
                .with("limit", limit);
        long picked = database.write(Timeouts.SHORT, pick::number);
        if (picked > 0 && lane.equals("alone") && wasOftenInterrupted()) {
            handleWithSecondConnection();
        } else if (picked > 0) {
            handle(null);
        }
        return (int) picked;
    }

    /** The statement that records a failure of the handler. */
    Sql failed(Failure failure) {
        return sql("SELECT plumbline.inbox_fail(:id::uuid, 'failed', :error, :stack)")
                .with("error", failure.error())
                .with("stack", failure.stackTrace());
    }

    /** The statement that records an interruption. It changes nothing if the delivery did commit. */
    Sql interrupted() {
        return sql("SELECT plumbline.inbox_release(:id::uuid, :group, :keys, :at::timestamptz)")
                .with("keys", taken.keys())
                .with("at", taken.at());
    }

    /** The statement that leaves the batch as it was before it was picked. */
    Sql putBack() {
        return sql("SELECT plumbline.inbox_put_back(:id::uuid)");
    }

    private boolean wasOftenInterrupted() {
        return database.write(Timeouts.SHORT, sql("SELECT plumbline.inbox_often_interrupted(:id::uuid)::int")::number)
                > 0;
    }

    /** The second connection is in a transaction, so that a pooler keeps it on one connection to the server. */
    private void handleWithSecondConnection() {
        database.write(Timeouts.SHORT, second -> {
            Sql.of("SELECT set_config('idle_in_transaction_session_timeout', :timeout, true)")
                    .with("timeout", String.valueOf(timeout().toMillis()))
                    .texts(second);
            handle(second.getConnection());
            return true;
        });
    }

    private void handle(@Nullable Connection second) {
        // The server ends this transaction by itself if the whole process freezes inside it. A wait for someone
        // else's lock ends before the handler's time does, so that it is not taken for a handler that hangs.
        Sql take = sql("""
                        SELECT plumbline.inbox_take(:id::uuid) AS keys, now() AS at
                        FROM set_config('idle_in_transaction_session_timeout', :timeout, true) idle,
                             set_config('lock_timeout', :lockWait, true) locks""")
                .with("timeout", String.valueOf(timeout().toMillis()))
                .with("lockWait", String.valueOf(subscriber.timeout().toMillis() / 2));
        database.write(timeout(), handle -> {
            taken = take.one(handle, row -> new Taken(row.texts("keys"), row.instant("at")));
            if (!taken.keys().isEmpty()) {
                runner.run(subscriber, handle.getConnection(), second, new Batch(subscriber.group(), taken.keys()));
            }
            return true;
        });
    }

    private Duration timeout() {
        return subscriber.timeout().plus(Timeouts.SHORT);
    }

    private Sql sql(String statement) {
        return Sql.of(statement).with("id", id).with("group", subscriber.group());
    }
}
