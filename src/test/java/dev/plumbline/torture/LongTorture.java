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
        var settings = new Torture.Settings(SEED, 200, REBUILD_EVERY, clock("+400d"));
        try (var server = new EmbeddedServer(folder);
                var torture = new Torture("long", settings, server, Proxy.portOf(server.owner()))) {
            torture.injectFaults(FAULTS);
            while (torture.deliveries() < DELIVERIES) {
                torture.inject(Fault.WORKER_LOSES_COMMIT);
                torture.inject(Fault.KILL_WORKER);
                torture.rig().awaitDelivery();
            }
            var figures = torture.settleAndCheck();
            assertThat(figures.get("faults")).isGreaterThanOrEqualTo(FAULTS);
            assertThat(figures.get("deliveries")).isGreaterThanOrEqualTo(DELIVERIES);
            assertThat(torture.rig().site.count("torture.clock WHERE ahead > '399 days'"))
                    .isPositive();
        }
    }

    @Test
    void staysExactBehindPgBouncerAndAfterARestore(@TempDir Path folder) throws Exception {
        var settings = new Torture.Settings(SEED, 20, REBUILD_EVERY, clock("-400d"));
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
                torture.settleAndCheck();
                assertThat(rig.site.count("torture.clock WHERE ahead < '-399 days'"))
                        .isPositive();
            }
        }
    }

    /** Only the wall clock is wrong, as on a real machine. Faking the monotonic one too makes a JVM spin. */
    private static List<String> clock(String offset) {
        return List.of(
                "env",
                "FAKETIME_DONT_FAKE_MONOTONIC=1",
                "FAKETIME_FORCE_MONOTONIC_FIX=0",
                Programs.find("faketime").toString(),
                "-m",
                "-f",
                offset);
    }
}
