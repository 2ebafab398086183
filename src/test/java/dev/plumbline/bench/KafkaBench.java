package dev.plumbline.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.kafka.Kafka;
import dev.plumbline.testing.TestKafka;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** A backlog in a topic, read into the ledger, against a plain consumer with batched JDBC inserts. */
final class KafkaBench {

    private static final int RECORDS = Integer.getInteger("bench.kafka.records", 100_000);
    private static final int PARTITIONS = 6;

    private final Bench bench;
    private final TestKafka broker = TestKafka.shared();
    private int runs;

    /** @param ledger the fingerprint of what the records must give */
    private record Backlog(String topic, int records, String ledger) {}

    private KafkaBench(Bench bench) {
        this.bench = bench;
    }

    static void run(Bench bench) {
        new KafkaBench(bench).race();
    }

    private void race() {
        Backlog warmUp = backlog(RECORDS / 4, 0);
        Backlog clean = backlog(RECORDS, 0);
        var sides = new LinkedHashMap<String, BiConsumer<Db, Backlog>>();
        sides.put(
                "product",
                (db, backlog) -> Kafka.of(client())
                        .toLedger(db.database(), backlog.topic())
                        .drain());
        sides.put(
                "peer",
                (db, backlog) ->
                        new PlainConsumer(client(), db.endpoint(), true).read(backlog.topic(), backlog.records(), 1));
        sides.put(
                "peer.default_driver",
                (db, backlog) ->
                        new PlainConsumer(client(), db.endpoint(), false).read(backlog.topic(), backlog.records(), 1));
        sides.put(
                "peer.three_threads",
                (db, backlog) ->
                        new PlainConsumer(client(), db.endpoint(), true).read(backlog.topic(), backlog.records(), 3));

        var timings = new LinkedHashMap<String, Timing>();
        sides.values().forEach(side -> timed(side, warmUp));
        for (int round = 0; round < Bench.ROUNDS; round++) {
            sides.forEach((name, side) ->
                    timings.computeIfAbsent(name, first -> new Timing()).add(timed(side, clean)));
        }
        timings.forEach(
                (name, timing) -> bench.results().figure("kafka." + name + ".rate", RECORDS / timing.median(), "/s"));
        bench.results().ratio("kafka", bench.results().race("kafka", timings.get("product"), timings.get("peer")));

        Backlog spoiled = backlog(RECORDS, RECORDS / 100);
        bench.results()
                .figure(
                        "kafka.product.one_percent_malformed",
                        spoiled.records() / timed(sides.get("product"), spoiled),
                        "/s");
    }

    /** Each run is a new consumer group. */
    private Properties client() {
        return broker.client(Map.of("group.id", "bench-" + ++runs));
    }

    /** Into an empty ledger. Both sides run its trigger, and neither delivers the messages. */
    private double timed(BiConsumer<Db, Backlog> side, Backlog backlog) {
        try (Db db = bench.withAccounts("kafka")) {
            db.run("ANALYZE plumbline.account");
            double seconds = db.timed(() -> side.accept(db, backlog));
            assertThat(db.fingerprint(SkewedLedger.COLUMNS, "plumbline.ledger_entry"))
                    .isEqualTo(backlog.ledger());
            assertThat(db.count("plumbline.outbox") + db.count("plumbline.unbilled_call"))
                    .isEqualTo(backlog.records());
            assertThat(broker.committed("bench-" + runs, backlog.topic())).isEqualTo(backlog.records());
            return seconds;
        }
    }

    private Backlog backlog(int calls, int malformed) {
        try (Db db = bench.withAccounts("kafka")) {
            db.run("CREATE TABLE sent AS SELECT * FROM " + SkewedLedger.newCalls(db, calls));
            List<String> records = db.column("""
                    SELECT json_strip_nulls(to_json(record))::text FROM (
                        SELECT id, account_id AS account, used_at AS time, amount::text, currency, model, feature, api_key,
                               input_tokens, output_tokens, input_price::text, output_price::text
                        FROM sent ORDER BY used_at) record""");
            String topic = broker.topic(PARTITIONS);
            for (int partition = 0; partition < PARTITIONS; partition++) {
                int own = partition;
                broker.send(
                        topic,
                        partition,
                        Map.of(),
                        IntStream.range(0, calls)
                                .filter(n -> n / 100 % PARTITIONS == own)
                                .boxed()
                                .<byte[]>mapMulti((n, out) -> {
                                    out.accept(records.get(n).getBytes(UTF_8));
                                    if (malformed > 0 && n % (calls / malformed) == 0) {
                                        out.accept(records.get(n)
                                                .replace("USD", "dollars")
                                                .getBytes(UTF_8));
                                    }
                                })
                                .toList());
            }
            return new Backlog(topic, calls + malformed, db.fingerprint(SkewedLedger.COLUMNS, "sent"));
        }
    }
}
