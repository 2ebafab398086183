package dev.plumbline.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plumbline.app.workspace.Home;
import dev.plumbline.app.workspace.Profile;
import dev.plumbline.app.workspace.Profiles;
import dev.plumbline.db.Endpoint;
import dev.plumbline.db.Schema;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.testing.TestServer;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

/** What every command shares: options, the choice of database, errors and Ctrl+C. */
class CommandLineTest {

    @TempDir
    Path home;

    private Cli local() {
        return new Cli(Map.of("PLUMBLINE_HOME", home.toString()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            drfit                                                    | plumbline --help
            dead-letters                                             | Choose one of
            drift --from 2025-03-01                                  | --to
            drift --from 2025-02-30 --to 2025-03-01                  | is not a day
            drift --from 2025-03-02 --to 2025-03-01                  | before it starts
            account a --from 2025-03-02 --to 2025-03-01              | before it starts
            health --format xml                                      | --format
            health --days 0                                          | --days
            health --db=                                             | should look like
            health --profile nowhere                                 | No saved connection
            health --profile p --db postgresql://localhost/db        | not both
            rebuild --from 2025-03-01 --to 2025-03-01                | --reason
            dead-letters requeue --reason fixed                      | --all
            dead-letters discard --all                               | --reason
            dead-letters requeue --all --dry-run --limit 0           | at least 1
            worker --rebuild-every 0m                                | such as 30m
            worker --rebuild-days -1                                 | from 1 to 999
            worker --metrics 70000                                   | must be a port
            worker --drain --metrics 9464                            | takes no settings
            backup file.zip                                          | no local workspace
            restore file.zip --db postgresql://localhost/db          | pg_restore
            """)
    void aMistakeIsRefusedBeforeAnyDatabaseIsTouched(String arguments, String advice) {
        local().run(arguments.split(" ")).failsWith(advice);

        assertThat(home.resolve("workspace")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({
        "health postgresql://ana:hunter2@localhost/db",
        "health --bd=postgresql://ana:hunter2@localhost/db",
        "health --password hunter2",
        "health --password=hunter2",
        "health --db postgresql://ana:hun/hunter2@localhost/db",
        "health --format postgresql://ana:it's-hunter2@localhost/db",
        "health --profile postgresql://ana:hunter2@localhost/db"
    })
    void aMisplacedPasswordIsNotRepeated(String arguments) {
        assertThat(local().run(arguments.split(" ")).exits(2).err()).doesNotContain("hunter2");
    }

    @Test
    void everyCommandHasHelp() {
        var commands = new CommandLine(local().plumbline(null, null)).getSubcommands();

        assertThat(commands).containsKeys("drift", "dead-letters");
        for (String name : commands.keySet()) {
            assertThat(local().run(name, "--help").exits(0).out()).startsWith("Usage: plumbline " + name);
        }
    }

    @Test
    void onlyMigrateChangesAServer() {
        try (var test = TestDatabase.empty()) {
            Cli cli = Cli.on(test.endpoint(), home);

            cli.run("worker", "--drain").failsWith("plumbline migrate");
            assertThat(Schema.state(test.database())).isEqualTo(Schema.State.MISSING);

            assertThat(cli.run("--format", "json", "migrate")
                            .json()
                            .get("applied")
                            .asInt())
                    .isPositive();
            assertThat(cli.run("migrate", "--format", "csv").out())
                    .isEqualTo("applied,version\n0," + Schema.VERSION + "\n");
            cli.with("PGPASSWORD", "guess").run("migrate").failsWith("password for postgres is wrong");
        }
    }

    @Test
    void aFlagOrAProfileBeatsTheEnvironmentAndAServerNeedsNoHome() throws IOException {
        try (var test = TestDatabase.migrated()) {
            Endpoint endpoint = test.endpoint();
            Cli cli = Cli.on(endpoint, home).with("PLUMBLINE_DB", endpoint.url() + "_absent");
            URI address = URI.create(endpoint.url().substring("jdbc:".length()));
            new Profiles(Home.at(home))
                    .save(new Profile(
                            "Staging",
                            "blue",
                            address.getHost(),
                            address.getPort(),
                            test.name(),
                            "postgres",
                            Profile.Tls.AUTOMATIC,
                            null,
                            false,
                            null,
                            false,
                            null));

            cli.run("queues").failsWith("no database of that name");
            cli.run("queues", "--profile", "staging").exits(0);
            cli.run(
                            "--db",
                            endpoint.url(),
                            "--home",
                            Files.createFile(home.resolve("file")).toString(),
                            "queues")
                    .exits(0);
        }
    }

    @Test
    void theConsoleOpensWhatWasNamedButTheDemoOnlyItself() throws IOException {
        Cli desktop = local().with("DISPLAY", ":0");
        Cli withServer = desktop.with("PLUMBLINE_DB", "postgresql://localhost/billing");
        Path demoData = Files.createDirectories(TestServer.home(home).path().resolve("demo/data"));

        assertThat(desktop.run().exits(0).out()).isEqualTo("last used");
        assertThat(withServer.run().out()).isEqualTo("jdbc:postgresql://localhost/billing");
        assertThat(withServer.run("--source", "litellm-teams").out()).endsWith("/billing as litellm-teams");
        assertThat(withServer.run("demo").out()).isEqualTo("demo");
        assertThat(demoData).exists();
        assertThat(withServer.run("demo", "--reset").out()).isEqualTo("demo");
        assertThat(demoData).doesNotExist();
    }

    @Test
    void outputThatCannotBeWrittenIsAnError() {
        var broken = new PrintWriter(new StringWriter());
        broken.close();

        assertThat(local().plumbline(broken, new PrintWriter(new StringWriter()))
                        .run("--version"))
                .isEqualTo(2);
    }

    @Test
    void anInterruptCancelsTheSqlOnTheServer() throws Exception {
        try (var test = TestDatabase.migrated();
                var blocker = test.database().dataSource().getConnection();
                var statement = blocker.createStatement()) {
            blocker.setAutoCommit(false);
            statement.execute("LOCK plumbline.inbox");
            var err = new StringWriter();
            Plumbline plumbline =
                    Cli.on(test.endpoint(), home).plumbline(new PrintWriter(new StringWriter()), new PrintWriter(err));
            var code = CompletableFuture.supplyAsync(() -> plumbline.run("queues"));
            String blocked = "pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
            await().until(() -> test.count(blocked) == 1);

            plumbline.interrupt();

            assertThat(code.get()).isEqualTo(2);
            assertThat(err.toString().strip()).isEqualTo("Cancelled.");
            assertThat(test.count(blocked)).isZero();
        }
    }
}
