package dev.plumbline.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.worker.Worker;
import java.util.List;

/** A backlog in the outbox, relayed and delivered to the four summaries, against db-scheduler. */
final class DeliveryBench {
    private static final int ENTRIES = Math.min(30_000, Bench.LARGE / 20);
    private static final int DELIVERIES = ENTRIES * 4;

    private DeliveryBench() {}

    static void run(Bench bench) {
        race(bench, bench.small(), 1);
        SkewedLedger large = bench.large();
        bench.results().ratio("delivery", race(bench, large, Bench.ROUNDS));

        // Random ids land all over the indexes. These do so by taking their first half from a time in the history.
        var scattered = new Timing();
        for (int round = 0; round < Bench.ROUNDS; round++) {
            scattered.add(deliver(
                    large, """
                    (SELECT to_hex((date_part('epoch', at) * 1e6)::bigint) || right(id, 13), %s
                     FROM (SELECT *, since + random() * (now() - since) AS at
                           FROM %s, (SELECT min(relayed_at) AS since FROM plumbline.outbox) history) placed) calls""".formatted(SkewedLedger.COLUMNS.substring("id, ".length()), large.newCalls(ENTRIES))));
        }
        PlainSummary.assertEqualToLedger(large.db(), PlainSummary.OWN, large.afterLoad());
        bench.results().figure("delivery.large.random_ids", DELIVERIES / scattered.median(), "/s");
    }

    private static double race(Bench bench, SkewedLedger ledger, int peerRounds) {
        Db db = ledger.db();
        String name = "delivery." + ledger.size();
        PlainSummary.copy(db, SkewedLedger.within(ledger.afterLoad()));
        var product = new Timing();
        var peer = new Timing();
        try (var scheduler = new SchedulerPeer(db)) {
            String warmUp = ledger.newCalls(ENTRIES / 10);
            db.run(SkewedLedger.append(warmUp));
            Worker.drain(db.database(), List.of());
            scheduler.deliver(warmUp, SchedulerPeer.THREADS.get(0));
            for (int round = 0; round < Bench.ROUNDS; round++) {
                String calls = ledger.newCalls(ENTRIES);
                product.add(deliver(ledger, calls));
                if (round < peerRounds) {
                    int threads = SchedulerPeer.THREADS.get(round % SchedulerPeer.THREADS.size());
                    double seconds = scheduler.deliver(calls, threads);
                    bench.results().figure(name + ".peer." + threads + "_threads", DELIVERIES / seconds, "/s");
                    peer.add(seconds);
                    PlainSummary.assertEqualToLedger(db, PlainSummary.COPIES, ledger.afterLoad());
                }
            }
        }
        PlainSummary.assertEqualToLedger(db, PlainSummary.OWN, ledger.afterLoad());
        bench.results().figure(name + ".product", DELIVERIES / product.median(), "/s");
        double ratio = peer.percentile(1) / product.median();
        bench.results().figure(name + ".ratio", ratio, "x the peer's best round");
        return ratio;
    }

    private static double deliver(SkewedLedger ledger, String calls) {
        Db db = ledger.db();
        db.run(SkewedLedger.append(calls));
        return db.timed(() -> assertThat(Worker.drain(db.database(), List.of())).isEqualTo(DELIVERIES));
    }
}
