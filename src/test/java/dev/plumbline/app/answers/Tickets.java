package dev.plumbline.app.answers;

import dev.plumbline.app.imports.ImportPlan;
import dev.plumbline.app.imports.Importer;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.worker.Worker;
import java.util.List;

/** Two months of invented customers, each with a ticket whose answer is known. */
public final class Tickets {
    private static final TestDatabase.Template IMPORTED = TestDatabase.template(TestDatabase.migrated(), test -> {
        new Importer(test.database()).run(ImportPlan.of(Samples.path("tickets.csv")), progress -> {});
        Worker.drain(test.database(), List.of());
    });

    private Tickets() {}

    public static TestDatabase copy() {
        return IMPORTED.copy();
    }
}
