package dev.plumbline.cli;

import dev.plumbline.app.Session;
import dev.plumbline.app.tables.Column;
import dev.plumbline.app.workspace.ConnectionTest;
import dev.plumbline.app.workspace.LocalServer;
import dev.plumbline.db.Database;
import dev.plumbline.db.Endpoint;
import dev.plumbline.db.Problem;
import dev.plumbline.db.Schema;
import java.util.List;
import picocli.CommandLine;

@CommandLine.Command(name = "migrate", description = "Create or upgrade the schema and the four roles.")
final class MigrateCommand implements Command {

    private static final List<Column<Integer>> COLUMNS = List.of(
            Column.count("applied", "Applied", applied -> applied),
            Column.count("version", "Version", applied -> Schema.VERSION));

    @Override
    public int run(Context context) {
        if (context.source().isPresent()) {
            throw Problem.badInput(Session.READ_ONLY);
        }
        int applied = context.server().map(MigrateCommand::migrateServer).orElseGet(() -> {
            try (var local = LocalServer.open(context.home(), LocalServer.WORKSPACE)) {
                return migrate(local.endpoint());
            }
        });
        String sentence = applied == 0 ? "The schema is already at version " : "The schema is now at version ";
        context.output().one(COLUMNS, applied, sentence + Schema.VERSION + ".");
        return Plumbline.FINE;
    }

    private static int migrateServer(Endpoint endpoint) {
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
