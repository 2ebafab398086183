package dev.plumbline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.db.Database;
import dev.plumbline.db.Endpoint;
import dev.plumbline.testing.PrivateServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows the manual's own SQL on a new server, as the administrator that a managed service provides. */
class TeamSetupTest {

    private static final String PASSWORD = "...";

    @Test
    void anAdministratorWhoIsNoSuperuserCanFollowTheManual(@TempDir Path home) throws Exception {
        List<String> steps = Pattern.compile("(?s)```sql\\n(.*?)```")
                .matcher(Files.readString(Path.of("docs/team-setup.md")))
                .results()
                .map(block -> block.group(1))
                .toList();
        try (var server = PrivateServer.start()) {
            run(server.endpoint(), "CREATE ROLE administrator LOGIN CREATEROLE CREATEDB PASSWORD '...';");
            Endpoint administrator = server.endpoint().as("administrator", PASSWORD);
            Endpoint billing = server.endpoint("billing");

            run(administrator, steps.get(0));
            Cli.on(billing.as("billing_owner", PASSWORD), home).run("migrate").exits(0);
            run(administrator, steps.get(1));

            Path usage =
                    Files.writeString(home.resolve("usage.csv"), "account,time,currency,amount\na,2025-03-10,USD,7\n");
            Cli worker = Cli.on(billing.as("billing_worker", PASSWORD), home);
            worker.run("import", usage.toString()).exits(0);
            worker.run("worker", "--drain").exits(0);
            for (String person : List.of("sofia", "farid", "amara")) {
                assertThat(Cli.on(billing.as(person, PASSWORD), home)
                                .run("drift", "--from", "2025-03-10", "--to", "2025-03-10", "--format", "json")
                                .exits(0)
                                .json()
                                .at("/totals/0/summary")
                                .asText())
                        .isEqualTo("7");
            }
        }
    }

    private static void run(Endpoint endpoint, String statements) throws SQLException {
        try (var database = Database.open(endpoint, Database.Use.COMMAND);
                var connection = database.dataSource().getConnection();
                var session = connection.createStatement()) {
            for (String statement : statements.strip().split(";\\s*", 0)) {
                session.execute(statement);
            }
        }
    }
}
