package dev.plumbline.internal;

import dev.plumbline.db.Database;

/** The workers' look at the queues, which keeps the last week's deliveries, failures and backlog by the minute. */
public record QueueSample(Database database) {

    /** Does nothing if another worker has just taken one. */
    public void takeIfDue() {
        database.write(Timeouts.LONG, Sql.of("SELECT plumbline.sample_queues_if_due()")::run);
    }
}
