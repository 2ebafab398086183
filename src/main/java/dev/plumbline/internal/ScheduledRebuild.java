package dev.plumbline.internal;

import dev.plumbline.db.Database;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Optional;

/** A run of the rebuild that the workers start by themselves. */
public record ScheduledRebuild(long id, LocalDate fromDay, LocalDate toDay, long cellsChanged) {

    /**
     * Runs it if it is due and no other worker has taken it. Nobody waits for it, so it takes one day at a time, and
     * leaves the server's other cores to producers and consumers.
     */
    public static Optional<ScheduledRebuild> runIfDue(Database database) {
        return runIfDue(database, Timeouts.LONG);
    }

    /** The same, with another limit on a silent connection. */
    public static Optional<ScheduledRebuild> runIfDue(Database database, Duration timeout) {
        Sql opening = Sql.of("SELECT id FROM plumbline.rebuild_if_due() id WHERE id IS NOT NULL");
        return database.write(timeout, handle -> opening.map(handle, Long.class).findOne())
                .map(id -> run(new RebuildSteps(database, id, timeout)));
    }

    private static ScheduledRebuild run(RebuildSteps steps) {
        steps.run(() -> {
            ScheduledRebuild opened = read(steps);
            steps.write(RebuildSteps.daysWithData(opened.fromDay, opened.toDay)).forEach(steps::rebuildDay);
        });
        return read(steps);
    }

    private static ScheduledRebuild read(RebuildSteps steps) {
        Sql query = Sql.of("SELECT * FROM plumbline.rebuild WHERE id = :id").with("id", steps.id());
        return steps.write(handle -> query.one(handle, ScheduledRebuild.class));
    }
}
