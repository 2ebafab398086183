package dev.plumbline.torture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.db.Endpoint;
import dev.plumbline.testing.Fixtures;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.testing.TestKafka;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.StringDeserializer;

/** The packaged workers between two topics of a real broker, under faults. Every record must end once, somewhere. */
final class KafkaTorture implements AutoCloseable {

    enum Fault {
        KILL_WORKER,
        /** The database has committed a batch, and Kafka never hears of it. */
        KILL_AFTER_COMMIT,
        LOSE_BEFORE_COMMIT,
        /** For longer than its session, so that it wakes up with records whose partitions another has. */
        FREEZE_WORKER,
        REBALANCE,
        KILL_BROKER,
        DATABASE_AWAY,
        RESET_TO_ZERO
    }

    private static final Duration SESSION = Duration.ofSeconds(2);

    private final TestKafka broker = TestKafka.shared();
    private final String in = broker.topic(KafkaTraffic.PARTITIONS);
    private final String out = broker.topic(2);
    private final TestDatabase test = TestDatabase.migrated();
    private final Endpoint login = test.login("plumbline_service");
    private final List<Proxy> proxies = new ArrayList<>();
    private final List<Launcher.Child> workers = new ArrayList<>();
    private final Map<String, Long> figures = new LinkedHashMap<>();
    private final Map<String, String> settings;
    private final Launcher launcher;
    private final Path properties;
    private final Random random;
    private final KafkaTraffic traffic;

    KafkaTorture(String name, long seed, int workerCount, int recordsPerSecond) {
        Path folder = Path.of("target", "torture", name).toAbsolutePath();
        Programs.write(folder.resolve("seed"), String.valueOf(seed));
        random = new Random(seed);
        launcher = new Launcher(folder);
        settings = Map.of(
                "group.id", in,
                "session.timeout.ms", String.valueOf(SESSION.toMillis()),
                "heartbeat.interval.ms", "200",
                "reconnect.backoff.max.ms", "200",
                "default.api.timeout.ms", "3000");
        properties = TestKafka.write(folder.resolve("kafka.properties"), broker.client(settings));
        for (int i = 0; i < workerCount; i++) {
            proxies.add(new Proxy(() -> Proxy.portOf(login)));
            workers.add(start(i));
        }
        // A message that is relayed before the first worker has subscribed is not published.
        Waits.until("the publishing group", () -> test.count("plumbline.worker") > 0);
        traffic = new KafkaTraffic(broker, in, seed, recordsPerSecond);
        awaitProgress();
    }

    private Launcher.Child start(int worker) {
        return launcher.jar(
                proxies.get(worker).to(login),
                "worker",
                "--kafka",
                properties.toString(),
                "--consume",
                in,
                "--publish",
                out);
    }

    void inject(Fault fault) {
        figures.merge(fault.name(), 1L, Long::sum);
        settleADeadLetter();
        int victim = random.nextInt(workers.size());
        switch (fault) {
            case KILL_WORKER -> replace(victim);
            case KILL_AFTER_COMMIT -> {
                strike(proxies.get(victim).cutAt("take_records", Proxy.Moment.AFTER_COMMIT, workers.get(victim)::kill));
                replace(victim);
            }
            case LOSE_BEFORE_COMMIT ->
                strike(proxies.get(victim).cutAt("take_records", Proxy.Moment.BEFORE_COMMIT, () -> {}));
            case FREEZE_WORKER -> {
                strike(proxies.get(victim)
                        .cutAt("take_records", Proxy.Moment.AFTER_COMMIT, () -> signal("STOP", victim)));
                Waits.pause(SESSION.toMillis() * 2);
                signal("CONT", victim);
            }
            case REBALANCE -> joinAndLeave();
            case KILL_BROKER -> {
                broker.kill();
                broker.start();
            }
            case DATABASE_AWAY -> {
                proxies.forEach(Proxy::goDown);
                Waits.pause(SESSION.toMillis() + 500);
                proxies.forEach(Proxy::comeUp);
            }
            case RESET_TO_ZERO -> {
                workers.forEach(Launcher.Child::kill);
                broker.resetOffsets(in, in, 0);
                for (int i = 0; i < workers.size(); i++) {
                    workers.set(i, start(i));
                }
            }
        }
        awaitProgress();
    }

    private void replace(int worker) {
        workers.get(worker).kill();
        workers.set(worker, start(worker));
    }

