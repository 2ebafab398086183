package dev.plumbline.torture;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The long run, which only {@code mvn -Ptorture verify} starts. */
class LongTorture {

    private static final long SEED = Long.getLong("torture.seed", 1);
    private static final int FAULTS = Integer.getInteger("torture.faults", 200);
    private static final long DELIVERIES = Long.getLong("torture.deliveries", 1_000_000);
    private static final Duration REBUILD_EVERY = Duration.ofSeconds(5);

    @BeforeAll
    static void findThePrograms() {
        Stream.of("initdb", "postgres", "pg_dump", "pg_restore", "pgbouncer", "faketime")
                .forEach(Programs::find);
    }

    @Test
    void staysExactUnderLoad(@TempDir Path folder) throws Exception {
        var settings = new Torture.Settings(SEED, 200, REBUILD_EVERY);
        try (var server = new EmbeddedServer(folder);
                var torture = new Torture("long", settings, server, Proxy.portOf(server.owner()))) {
            torture.injectFaults(FAULTS);
            while (torture.deliveries() < DELIVERIES) {
                torture.inject(Fault.WORKER_LOSES_COMMIT);
                torture.inject(Fault.KILL_WORKER);
                torture.rig().awaitDelivery();
            }
            var figures = torture.finishAndCheck();
            assertThat(figures.get("faults")).isGreaterThanOrEqualTo(FAULTS);
            assertThat(figures.get("deliveries")).isGreaterThanOrEqualTo(DELIVERIES);
        }
    }

    @Test
    void staysExactBehindPgBouncerAndAfterARestore(@TempDir Path folder) throws Exception {
        var settings = new Torture.Settings(SEED, 20, REBUILD_EVERY);
        try (var old = new InstalledServer(folder.resolve("old"));
                var pooler = new PgBouncer(folder.resolve("old"), old);
                var torture = new Torture("pooled", settings, old, pooler.port())) {
            torture.injectFaults(0);

            // Producers stop, since what is acknowledged after a dump is not in it. Workers go on, with a backlog.
            torture.note("Dump and restore");
            Rig rig = torture.rig();
            rig.site.sql("SELECT plumbline.pause_group('daily_by_feature', true, 'Torture')");
            rig.awaitDelivery();
            rig.finishTraffic();
            Fault.POISON_ENTRY.inject(rig);
            try (var restored = old.copyTo(folder.resolve("new"));
                    var newPooler = new PgBouncer(folder.resolve("new"), restored)) {
                rig.moveTo(restored, newPooler.port());
                pooler.close();
                old.stop();
                assertThat(old.log()).doesNotContain("deadlock detected");
                rig.site.sql("SELECT plumbline.pause_group('daily_by_feature', false, 'Torture')");
                rig.startTraffic("-restored");
                Stream.of(
                                Fault.LATE_COMMIT,
                                Fault.WORKER_LOSES_COMMIT,
                                Fault.BAD_MESSAGES,
                                Fault.KILL_WORKER,
                                Fault.KILL_REBUILD,
                                Fault.SERVER_CRASH)
                        .forEach(torture::inject);
                torture.finishAndCheck();
            }
        }
    }

    /** A run of its own, since a JVM under faketime can spin in every timed wait and starve a larger one. */
    @Test
    void staysExactWhenWorkersHaveWrongClocks(@TempDir Path folder) throws Exception {
        var settings = new Torture.Settings(SEED, 20, REBUILD_EVERY);
        try (var server = new EmbeddedServer(folder);
                var torture = new Torture("clocks", settings, server, Proxy.portOf(server.owner()))) {
            Rig rig = torture.rig();
            rig.startWorkers(List.of(clock("+400d"), clock("-400d")));
            rig.startTraffic("");
            Stream.of(
                            Fault.BAD_MESSAGES,
                            Fault.POISON_ENTRY,
                            Fault.HANGING_HANDLER,
                            Fault.WORKER_CUT_OFF,
                            Fault.SERVER_CRASH,
                            Fault.KILL_WORKER)
                    .forEach(torture::inject);
            torture.finishAndCheck();
            assertThat(rig.site.column(
                            "SELECT DISTINCT round(extract(epoch FROM ahead) / 86400)::text FROM torture.clock"))
                    .as("days by which the workers' clocks were ahead")
                    .containsExactlyInAnyOrder("400", "-400");
        }
    }

    /** Only the wall clock is wrong, as on a real machine. */
    private static List<String> clock(String offset) {
        return List.of(Programs.find("faketime").toString(), "-m", "--exclude-monotonic", "-f", offset);
    }
}
