package dev.plumbline.bench;

import static dev.plumbline.testing.Fixtures.use;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.health.Health;
import dev.plumbline.app.messages.Claim;
import dev.plumbline.app.messages.ClaimFilter;
import dev.plumbline.app.messages.Messages;
import dev.plumbline.db.Database;
import dev.plumbline.worker.Worker;
import java.util.LinkedHashMap;
import java.util.List;

/** The queries behind the Messages screen and the Overview's findings, with few done claims and with millions. */
final class MessagesBench {
    private static final int PAGE = 200;

    private MessagesBench() {}

    static void run(Bench bench) {
        for (SkewedLedger ledger : bench.both()) {
            Database database = ledger.db().database();
            ledger.db().run(SkewedLedger.append(ledger.newCalls(2_000)));
            Worker.drain(database, List.of());
            ledger.db().run("VACUUM (ANALYZE) plumbline.outbox, plumbline.inbox");
            var messages = use(Messages.class, database);
            var done = new ClaimFilter("daily_by_model", Claim.State.DONE, null);
            var dead = new ClaimFilter(null, Claim.State.DEAD, null);

            var queries = new LinkedHashMap<String, Runnable>();
            queries.put("queues", () -> assertThat(messages.queues().backlog()).isZero());
            queries.put(
                    "done", () -> assertThat(messages.claims(done).first(PAGE)).hasSize(PAGE));
            queries.put("count", () -> assertThat(messages.count(done)).isPositive());
            queries.put(
                    "dead", () -> assertThat(messages.claims(dead).first(PAGE)).isEmpty());
            queries.put(
                    "outbox",
                    () -> assertThat(messages.outbox(true).first(PAGE)).hasSize(PAGE));
            queries.put(
                    "findings",
                    () -> assertThat(use(Health.class, database).quick()).hasSize(1));

            String name = "messages." + ledger.size() + ".";
            bench.results().figure(name + "claims", (double) ledger.db().count("plumbline.inbox"), "done claims");
            queries.forEach((query, work) -> bench.results().figure(name + query, Timing.millis(15, work), "ms"));
        }
    }
}
