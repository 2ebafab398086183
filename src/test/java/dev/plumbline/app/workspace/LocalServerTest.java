package dev.plumbline.app.workspace;

import static dev.plumbline.app.workspace.LocalServer.DEMO;
import static dev.plumbline.app.workspace.LocalServer.WORKSPACE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.plumbline.db.Database;
import dev.plumbline.db.Endpoint;
import dev.plumbline.db.Problem;
import dev.plumbline.internal.Sql;
import dev.plumbline.testing.PrivateServer;
import dev.plumbline.testing.TestServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class LocalServerTest {

    private static Home home;
    private static Path folder;

    @BeforeAll
    static void createWorkspace(@TempDir Path temporary) {
        home = TestServer.home(temporary.resolve("Zoë's home & co"));
        folder = home.path().resolve(WORKSPACE);
        try (var server = LocalServer.open(home, WORKSPACE)) {
            run(server.endpoint(), "CREATE TABLE kept AS SELECT 'committed' AS note");
        }
    }

    @AfterEach
    void leaveNothingRunning() {
        LocalServer.closeAll();
    }

    @Test
    void isDurablePrivateAndOnLoopback() throws IOException {
        Endpoint endpoint = LocalServer.open(home, WORKSPACE).endpoint();

        assertThat(value(endpoint, """
                        SELECT concat_ws(' ', current_setting('fsync'), current_setting('synchronous_commit'),
                            current_setting('listen_addresses'), current_setting('server_encoding'), lower('ČÉ'),
                            (SELECT string_agg(auth_method, ',') FROM pg_hba_file_rules))""")).isEqualTo("on on 127.0.0.1 UTF8 čé scram-sha-256");
        assertThat(ConnectionTest.signIn(endpoint.with("password", "guess")).outcome())
                .isEqualTo(ConnectionTest.Outcome.WRONG_PASSWORD);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve("secret"))))
                .isEqualTo("rw-------");
        assertThat(folder.resolve("server.log"))
                .content()
                .doesNotContain(endpoint.properties().get("password"));
    }

    @Test
    void stopsOnlyWhenTheLastUserLeaves() {
        var first = LocalServer.open(home, WORKSPACE);
        var second = LocalServer.open(home, WORKSPACE);

        first.close();
        first.close();
        assertKept(second);

        second.close();
        assertThat(second.cluster().process()).isEmpty();
    }

    @Test
    void comesBackUnderItsUsersAfterAKill() {
        var server = LocalServer.open(home, WORKSPACE);
        Endpoint before = server.endpoint();
        run(before, "CREATE TABLE last_words AS SELECT 'saved' AS note");

        server.cluster().process().orElseThrow().destroyForcibly();

        await().atMost(Duration.ofSeconds(60))
                .until(() -> ConnectionTest.signIn(before).ready());
        assertThat(value(before, "SELECT note FROM last_words")).isEqualTo("saved");
    }

    @Test
    void startsDespiteAReusedProcessIdATakenPortAndALostPassword() throws IOException {
        Files.writeString(
                folder.resolve("data/postmaster.pid"), ProcessHandle.current().pid() + "\n\n\n\n\n\n\nready   \n");
        Files.delete(folder.resolve("secret"));
        int port = Integer.parseInt(Files.readString(folder.resolve("port")));

        try (var squatter = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            var server = LocalServer.open(home, WORKSPACE);

            assertThat(server.endpoint().url()).doesNotContain(":" + squatter.getLocalPort());
            assertKept(server);
        }
    }

    @Test
    void aDamagedDirectoryIsReportedAndKept() throws IOException {
        Path version = folder.resolve("data/PG_VERSION");
        String real = Files.readString(version);
        Files.writeString(version, "12\n");

        assertThatThrownBy(() -> LocalServer.open(home, WORKSPACE))
                .isInstanceOf(Problem.class)
                .hasMessageContaining("incompatible")
                .hasMessageContaining("server.log");

        Files.writeString(version, real);
        assertKept(LocalServer.open(home, WORKSPACE));
    }

    @Test
    void resettingTheDemoWaitsForItsUsersAndSparesTheWorkspace() {
        var demo = LocalServer.open(home, DEMO);
        assertThat(value(demo.endpoint(), "SELECT (to_regclass('kept') IS NULL)::text"))
                .isEqualTo("true");
        assertThatThrownBy(() -> LocalServer.resetDemo(home)).hasMessageContaining("in use");
        demo.close();

        LocalServer.resetDemo(home);

        assertThat(LocalServer.exists(home, DEMO)).isFalse();
        assertThat(LocalServer.exists(home, WORKSPACE)).isTrue();
    }

    @Test
    void aBackupTakenUnderWritesRestoresOneConsistentMoment(@TempDir Path elsewhere) throws IOException {
        Path file = elsewhere.resolve("backup.zip");
        var server = LocalServer.open(home, WORKSPACE);
        run(server.endpoint(), "CREATE TABLE moves AS SELECT 0 AS amount");
        var writing = new AtomicBoolean(true);
        var writer = CompletableFuture.runAsync(() -> {
            try (var database = Database.open(server.endpoint(), Database.Use.COMMAND)) {
                while (writing.get()) {
                    database.write(handle -> Sql.of("INSERT INTO moves SELECT generate_series(-200, 200)")
                            .run(handle));
                }
            }
        });
        Backup.save(home, file, false);
        writing.set(false);
        writer.join();
        run(server.endpoint(), "CREATE TABLE later ()");
        assertThatThrownBy(() -> Backup.restore(home, file)).hasMessageContaining("in use");
        server.close();

        byte[] whole = Files.readAllBytes(file);
        Path cut = Files.write(elsewhere.resolve("cut.zip"), Arrays.copyOf(whole, whole.length / 10));
        assertThatThrownBy(() -> Backup.restore(home, cut)).hasMessageContaining("not a whole Plumbline backup");

        assertThat(Backup.restore(home, file).orElseThrow()).isDirectoryContaining("glob:**/PG_VERSION");
        var restored = LocalServer.open(home, WORKSPACE);
        assertKept(restored);
        assertThat(value(
                        restored.endpoint(),
                        "SELECT concat_ws(' ', sum(amount), count(*) > 1, to_regclass('later') IS NULL) FROM moves"))
                .isEqualTo("0 t t");
    }

    @Test
    void aBackupReplacesOnlyAnEarlierBackupOfThisWorkspaceUnlessTold(@TempDir Path elsewhere) throws IOException {
        LocalServer.open(home, WORKSPACE);
        Path notes = Files.writeString(elsewhere.resolve("usage.csv"), "precious");
        Path foreign = elsewhere.resolve("other-workspace.zip");
        try (var zip = new ZipOutputStream(Files.newOutputStream(foreign))) {
            zip.putNextEntry(new ZipEntry("global/pg_control"));
            zip.write(new byte[8]);
        }

        for (Path file : List.of(notes, foreign)) {
            byte[] before = Files.readAllBytes(file);
            assertThatThrownBy(() -> Backup.save(home, file, false)).hasMessageContaining("--overwrite");
            assertThat(file).hasBinaryContent(before);
        }
        assertThatThrownBy(() -> Backup.save(home, elsewhere, true)).hasMessageContaining("is a folder");
        assertThatThrownBy(() -> Backup.save(home, folder.resolve("secret"), true))
                .hasMessageContaining("inside the workspace");

        Backup.save(home, notes, true);
        byte[] first = Files.readAllBytes(notes);
        Backup.save(home, notes, false);
        assertThat(Arrays.equals(Files.readAllBytes(notes), first)).isFalse();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aFullDiskIsNamedAlsoWhenItEndsTheConnection() throws IOException {
        Sql crash = Sql.of("SELECT pg_terminate_backend(pg_backend_pid())");
        try (var database = LocalServer.open(home, WORKSPACE).connect(Database.Use.COMMAND)) {
            assertThatThrownBy(() -> database.execute(crash)).hasMessageContaining("cannot be reached");

            for (Sql statement : List.of(Sql.of("COPY kept TO '/dev/full'"), crash)) {
                assertThatThrownBy(() -> database.execute(statement))
                        .hasMessage("The disk that holds " + folder + " is full. Free some space, then try again.");
            }
        } finally {
            Files.write(folder.resolve("server.log"), new byte[0]);
        }
    }

    @Test
    void aServerThatNeverFinishesStoppingIsEndedAndRecovered() throws Exception {
        var first = LocalServer.open(home, WORKSPACE);
        run(first.endpoint(), "CREATE TABLE before_the_hang AS SELECT 'saved' AS note");
        ProcessHandle stuck = first.cluster().process().orElseThrow();
        String checkpointer =
                value(first.endpoint(), "SELECT pid::text FROM pg_stat_activity WHERE backend_type = 'checkpointer'");
        new ProcessBuilder("sh", "-c", "kill -STOP " + checkpointer + "; kill -INT " + stuck.pid())
                .start()
                .waitFor();
        await().until(() -> !first.cluster().isReady());

        var next = LocalServer.open(home, WORKSPACE);

        assertThat(next.cluster().process().orElseThrow()).isNotEqualTo(stuck);
        assertThat(value(next.endpoint(), "SELECT note FROM before_the_hang")).isEqualTo("saved");
    }

    @Test
    void restoreWritesNothingOutsideTheWorkspace(@TempDir Path elsewhere) throws IOException {
        Path file = elsewhere.resolve("other.zip");
        try (var zip = new ZipOutputStream(Files.newOutputStream(file))) {
            zip.putNextEntry(new ZipEntry("../stray"));
        }

        assertThatThrownBy(() -> Backup.restore(home, file)).hasMessageContaining("not a whole Plumbline backup");
        assertThat(folder.resolve("stray")).doesNotExist();
    }

    @Test
    void refusesAPathThatAShellWouldRewrite(@TempDir Path elsewhere) {
        assertThatThrownBy(() -> LocalServer.open(Home.at(elsewhere.resolve("$HOME")), WORKSPACE))
                .hasMessageContaining("Choose another with --home");
    }

    @Test
    void aPrivateServerKeepsItsPortAndDataThroughACrash() {
        try (var server = PrivateServer.start()) {
            Endpoint endpoint = server.endpoint();
            run(endpoint, "CREATE TABLE kept AS SELECT 'committed' AS note");

            server.crash();
            assertThat(ConnectionTest.signIn(endpoint).ready()).isFalse();
            server.restart();

            assertThat(value(endpoint, "SELECT note FROM kept")).isEqualTo("committed");
        }
    }

    private static void assertKept(LocalServer server) {
        assertThat(value(server.endpoint(), "SELECT note FROM kept")).isEqualTo("committed");
    }

    private static void run(Endpoint endpoint, String statement) {
        try (var database = Database.open(endpoint, Database.Use.COMMAND)) {
            database.write(handle -> Sql.of(statement).run(handle));
        }
    }

    private static String value(Endpoint endpoint, String query) {
        try (var database = Database.open(endpoint, Database.Use.COMMAND)) {
            return database.read(handle -> Sql.of(query).texts(handle)).get(0);
        }
    }
}
