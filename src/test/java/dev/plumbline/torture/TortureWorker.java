package dev.plumbline.torture;

import dev.plumbline.app.workspace.DatabaseUrl;
import dev.plumbline.cli.Logging;
import dev.plumbline.db.Database;
import dev.plumbline.internal.Sql;
import dev.plumbline.worker.Worker;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;

/** The product's worker as a service would embed it, with consumers of its own and a short grace period. */
public final class TortureWorker {

    private TortureWorker() {}

    public static void main(String[] arguments) throws IOException {
        Logging.silent().start(new Logging.Plan(null, true, false));
        var database =
                Database.open(DatabaseUrl.parse(System.getenv("PLUMBLINE_DB"), System.getenv()), Database.Use.WORKER);
        database.execute(
                Sql.of("INSERT INTO torture.clock VALUES (:mine - now())").with("mine", Instant.now()));
        Worker.start(database, Consumers.ALL, Duration.ofSeconds(1));
        // The pipe closes when the test's JVM ends, however it does.
        System.in.readAllBytes();
    }
}
