package dev.plumbline.torture;

import dev.plumbline.app.drift.Schedule;
import dev.plumbline.db.Database;
import dev.plumbline.db.Schema;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.Account;
import dev.plumbline.ledger.Ledger;
import dev.plumbline.messaging.Outbox;
import java.time.Duration;
import java.util.List;
import java.util.UUID;

/** The run's database as its owner sees it: the product's schema, and the run's instruments beside it. */
record Site(Database owner) {

    static final String PASSWORD = UUID.randomUUID().toString();

    /** Entries of this model fail in the summary by model, until the poison is switched off. */
    static final String POISON = "poison";

    /** Short enough for pruning to overtake the broker's duplicates. */
    private static final Duration RETENTION = Duration.ofSeconds(5);

    private static final String INSTRUMENTS = """
            CREATE ROLE service LOGIN PASSWORD '%1$s' IN ROLE plumbline_service;
            CREATE ROLE admin LOGIN PASSWORD '%1$s' IN ROLE plumbline_admin;
            CREATE SCHEMA torture;
            CREATE TABLE torture.seen (consumer_group text COLLATE "C", message_key text COLLATE "C");
            CREATE INDEX ON torture.seen (message_key);
            CREATE TABLE torture.clock (ahead interval);
            CREATE TABLE torture.poison AS SELECT true AS works;
            CREATE TABLE torture.charge (consumer_group text, message_key text, attempts int, cause text);
            GRANT USAGE ON SCHEMA torture TO service;
            GRANT INSERT ON torture.seen, torture.clock TO service;

            -- Every attempt that is taken or given back, kept where pruning does not reach.
            CREATE FUNCTION torture.note_charge() RETURNS trigger LANGUAGE plpgsql AS $$
            BEGIN
                INSERT INTO torture.charge VALUES (NEW.consumer_group, NEW.message_key, NEW.attempts - OLD.attempts, NEW.cause);
                RETURN NULL;
            END $$;
            CREATE TRIGGER note_charge AFTER UPDATE OF attempts ON plumbline.inbox FOR EACH ROW
                WHEN (NEW.attempts <> OLD.attempts AND NEW.requeued_by IS NOT DISTINCT FROM OLD.requeued_by)
                EXECUTE FUNCTION torture.note_charge();

            CREATE FUNCTION torture.refuse() RETURNS trigger LANGUAGE plpgsql AS $$
            BEGIN
                IF (SELECT works FROM torture.poison) AND current_query() NOT LIKE '%%rebuild%%' THEN
                    RAISE 'Poisoned';
                END IF;
                RETURN NEW;
            END $$;
            CREATE TRIGGER refuse BEFORE INSERT OR UPDATE ON plumbline.daily_by_model FOR EACH ROW
                WHEN (NEW.dimension = '%2$s') EXECUTE FUNCTION torture.refuse();
            UPDATE plumbline.consumer_group SET max_attempts = 2, first_delay = '50 ms', max_delay = '200 ms'""";

    void install(List<Account> accounts, Duration rebuildEvery) {
        Schema.migrate(owner);
        owner.execute(handle -> {
            try (var statement = handle.getConnection().createStatement()) {
                statement.execute(INSTRUMENTS.formatted(PASSWORD, POISON));
            }
            for (Account account : accounts) {
                Ledger.save(handle.getConnection(), account);
            }
        });
        Consumers.ALL.forEach(subscriber -> subscriber.subscribe(owner));
        new Outbox(owner).retainFor(RETENTION);
        Schedule.change(owner, rebuildEvery, 2);
    }

    List<String> column(String query) {
        return Waits.throughOutages(() -> owner.read(Sql.of(query)::texts));
    }

    long number(String query) {
        return Waits.throughOutages(() -> owner.read(Sql.of(query)::number));
    }

    long count(String tableAndCondition) {
        return number("SELECT count(*) FROM " + tableAndCondition);
    }

    void sql(String statement) {
        Waits.throughOutages(() -> owner.write(Sql.of(statement)::run));
    }
}
