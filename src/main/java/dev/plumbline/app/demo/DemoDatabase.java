package dev.plumbline.app.demo;

import dev.plumbline.db.Database;
import dev.plumbline.db.Endpoint;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.Entry;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.postgresql.PGConnection;

/**
 * Sets up the demo's incidents as the owner of its database, by changing stored times and adding constraints.
 * It never writes to a summary: every wrong figure comes from a consumer that really ran.
 */
public record DemoDatabase(Database database) {

    /** The day on which the demo was finished, if it ever was. */
    public Optional<LocalDate> finishedOn() {
        return database.read(
                handle -> Sql.of("SELECT count(to_regclass('sample.finished'))").number(handle) == 0
                        ? Optional.empty()
                        : Optional.of(Sql.of("SELECT day FROM sample.finished").one(handle, LocalDate.class)));
    }

    public void finish(LocalDate today) {
        database.execute(Sql.of("CREATE TABLE sample.finished (day date); INSERT INTO sample.finished VALUES (:day)")
                .with("day", today));
    }

    public void clear() {
        database.execute(Sql.of("DROP SCHEMA IF EXISTS sample, plumbline CASCADE"));
    }

    /** A real login in one role, with the owner's own password. Both names come from code. */
    public Endpoint login(Endpoint owner, String user, String role) {
        String password = owner.properties().getOrDefault("password", "");
        database.execute(handle -> {
            if (Sql.of("SELECT count(*) FROM pg_roles WHERE rolname = :user")
                            .with("user", user)
                            .number(handle)
                    == 0) {
                Sql.of("CREATE ROLE " + user + " LOGIN IN ROLE " + role).run(handle);
                handle.getConnection().unwrap(PGConnection.class).alterUserPassword(user, password.toCharArray(), null);
            }
        });
        return owner.as(user, password);
    }

    /** A run that falls after midnight gets a day more, so that it still reaches back to what is yesterday now. */
    public void nextScheduledRebuildIn(Duration time) {
        database.execute(Sql.of("""
                UPDATE plumbline.rebuild_schedule
                SET next_due = due, days = 2 + ((due AT TIME ZONE 'UTC')::date - (now() AT TIME ZONE 'UTC')::date)
                FROM (SELECT now() + :time::interval AS due) next""").with("time", time));
    }

    /** Autovacuum would come too late for the demo's deliveries, whose plans would be made for empty tables. */
    public void analyze() {
        database.execute(
                Sql.of(
                        "SET LOCAL default_statistics_target = 10; ANALYZE plumbline.account, plumbline.ledger_entry, plumbline.outbox"));
    }

    /** Lets the redelivery timer of these entries' messages run out. */
    public void comeRoundAgain(List<Entry> entries) {
        database.execute(Sql.of(
                        "UPDATE plumbline.inbox SET due_at = now() WHERE state = 'pending' AND message_key = ANY (:keys)")
                .with("keys", entries.stream().map(Entry::messageKey).toList()));
    }

    /** Lets every backoff run out, and says whether any message was waiting for that. */
    public boolean skipWaits() {
        return database.write(Sql.of("UPDATE plumbline.inbox SET due_at = now() WHERE state = 'pending'")::run) > 0;
    }

    /** Adds or drops a constraint on the daily totals that the demo's usage exceeds, which makes dead letters. */
    public void limitDailyTotals(boolean on) {
        database.execute(Sql.of("ALTER TABLE plumbline.daily_by_account "
                + (on ? "ADD CONSTRAINT daily_limit CHECK (amount < 25) NOT VALID" : "DROP CONSTRAINT daily_limit")));
    }

    /** Dates everything from when its entry was used, and the audit log from the last few hours. */
    public void backdate() {
        database.execute(Sql.file(DemoDatabase.class, "backdate"));
    }
}
