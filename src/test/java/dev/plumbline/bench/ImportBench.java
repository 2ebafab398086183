package dev.plumbline.bench;

import static dev.plumbline.bench.SkewedLedger.COLUMNS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.imports.Field;
import dev.plumbline.app.imports.ImportPlan;
import dev.plumbline.app.imports.Importer;
import dev.plumbline.db.Database;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;

/**
 * A CSV file imported under a 256 MB heap, against COPY of finished rows into the same tables with triggers off. Then
 * the same file again, against its first import.
 */
public final class ImportBench {
    private static final String CALLS = "bench.calls(" + Bench.SMALL + ", '2026-03-01 00:00+00', '720 hours', 0)";
    private static final String MESSAGE = "message_key, topic, tenant, event_day, payload";

    private ImportBench() {}

    static void run(Bench bench) throws IOException, InterruptedException {
        Path usage = bench.folder().resolve("usage.csv");
        Path messages = bench.folder().resolve("messages.csv");
        String entriesWanted;
        String messagesWanted;
        try (Db db = bench.withAccounts("importing")) {
            db.run("CREATE UNLOGGED TABLE bench.made AS SELECT * FROM " + CALLS);
            String made = "(" + SkewedLedger.messagesOf("bench.made") + ") m";
            write(db, "SELECT " + COLUMNS + " FROM bench.made", usage);
            write(db, "SELECT " + MESSAGE + " FROM " + made, messages);
            entriesWanted = entries(db, "bench.made");
            messagesWanted = messages(db, made);
        }

        var product = new Timing();
        var again = new Timing();
        var peer = new Timing();
        for (int turn = 0; turn < Bench.ROUNDS * 2; turn++) {
            try (Db db = bench.withAccounts("importing")) {
                if (turn % 2 == 0) {
                    for (Timing timing : List.of(product, again)) {
                        db.run("CHECKPOINT");
                        timing.add(Double.parseDouble(
                                ChildJvm.run(bench, db, List.of("-Xmx256m"), ImportBench.class, usage.toString())
                                        .get(0)));
                    }
                } else {
                    peer.add(db.timed(() -> db.database().execute(handle -> {
                        handle.execute("SET LOCAL session_replication_role = replica");
                        read(handle, "plumbline.ledger_entry (" + COLUMNS + ")", usage);
                        read(handle, "plumbline.outbox (" + MESSAGE + ")", messages);
                    })));
                }
                assertThat(entries(db, "plumbline.ledger_entry")).isEqualTo(entriesWanted);
                assertThat(messages(db, "plumbline.outbox")).isEqualTo(messagesWanted);
            }
        }
        bench.empty("importing").close();
        bench.results().ratio("import", bench.results().race("import", product, peer));
        bench.results().ratio("import_again", bench.results().race("import_again", again, product));
    }

    /** The product's side. It prints the seconds taken. */
    public static void main(String[] arguments) {
        try (Database database = Database.open(ChildJvm.endpoint(), Database.Use.COMMAND)) {
            ImportPlan plan = ImportPlan.of(Path.of(arguments[0])).map(Field.TIME, "used_at");
            System.out.println(Timing.seconds(() -> new Importer(database).run(plan, progress -> {})));
        }
    }

    private static String entries(Db db, String table) {
        return db.fingerprint(COLUMNS, table);
    }

    /** An amount may be written with or without its trailing zeros. */
    private static String messages(Db db, String table) {
        return db.fingerprint("message_key, topic, tenant, event_day, split_part(payload, '\"', 12)::numeric", table);
    }

    private static void write(Db db, String query, Path file) {
        db.database().execute(handle -> {
            try (var out = Files.newOutputStream(file)) {
                copying(handle).copyOut("COPY (" + query + ") TO STDOUT (FORMAT csv, HEADER)", out);
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        });
    }

    private static void read(Handle handle, String table, Path file) throws SQLException {
        try (var in = Files.newInputStream(file)) {
            copying(handle).copyIn("COPY " + table + " FROM STDIN (FORMAT csv, HEADER)", in);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static CopyManager copying(Handle handle) throws SQLException {
        return handle.getConnection().unwrap(PGConnection.class).getCopyAPI();
    }
}
