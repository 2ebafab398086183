package dev.plumbline.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plumbline.app.workspace.Binaries;
import dev.plumbline.app.workspace.Cluster;
import dev.plumbline.app.workspace.Home;
import dev.plumbline.db.Endpoint;
import dev.plumbline.db.Schema;
import dev.plumbline.testing.Samples;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.file.PathUtils;

/** One run's server, ledgers and results. The server has the local workspace's durable settings, and more memory. */
final class Bench implements AutoCloseable {
    static final int SMALL = Integer.getInteger("bench.small", 1_000_000);
    static final int LARGE = Integer.getInteger("bench.large", 10_000_000);
    static final int WIDE = Integer.getInteger("bench.wide", 3_000_000);
    static final int DAYS = Integer.getInteger("bench.days", 90);
    static final int ROUNDS = Integer.getInteger("bench.rounds", 3);

    private static final String KEPT_IN = System.getProperty("bench.data", "");

    private final Results results = new Results(Path.of("target", "bench"));
    private final Home home = Home.at(Path.of(KEPT_IN.isEmpty() ? "target/bench/data" : KEPT_IN));
    private final Cluster cluster =
            new Cluster(Binaries.in(folder("runtime")), folder("server"), "postgres", Map.of("shared_buffers", "2GB"));
    private final Map<String, SkewedLedger> ledgers = new HashMap<>();
    private final Db server;

    Bench() {
        cluster.start();
        server = new Db(cluster.endpoint("postgres"));
    }

    Results results() {
        return results;
    }

    /** For a benchmark's own files. It goes with the server's data. */
    Path folder() {
        return folder("files");
    }

    /** A ledger whose messages have all been pruned. */
    SkewedLedger small() {
        return ledger("small", Shape.SKEWED, SMALL, DAYS, 0);
    }

    /** A ledger that still has the messages of its newest quarter, and so as many done claims as entries. */
    SkewedLedger large() {
        return ledger("large", Shape.SKEWED, LARGE, DAYS, (DAYS + 3) / 4);
    }

    /** Three years of small accounts, with the messages of the last 30 days. */
    SkewedLedger wide() {
        return ledger("wide", Shape.WIDE, WIDE, 3 * 365, 30);
    }

    List<SkewedLedger> both() {
        return List.of(small(), large());
    }

    /** An empty database, in place of any that had the name. */
    Db empty(String name) {
        server.run("DROP DATABASE IF EXISTS " + name + " WITH (FORCE)");
        server.run("CREATE DATABASE " + name);
        return new Db(endpoint(name));
    }

    /** Plumbline's schema and the accounts, with no entries. */
    Db withAccounts(String name) {
        return withAccounts(name, Shape.SKEWED);
    }

    private Db withAccounts(String name, Shape traffic) {
        Db db = empty(name);
        Schema.migrate(db.database());
        traffic.prepare(db);
        return db;
    }

    /** A database that release 1.0.0 wrote, and the accounts. */
    Db released(String name) throws IOException {
        try (var dump = new GZIPInputStream(Files.newInputStream(Samples.path("db/released-1/dump.sql.gz")))) {
            // The dump grants to the roles, which a migration makes.
            withAccounts(name).close();
            Db db = empty(name);
            db.run(new String(dump.readAllBytes(), UTF_8) + "; RESET ALL");
            Shape.SKEWED.prepare(db);
            return db;
        }
    }

    private Path folder(String name) {
        return Home.at(home.path().resolve(name)).path();
    }

    private Endpoint endpoint(String database) {
        return cluster.endpoint(database);
    }

    /** It gets its name once it is whole, so a kept one can be trusted. */
    private SkewedLedger ledger(String size, Shape traffic, int entries, int days, int daysWithMessages) {
        return ledgers.computeIfAbsent(size + "_" + entries + "_" + days, name -> {
            if (server.count("pg_database WHERE datname = '" + name + "'") == 0) {
                try (Db db = withAccounts("loading", traffic)) {
                    double seconds = Timing.seconds(() -> SkewedLedger.load(db, entries, days, daysWithMessages));
                    results.figure("load." + size, seconds, "s");
                }
                server.run("ALTER DATABASE loading RENAME TO " + name);
            }
            var db = new Db(endpoint(name));
            Schema.migrate(db.database());
            return SkewedLedger.in(db, size, days);
        });
    }

    @Override
    public void close() {
        ledgers.values().forEach(ledger -> ledger.db().close());
        server.close();
        cluster.stop();
        if (KEPT_IN.isEmpty()) {
            try {
                PathUtils.deleteDirectory(home.path());
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }
    }
}
