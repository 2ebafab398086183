package dev.plumbline.internal;

import dev.plumbline.db.Database;
import java.time.LocalDate;
import java.util.Optional;

/** A run of the rebuild that the workers start by themselves. */
public record ScheduledRebuild(long id, LocalDate fromDay, LocalDate toDay, long cellsChanged) {

    /**
     * Runs it if it is due and no other worker has taken it. Nobody waits for it, so it takes one day at a time, and
     * leaves the server's other cores to producers and consumers.
     */
    public static Optional<ScheduledRebuild> runIfDue(Database database) {
        Sql opening = Sql.of("SELECT id FROM plumbline.rebuild_if_due() id WHERE id IS NOT NULL");
        return database.write(handle -> opening.map(handle, Long.class).findOne())
                .map(id -> {
                    ScheduledRebuild opened = read(database, id);
                    var steps = new RebuildSteps(database, id);
                    steps.run(() -> RebuildSteps.daysWithData(database, opened.fromDay, opened.toDay)
                            .forEach(steps::rebuildDay));
                    return read(database, id);
                });
    }

    private static ScheduledRebuild read(Database database, long id) {
        Sql query = Sql.of("SELECT * FROM plumbline.rebuild WHERE id = :id").with("id", id);
        return database.read(handle -> query.one(handle, ScheduledRebuild.class));
    }
}
