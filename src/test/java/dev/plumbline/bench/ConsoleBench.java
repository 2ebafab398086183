package dev.plumbline.bench;

import static dev.plumbline.testing.Fixtures.use;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.drift.RebuildScope;
import dev.plumbline.app.drift.Rebuilds;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/**
 * The console on the large ledger, with 1% of its recent cells wrong as a worker has recorded them, under a 512 MB heap
 * and from a cold start. It runs once as the plain jar does, and then as the .deb starts it.
 */
final class ConsoleBench {
    private static final List<String> OPTIONS =
            List.of("-Xmx512m", "-Dprism.order=sw", "-Dglass.platform=Monocle", "-Dmonocle.platform=Headless");

    private ConsoleBench() {}

    static void run(Bench bench) throws IOException, InterruptedException {
        SkewedLedger ledger = bench.large();
        Db db = ledger.db();
        bench.results().figure("check.catching_up", ledger.check(), "s");
        bench.results().figure("check.unchanged", ledger.check(), "s");
        Damage.plant(ledger, -1);
        bench.results().figure("check.damaged", ledger.check(), "s");
        db.run("CHECKPOINT");
        try {
            String classes = bench.folder().resolve("classes.txt").toString();
            String archive = "-XX:SharedArchiveFile=" + bench.folder().resolve("classes.jsa");
            String jars = classPathOfJars(bench.folder());
            tour(bench, "console.plain_jar.", 1, "-cp", jars, "-XX:DumpLoadedClassList=" + classes);
            ChildJvm.run(
                    bench,
                    db,
                    List.of("-cp", jars, archive, "-Xshare:dump", "-XX:SharedClassListFile=" + classes),
                    ConsoleTour.class);
            tour(bench, "console.", Bench.ROUNDS, "-cp", jars, archive, "-Xshare:on", "-XX:TieredStopAtLevel=1");
        } finally {
            use(Rebuilds.class, db.database())
                    .rebuild(RebuildScope.of(ledger.window(), null), "Benchmark", progress -> {});
        }
    }

    private static void tour(Bench bench, String prefix, int rounds, String... more)
            throws IOException, InterruptedException {
        List<String> options = Stream.concat(OPTIONS.stream(), Stream.of(more)).toList();
        String home = bench.folder().resolve("home").toString();
        var timings = new LinkedHashMap<String, Timing>();
        for (int round = 0; round < rounds; round++) {
            for (String line : ChildJvm.run(bench, bench.large().db(), options, ConsoleTour.class, home)) {
                String[] figure = line.split(" ", -1);
                timings.computeIfAbsent(figure[0], name -> new Timing()).add(Double.parseDouble(figure[1]));
            }
        }
        timings.forEach((name, timing) -> bench.results().figure(prefix + name, timing.median(), "ms"));
    }

    /** This process's class path with each folder packed, since only the classes of jars can be archived. */
    private static String classPathOfJars(Path folder) {
        var jars = new ArrayList<String>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            if (entry.endsWith(".jar")) {
                jars.add(entry);
            } else if (!entry.isEmpty()) {
                String jar = folder.resolve(jars.size() + ".jar").toString();
                ToolProvider packer = ToolProvider.findFirst("jar").orElseThrow();
                assertThat(packer.run(System.out, System.err, "cf", jar, "-C", entry, "."))
                        .isZero();
                jars.add(jar);
            }
        }
        return String.join(File.pathSeparator, jars);
    }
}
