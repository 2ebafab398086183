package dev.plumbline.app;

import dev.plumbline.app.audit.Login;
import dev.plumbline.app.audit.Permission;
import dev.plumbline.app.audit.UseCase;
import dev.plumbline.app.drift.Schedule;
import dev.plumbline.db.Database;
import dev.plumbline.worker.Worker;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a worker on a session's own pool, and keeps the schedule that all workers share. */
public record Workers(Database database, Login login) implements UseCase {

    /** Delivers all that is due, runs no scheduled job, and returns the number of deliveries. */
    public long drain() {
        login.require(Permission.RUN_WORKER);
        return Worker.drain(database, List.of());
    }

    /** Null leaves a setting as it is. */
    public Schedule schedule(@Nullable Duration every, @Nullable Integer days) {
        login.require(Permission.RUN_WORKER);
        Schedule.change(database, every, days);
        return Schedule.of(database);
    }

    public Worker start() {
        login.require(Permission.RUN_WORKER);
        return Worker.start(database, List.of());
    }
}
