package dev.plumbline.app;

import dev.plumbline.app.accounts.OwnSource;
import dev.plumbline.app.audit.Login;
import dev.plumbline.app.mapping.Catalog;
import dev.plumbline.app.mapping.UnknownTables;
import dev.plumbline.app.outside.MappedSource;
import dev.plumbline.app.outside.SourceAccess;
import dev.plumbline.app.outside.SourceMapping;
import dev.plumbline.app.requests.Requests;
import dev.plumbline.app.workspace.ConnectionTest;
import dev.plumbline.app.workspace.Home;
import dev.plumbline.app.workspace.LocalServer;
import dev.plumbline.db.Database;
import dev.plumbline.db.Endpoint;
import dev.plumbline.db.Problem;
import dev.plumbline.db.Schema;
import dev.plumbline.messaging.Subscriber;
import dev.plumbline.worker.Worker;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Opens sessions. The demo's are opened by {@code dev.plumbline.app.demo.Demo}. */
public final class Sessions {

    public static final Session.Label WORKSPACE = new Session.Label("Local workspace", "", Session.Kind.WORKSPACE);

    private Sessions() {}

    /** The user's own embedded database, created or upgraded as needed, for a command. */
    public static Session workspace(Home home, Database.Use use) {
        return Resources.opening(
                resources -> own(WORKSPACE, connect(startWorkspace(home, resources), use, resources), resources));
    }

    /** The same for the console, which runs the worker there itself. */
    public static Session workspaceWithWorker(Home home) {
        return Resources.opening(resources -> {
            LocalServer server = startWorkspace(home, resources);
            startWorker(connect(server, Database.Use.WORKER, resources), List.of(), resources);
            return own(WORKSPACE, connect(server, Database.Use.CONSOLE, resources), resources);
        });
    }

    /** A team's server. Its schema is checked, and never changed. */
    public static Session server(String name, String colour, Endpoint endpoint, Database.Use use) {
        var label = new Session.Label(name, colour, Session.Kind.SERVER);
        return Resources.opening(resources -> own(label, connect(endpoint, use, resources), resources));
    }

    /** A server whose tables may be a third party's. */
    public static Session server(String name, String colour, Endpoint endpoint, SourceAccess access, Database.Use use) {
        var label = new Session.Label(name, colour, Session.Kind.SERVER);
        return Resources.opening(resources -> {
            if (access.mapping() != null) {
                return outside(label, endpoint, SourceMapping.of(access.mapping()), access, use, resources);
            }
            Database database = connect(endpoint, use, resources);
            if (Schema.state(database) != Schema.State.MISSING || !Catalog.hasTables(database)) {
                return own(label, database, resources);
            }
            SourceMapping recognised = SourceMapping.recognise(database).orElseThrow(() -> new UnknownTables(endpoint));
            database.close();
            return outside(label, endpoint, recognised, access, use, resources);
        });
    }

    /** Reads through a mapping that is in no file yet. */
    public static Session trial(Endpoint endpoint, SourceMapping mapping, Supplier<Home> home) {
        var label = new Session.Label("Trial", "", Session.Kind.SERVER);
        return Resources.opening(resources ->
                outside(label, endpoint, mapping, SourceAccess.readOnly(null, home), Database.Use.CONSOLE, resources));
    }

    /** Tries all that {@link #server} would, and tells what came of it. */
    public static ConnectionTest test(Endpoint endpoint, SourceAccess access) {
        String source = access.mapping();
        ConnectionTest own = source == null ? ConnectionTest.of(endpoint) : ConnectionTest.signIn(endpoint);
        if (source == null ? own.outcome() != ConnectionTest.Outcome.SCHEMA_MISSING : !own.ready()) {
            return own;
        }
        try (Database database = Database.open(endpoint, Database.Use.CONSOLE)) {
            Optional<SourceMapping> mapping =
                    source == null ? SourceMapping.recognise(database) : Optional.of(SourceMapping.of(source));
            return mapping.map(found -> new ConnectionTest(
                            ConnectionTest.Outcome.READY,
                            new MappedSource(database, endpoint, found, access).describe()))
                    .orElseGet(() -> Catalog.hasTables(database)
                            ? new ConnectionTest(
                                    ConnectionTest.Outcome.UNKNOWN_TABLES, new UnknownTables(endpoint).getMessage())
                            : own);
        } catch (Problem problem) {
            return new ConnectionTest(ConnectionTest.Outcome.SOURCE_UNUSABLE, problem.getMessage());
        }
    }

    /**
     * A console session under one login, beside a worker under another.
     *
     * @param afterClosing also runs if the session cannot be opened
     */
    public static Session withWorker(
            Session.Label label, Endpoint staff, Endpoint worker, List<Subscriber> subscribers, Runnable afterClosing) {
        return Resources.opening(resources -> {
            resources.onClose(afterClosing);
            startWorker(connect(worker, Database.Use.WORKER, resources), subscribers, resources);
            return own(label, connect(staff, Database.Use.CONSOLE, resources), resources);
        });
    }

    private static LocalServer startWorkspace(Home home, Resources resources) {
        LocalServer server = LocalServer.open(home, LocalServer.WORKSPACE);
        resources.onClose(server::close);
        try (Database database = server.connect(Database.Use.COMMAND)) {
            if (Schema.state(database) != Schema.State.CURRENT) {
                Schema.migrate(database);
            }
            Requests.needNoApprovalFrom(database);
        }
        return server;
    }

    private static void startWorker(Database database, List<Subscriber> subscribers, Resources resources) {
        Worker worker = Worker.start(database, subscribers);
        resources.onClose(worker::close);
    }

    private static Session own(Session.Label label, Database database, Resources resources) {
        Schema.require(database);
        Login login = Login.of(database);
        return new Session(
                label,
                database,
                login,
                Optional.of(new OwnSource(database)),
                Capabilities.of(database, login),
                resources);
    }

    private static Session outside(
            Session.Label label,
            Endpoint endpoint,
            SourceMapping mapping,
            SourceAccess access,
            Database.Use use,
            Resources resources) {
        // Nothing is written through this pool, so a replica that is listed first keeps the load off the primary.
        Database database = connect(endpoint.withDefault("targetServerType", "any"), use.withTimeLimit(), resources);
        var outside = new MappedSource(database, endpoint, mapping, access);
        var titled = new Session.Label(label.name(), label.colour(), label.kind(), outside.title());
        return new Session(
                titled, database, Login.reader(database), outside.ledger(), Capabilities.of(outside), resources);
    }

    private static Database connect(LocalServer server, Database.Use use, Resources resources) {
        Database database = server.connect(use);
        resources.onClose(database::close);
        return database;
    }

    private static Database connect(Endpoint endpoint, Database.Use use, Resources resources) {
        try {
            Database database = Database.open(endpoint, use);
            resources.onClose(database::close);
            return database;
        } catch (Problem problem) {
            ConnectionTest test = ConnectionTest.signIn(endpoint);
            throw test.ready() ? problem : new Problem(problem.kind(), test.message(), problem);
        }
    }
}
