package dev.plumbline.app.drift;

import dev.plumbline.db.Database;
import dev.plumbline.internal.Sql;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * When the workers rebuild. It lives in the database, so that all of them, and the console, agree.
 *
 * @param days how many days each run covers, ending today
 */
public record Schedule(Duration every, int days, Instant nextDue) {

    public static Schedule of(Database database) {
        return database.read(handle -> Sql.of(
                        "SELECT (extract(epoch FROM every) * 1000)::bigint AS millis, days, next_due FROM plumbline.rebuild_schedule")
                .one(
                        handle,
                        row -> new Schedule(
                                Duration.ofMillis(row.number("millis")),
                                row.integer("days"),
                                row.instant("next_due"))));
    }

    /** Null leaves a setting as it is. */
    public static void change(Database database, @Nullable Duration every, @Nullable Integer days) {
        database.execute(Sql.of("SELECT plumbline.set_rebuild_schedule(:every::interval, :days::int)")
                .with("every", every)
                .with("days", days));
    }
}
