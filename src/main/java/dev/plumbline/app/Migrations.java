package dev.plumbline.app;

import dev.plumbline.app.audit.UseCase;
import dev.plumbline.app.workspace.ConnectionTest;
import dev.plumbline.app.workspace.Home;
import dev.plumbline.app.workspace.LocalServer;
import dev.plumbline.db.Database;
import dev.plumbline.db.Endpoint;
import dev.plumbline.db.Problem;
import dev.plumbline.db.Schema;

/** Creates or upgrades Plumbline's schema. No session can be opened before that. Each method returns how many migrations it applied. */
public final class Migrations implements UseCase {

    public static final int VERSION = Schema.VERSION;

    private Migrations() {}

    public static int ofWorkspace(Home home) {
        try (var local = LocalServer.open(home, LocalServer.WORKSPACE)) {
            return migrate(local.endpoint());
        }
    }

    public static int ofServer(Endpoint endpoint) {
        ConnectionTest signIn = ConnectionTest.signIn(endpoint);
        if (!signIn.ready()) {
            throw new Problem(Problem.Kind.UNREACHABLE, signIn.message());
        }
        return migrate(endpoint);
    }

    private static int migrate(Endpoint endpoint) {
        try (var database = Database.open(endpoint, Database.Use.COMMAND)) {
            return Schema.migrate(database);
        }
    }
}
