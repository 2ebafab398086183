package dev.plumbline.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plumbline.app.workspace.Home;
import dev.plumbline.db.Endpoint;
import dev.plumbline.testing.PrivateServer;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PackagedJarIT {

    @TempDir
    Path folder;

    private Home home;
    private Jar jar;

    private void useHome(Home chosen) {
        home = chosen;
        jar = new Jar(folder, Map.of("PLUMBLINE_HOME", home.toString()));
    }

    @AfterEach
    void leaveNothingRunning() throws IOException {
        jar.close();
        server().ifPresent(PrivateServer::kill);
    }

    @Test
    void commandsThatStartTogetherShareOneNewWorkspace() throws Exception {
        useHome(Home.at(folder.resolve("my home (100%)")));

        Jar.Running worker = jar.start("worker");
        for (Jar.Running command : List.of(jar.start("queues"), jar.start("migrate"))) {
            assertThat(command.finish().exits(0).err()).isEmpty();
        }
        awaitStart(worker);
        assertThat(jar.run("health").exits(0).out()).startsWith("No findings");
        jar.run("restore", "any.zip").failsWith("in use");

        assertThat(worker.terminate().exits(0).err()).contains("Stopped");
        assertThat(server()).isEmpty();
        assertThat(home.path().resolve("workspace/server.log"))
                .content()
                .containsOnlyOnce("ready to accept connections");
        assertThat(home.logFile())
                .content()
                .doesNotContain(Files.readString(home.path().resolve("workspace/secret")));
    }

    @Test
    void theWorkspaceSurvivesAKillAtAnyPoint() throws Exception {
        useHome(TestServer.home(folder.resolve("home")));

        Process creating = jar.start("migrate").process();
        patiently()
                .pollInterval(Duration.ofMillis(5))
                .until(() -> creating.descendants()
                        .anyMatch(child -> child.info().commandLine().orElse("").contains("--boot")));
        PrivateServer.kill(creating.toHandle());

        Jar.Running worker = awaitStart(jar.start("worker"));
        jar.run("pause", "daily_by_model", "--reason", "Before the kills").exits(0);
        long orphan = server().orElseThrow().pid();
        worker.process().destroyForcibly().waitFor();

        worker = awaitStart(jar.start("worker"));
        assertThat(server().orElseThrow().pid()).isEqualTo(orphan);
        worker.process().destroyForcibly().waitFor();
        PrivateServer.kill(server().orElseThrow());

        assertThat(jar.run("audit").exits(0).out()).contains("Before the kills");
        assertThat(server()).isEmpty();
    }

    @Test
    void errorsAreOneSentenceAndNoLogHoldsAPassword() throws Exception {
        useHome(Home.at(folder.resolve("home")));
        try (var test = TestDatabase.migrated()) {
            Endpoint login = test.login("plumbline_service");
            String url = login.url() + "?user=" + login.properties().get("user") + "&password=";

            Cli.Result refused = jar.run("health", "--db", url + "hunter2").failsWith("is wrong");
            Cli.Result verbose = awaitStart(jar.start("worker", "--verbose", "--db", url + "secret"))
                    .terminate()
                    .exits(0);

            assertThat(Files.readString(home.logFile())).contains("PSQLException", "Worker started");
            assertThat(Files.readString(home.logFile()) + refused + verbose).doesNotContain("hunter2", "secret");
            assertThat(test.count("plumbline.worker")).isZero();
        }
    }

    @Test
    void commandsNeedNoDisplayAndTheConsoleSaysThatItDoes() throws Exception {
        try (var test = TestDatabase.migrated()) {
            home = Home.at(folder.resolve("home"));
            Path classes = folder.resolve("classes.log");
            test.sql("INSERT INTO plumbline.account (id, name, currency) VALUES ('a', 'Čokolada', 'EUR')");
            jar = new Jar(
                    folder,
                    Cli.on(test.endpoint(), home.path())
                            .with("LC_ALL", "C")
                            .with("JAVA_TOOL_OPTIONS", "-Xlog:class+load:file=" + classes)
                            .environment());

            assertThat(jar.run("account", "a", "--from", "2025-01-01", "--to", "2025-01-31")
                            .exits(0)
                            .out())
                    .startsWith("Čokolada");
            assertThat(classes).content().contains("AccountCommand").doesNotContain(" javafx.");
            assertThat(jar.run("--version").out()).matches("Plumbline \\d+\\.\\d+\\.\\d+\\s+");
            if (System.getProperty("os.name").equals("Linux")) {
                jar.run().failsWith("display");
            }
        }
    }

    private static ConditionFactory patiently() {
        return await().atMost(Duration.ofMinutes(2));
    }

    private static Jar.Running awaitStart(Jar.Running worker) throws IOException {
        patiently()
                .until(() -> worker.errSoFar().contains("Worker started")
                        || !worker.process().isAlive());
        assertThat(worker.errSoFar()).contains("Worker started");
        return worker;
    }

    private Optional<ProcessHandle> server() throws IOException {
        Path file = home.path().resolve("workspace/data/postmaster.pid");
        return Files.exists(file)
                ? ProcessHandle.of(Long.parseLong(Files.readAllLines(file).get(0)))
                        .filter(process ->
                                process.info().commandLine().orElse("").contains(home.toString()))
                : Optional.empty();
    }
}
