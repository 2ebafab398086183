package dev.plumbline.torture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.deadletters.DeadLetterPlan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.io.file.PathUtils;

/**
 * One run. The seed fixes the entries, the order of the faults and the step that each one strikes; how the processes
 * interleave is up to the machine.
 */
final class Torture implements AutoCloseable {

    /**
     * A run's size and seed.
     *
     * @param largestBatch of a producer, which sets the load
     */
    record Settings(long seed, int largestBatch, Duration rebuildEvery) {}

    private static final String PRUNED_REPEATS =
            "plumbline.inbox JOIN torture.seen USING (consumer_group, message_key) WHERE state = 'dead'";

    private final Settings settings;
    private final Rig rig;
    private final FinalChecks checks;
    private final List<Fault> injected = new ArrayList<>();
    private final StringBuilder journal = new StringBuilder();
    private final long start = System.nanoTime();

    /** Keeps the processes' logs, the journal of faults and the figures in target/torture, under the name. */
    Torture(String name, Settings settings, Server server, int port) throws IOException {
        Path folder = Path.of("target", "torture", name).toAbsolutePath();
        if (Files.exists(folder)) {
            PathUtils.deleteDirectory(folder);
        }
        System.out.println("Torture with -Dtorture.seed=" + settings.seed() + ", logs in " + folder);
        this.settings = settings;
        this.rig = new Rig(settings, folder, server, port);
        this.checks = new FinalChecks(rig.site, rig.acknowledged);
    }

    Rig rig() {
        return rig;
    }

    /**
     * Half of the faults that kill nothing come first. No process has died by then, so no innocent message may have
     * lost an attempt. The rest then come mixed with the kills.
     */
    void injectFaults(int atLeast) {
        rig.startWorkers(List.of(List.of(), List.of()));
        rig.startTraffic("");
        var later = new ArrayList<Fault>();
        var first = new EnumMap<Fault, Boolean>(Fault.class);
        for (Fault fault : Fault.deck(atLeast, rig.random)) {
            if (!fault.kills() && first.merge(fault, true, (before, now) -> !before)) {
                inject(fault);
            } else {
                later.add(fault);
            }
        }
        rig.awaitDelivery();
        rig.until(
                "no innocent message has lost an attempt to an outage",
                () -> checks.wronglyCharged().isEmpty());
        assertThat(rig.workers).as("workers, none of which was killed").allMatch(worker -> worker.deaths() == 0);
        later.forEach(this::inject);
    }

    void inject(Fault fault) {
        note(fault.name());
        fault.inject(rig);
        injected.add(fault);
        Waits.pause(rig.random.nextInt(300));
    }

    /** Calls of a handler for one message that committed. What a rebuild counted is not among them. */
    long deliveries() {
        return rig.site.number("""
                SELECT (SELECT sum(entries) FROM plumbline.daily_summary) + (SELECT count(*) FROM torture.seen)
                    - (SELECT coalesce(sum(messages_settled), 0) FROM plumbline.rebuild)""");
    }

    /** Lets the consumers alone bring the summaries up to the ledger, checks everything, and returns the figures. */
    Map<String, Long> finishAndCheck() {
        rig.until("the broker has repeated a pruned message", () -> rig.site.count(PRUNED_REPEATS) > 0);
        rig.until(
                "scheduled rebuilds have run",
                () -> rig.site.count("plumbline.rebuild WHERE scheduled AND status = 'finished'") > 1);
        note("Finishing");
        rig.finishTraffic();
        rig.site.sql("UPDATE plumbline.rebuild_schedule SET next_due = 'infinity'");
        rig.site.sql("UPDATE torture.poison SET works = false");
        rig.until("every message is done or dead", this::isAtRest);
        for (String group : Cells.TABLES) {
            rig.staff.act(DeadLetterPlan.Action.RESTORE, group);
            rig.staff.act(DeadLetterPlan.Action.REQUEUE, group);
        }
        rig.until("the requeued messages are done", this::isAtRest);
        rig.finishWatching();

        note("Checking");
        rig.correctors.check(rig.acknowledged);
        checks.check(settings.rebuildEvery());
        FinalChecks.none(
                "deadlocks",
                rig.server
                        .log()
                        .lines()
                        .filter(line -> line.contains("deadlock detected"))
                        .toList());
        Map<String, Long> figures = figures();
        String report = figures.entrySet().stream()
                .map(figure -> figure.getKey() + ": " + figure.getValue() + "\n")
                .collect(Collectors.joining());
        System.out.print(report);
        Programs.write(rig.folder.resolve("figures.txt"), report);
        assertThat(figures)
                .as("what the run must have exercised")
                .allSatisfy((name, count) -> assertThat(count).as(name).isPositive());
        return figures;
    }

    private boolean isAtRest() {
        return rig.site.number("""
                SELECT (SELECT count(*) FROM plumbline.outbox WHERE relayed_at IS NULL)
                    + (SELECT count(*) FROM plumbline.inbox WHERE state = 'pending')""") == 0;
    }

    private Map<String, Long> figures() {
        var figures = new LinkedHashMap<String, Long>();
        figures.put("seconds", elapsed().toSeconds());
        figures.put("server version", rig.site.number("SELECT current_setting('server_version_num')::int"));
        figures.put("faults", (long) injected.size());
        figures.put(
                "worker deaths",
                rig.workers.stream().mapToLong(SupervisedWorker::deaths).sum());
        figures.put("entries", (long) rig.acknowledged.entries().size());
        figures.put("deliveries", deliveries());
        figures.put("repeats by the broker", rig.broker.repeats());
        figures.put("repeats that came after pruning", rig.site.count(PRUNED_REPEATS));
        figures.put("messages pruned", rig.pruned.get());
        figures.put("rebuilds", rig.site.count("plumbline.rebuild"));
        figures.put("scheduled rebuilds", rig.site.count("plumbline.rebuild WHERE scheduled"));
        figures.put(
                "messages counted by rebuilds", rig.site.number("SELECT sum(messages_settled) FROM plumbline.rebuild"));
        figures.put("corrections applied", rig.correctors.applied());
        figures.put("corrections refused", rig.correctors.lost());
        figures.put("snapshots checked", rig.snapshots.get());
        figures.put("snapshots with uncounted entries", rig.busySnapshots.get());
        injected.stream().sorted().forEach(fault -> figures.merge(fault.name(), 1L, Long::sum));
        return figures;
    }

    void note(String event) {
        journal.append(elapsed().toMillis()).append(" ms ").append(event).append('\n');
        Programs.write(rig.folder.resolve("journal.txt"), journal.toString());
    }

    private Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - start);
    }

    @Override
    public void close() throws Exception {
        note("End");
        rig.close();
        Programs.write(rig.folder.resolve("server.log"), rig.server.log());
    }
}
