package dev.plumbline.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.plumbline.messaging.Outbox;
import java.time.Duration;
import java.time.Instant;

/** Prunes the oldest day of messages out of the large ledger's inbox. It keeps up if it outruns delivery. */
final class PruningBench {
    private PruningBench() {}

    static void run(Bench bench) {
        Db db = bench.large().db();
        var outbox = new Outbox(db.database());
        long messages = db.count("plumbline.outbox");
        long claims = db.count("plumbline.inbox");
        Instant oldest = Instant.ofEpochSecond(
                Long.parseLong(db.value("SELECT date_part('epoch', min(relayed_at))::bigint FROM plumbline.outbox")));
        Instant cutoff = oldest.plus(Duration.ofDays(1));
        long due = db.count("plumbline.outbox WHERE relayed_at < '" + cutoff + "'");

        outbox.retainFor(Duration.between(cutoff, db.database().now()));
        double seconds = db.timed(outbox::prune);
        outbox.retainFor(Duration.ofDays(30));

        long pruned = messages - db.count("plumbline.outbox");
        assertThat(pruned).isCloseTo(due, withinPercentage(2));
        assertThat(claims - db.count("plumbline.inbox")).isEqualTo(pruned * 4);
        bench.results().figure("pruning", pruned * 4 / seconds, "claims/s");
    }
}