    private static void strike(CompletableFuture<Boolean> trap) {
        Waits.until("the worker's next batch", trap::isDone);
    }

    private void signal(String name, int worker) {
        var kill = new ProcessBuilder(
                "sh",
                "-c",
                "kill -" + name + " " + workers.get(worker).process().pid());
        assertThat(Programs.start(kill).onExit().join().exitValue()).isZero();
    }

    /** Another member takes some partitions, reads on in them, commits nothing and leaves. */
    private void joinAndLeave() {
        var other = broker.client(settings);
        other.put("enable.auto.commit", "false");
        try (var consumer = new KafkaConsumer<>(other, new StringDeserializer(), new StringDeserializer())) {
            consumer.subscribe(List.of(in));
            Waits.until(
                    "a share of the partitions",
                    () -> !consumer.poll(Duration.ofMillis(50)).isEmpty());
        }
    }

    /** Bills the oldest under a new id, or discards it. Reading it again must undo neither. */
    private void settleADeadLetter() {
        for (String key : test.column("SELECT message_key FROM plumbline.unbilled_call WHERE state = 'dead' LIMIT 1")) {
            boolean bill = figures.merge("dead letters settled", 1L, Long::sum) % 2 == 1;
            if (bill) {
                test.sql("UPDATE plumbline.inbox SET payload = '" + traffic.expect("mended-" + key)
                        + "' WHERE message_key = '" + key + "'");
            }
            test.sql("SELECT plumbline.act_on_dead_letters('" + (bill ? "requeue" : "discard")
                    + "', 'Torture', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{plumbline_intake}', '{" + key + "}')");
        }
    }

    private void awaitProgress() {
        // A worker that finds no database at its very start ends, as it would for a wrong address.
        workers.forEach(worker -> Waits.until(
                "a worker's start",
                () -> !worker.process().isAlive() || Programs.read(worker.log()).contains("Worker started")));
        long before = test.count("plumbline.ledger_entry");
        Waits.until("new entries", () -> {
            workers.forEach(worker ->
                    assertThat(worker.process().isAlive()).as("%s", worker).isTrue());
            return test.count("plumbline.ledger_entry") > before + 20;
        });
    }

    /** Lets the workers catch up, and compares everything with what the broker acknowledged. */
    Map<String, Long> finishAndCheck() {
        long sent = traffic.finish();
        Waits.until("the last offsets", () -> broker.committed(in, in) == sent);
        Waits.until(
                "the last deliveries",
                () -> test.count("plumbline.outbox WHERE relayed_at IS NULL") == 0
                        && test.count("plumbline.inbox WHERE state = 'pending'") == 0);

        assertThat(test.column("SELECT concat_ws(' ', id, account_id, amount) FROM plumbline.ledger_entry ORDER BY id"))
                .isEqualTo(traffic.entries());
        assertThat(test.column("SELECT message_key FROM plumbline.inbox_event WHERE kind = 'parked' ORDER BY 1"))
                .as("each bad record became a dead letter once")
                .isEqualTo(traffic.badRecords());
        long settled = figures.getOrDefault("dead letters settled", 0L);
        assertThat(test.count("plumbline.unbilled_call"))
                .isEqualTo(traffic.badRecords().size() - settled);
        assertThat(test.count("plumbline.inbox WHERE state = 'dead' AND consumer_group <> 'plumbline_intake'"))
                .isZero();
        assertThat(Fixtures.wrongCells(test)).isEmpty();
        assertThat(test.value("SELECT sum(spent) FROM plumbline.budget_counter"))
                .isEqualTo(test.value("SELECT sum(amount) FROM plumbline.ledger_entry"));

        List<String> published = broker.readAll(out).stream()
                .map(record ->
                        new String(record.headers().lastHeader("message_key").value(), UTF_8) + " " + record.key())
                .toList();
        assertThat(published.stream().distinct().sorted().toList())
                .isEqualTo(test.column(
                        "SELECT 'entry:' || id || ' ' || account_id FROM plumbline.ledger_entry ORDER BY id"));

        figures.put("records", sent);
        figures.put("entries", (long) traffic.entries().size());
        figures.put("dead letters", (long) traffic.badRecords().size());
        figures.put("published", (long) published.size());
        Programs.write(properties.resolveSibling("figures"), figures + "\n");
        return figures;
    }

    @Override
    public void close() {
        traffic.close();
        launcher.close();
        proxies.forEach(Proxy::close);
        test.close();
    }
}
