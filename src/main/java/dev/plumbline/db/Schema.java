package dev.plumbline.db;

import dev.plumbline.internal.Sql;
import java.sql.SQLException;
import java.util.List;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;

/** Creates and upgrades the {@code plumbline} schema, and tells whether a database has the one this release needs. */
public final class Schema {

    /** The newest versioned migration. A release that changes only a function adds an empty one. */
    public static final int VERSION = 19;

    private static final int OLDEST_SERVER = 150_000;

    /** A database's schema beside {@link #VERSION}. */
    public enum State {
        MISSING,
        OLDER,
        CURRENT,
        NEWER
    }

    private Schema() {}

    /** Creates or upgrades the schema in one transaction, and returns the number of migrations applied. */
    public static int migrate(Database database) {
        if (database.read(handle -> Sql.of("SELECT current_setting('server_version_num')::int")
                        .number(handle))
                < OLDEST_SERVER) {
            throw new Problem(Problem.Kind.SCHEMA, "Plumbline needs PostgreSQL 15 or newer.");
        }
        if (state(database) == State.NEWER) {
            require(database);
        }
        try {
            return Flyway.configure(Schema.class.getClassLoader())
                    .dataSource(database.dataSource())
                    .schemas("plumbline")
                    .table("schema_history")
                    .locations("classpath:dev/plumbline/db/migration")
                    .placeholderReplacement(false)
                    // One transaction: a migration that fails or is killed leaves the schema as it was.
                    .group(true)
                    .load()
                    .migrate()
                    .migrationsExecuted;
        } catch (FlywayException failure) {
            throw failure.getCause() instanceof SQLException
                    ? Problem.of(failure)
                    : new Problem(Problem.Kind.SCHEMA, "The migration failed: " + failure.getMessage(), failure);
        }
    }

    /** Changes nothing. Throws {@link Problem} for a login with no Plumbline role. */
    public static State state(Database database) {
        return database.read(handle -> {
            List<String> readable = Sql.of("""
                    SELECT (has_schema_privilege(n.oid, 'USAGE') AND has_table_privilege(c.oid, 'SELECT'))::text
                    FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
                    WHERE n.nspname = 'plumbline' AND c.relname = 'schema_history'""").texts(handle);
            if (readable.isEmpty()) {
                return State.MISSING;
            }
            if (readable.contains("false")) {
                throw new Problem(
                        Problem.Kind.DENIED,
                        "This login has no Plumbline role. Ask an administrator to grant it plumbline_support,"
                                + " plumbline_finance, plumbline_admin or plumbline_service.");
            }
            long found = Sql.of("SELECT coalesce(max(version::int), 0) FROM plumbline.schema_history WHERE success")
                    .number(handle);
            if (found == 0) {
                return State.MISSING;
            }
            return found == VERSION ? State.CURRENT : found < VERSION ? State.OLDER : State.NEWER;
        });
    }

    /** Changes nothing; fails with what to do unless the schema is the one that this release was built for. */
    public static void require(Database database) {
        String advice =
                switch (state(database)) {
                    case CURRENT -> "";
                    case MISSING -> "This database has no Plumbline schema. Run `plumbline migrate` on it first.";
                    case OLDER ->
                        "This database's schema is from an earlier Plumbline. Run `plumbline migrate` to upgrade it.";
                    case NEWER -> "This database's schema is newer than this Plumbline. Install the current release.";
                };
        if (!advice.isEmpty()) {
            throw new Problem(Problem.Kind.SCHEMA, advice);
        }
    }
}
