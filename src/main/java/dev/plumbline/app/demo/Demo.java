package dev.plumbline.app.demo;

import dev.plumbline.app.Session;
import dev.plumbline.app.Sessions;
import dev.plumbline.app.workspace.Home;
import dev.plumbline.app.workspace.LocalServer;
import dev.plumbline.db.Database;
import dev.plumbline.db.Endpoint;
import dev.plumbline.db.Schema;
import dev.plumbline.ledger.DayRange;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;

/** A sample business on the morning after the incident, on an embedded server of its own. */
public final class Demo {

    /** The account whose page shows about 2.4 times its ledger. */
    public static final String WORST_ACCOUNT = "acct_7k2m9q";

    public static final Session.Label LABEL = new Session.Label("Demo", "", Session.Kind.DEMO);

    /** Each is a real login, so the database itself enforces what it may do. */
    public enum Role {
        SUPPORT("sofia"),
        FINANCE("farid"),
        ADMIN("amara");

        private final String user;

        Role(String user) {
            this.user = user;
        }

        Endpoint login(DemoDatabase stage, Endpoint owner) {
            return stage.login(owner, user, "plumbline_" + name().toLowerCase(Locale.ROOT));
        }
    }

    private Demo() {}

    /**
     * Generates the demo unless it was generated today, and opens it with a worker running. To view it as another role,
     * open that before closing this. {@link LocalServer#resetDemo} throws today's changes away.
     */
    public static Session open(Home home, Role role) {
        // Another session on it is looking at the data, so that is no time to replace it, even after midnight.
        boolean inUse = LocalServer.isOpen(home, LocalServer.DEMO);
        LocalServer server = LocalServer.open(home, LocalServer.DEMO);
        try (Database database = Database.open(server.endpoint(), Database.Use.COMMAND)) {
            boolean current = Schema.state(database) == Schema.State.CURRENT
                    && new DemoDatabase(database).finishedOn().equals(Optional.of(DayRange.dayOf(database.now())));
            if (!current && !inUse) {
                generate(server.endpoint());
            }
        } catch (RuntimeException failure) {
            server.close();
            throw failure;
        }
        return open(server.endpoint(), role, server::close);
    }

    /** Opens a database that {@link #generate} has filled. */
    public static Session open(Endpoint owner, Role role, Runnable afterClosing) {
        Endpoint staff;
        try (Database database = Database.open(owner, Database.Use.COMMAND)) {
            var stage = new DemoDatabase(database);
            // The drift must still be there when the user arrives.
            stage.nextScheduledRebuildIn(Duration.ofHours(1));
            staff = role.login(stage, owner);
        }
        return Sessions.withWorker(LABEL, staff, owner, SampleConsumers.ALL, afterClosing);
    }

    /** Replaces whatever Plumbline data the database holds. */
    public static void generate(Endpoint owner) {
        // Nothing here is worth waiting for the disk: a demo that was cut short is generated again.
        try (Database database =
                Database.open(owner.with("options", "-c synchronous_commit=off"), Database.Use.WORKER)) {
            new DemoDatabase(database).clear();
            Schema.migrate(database);
            new DemoHistory(database, owner).play();
        }
    }
}
