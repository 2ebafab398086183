package dev.plumbline.app.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.db.Database;
import dev.plumbline.internal.Sql;
import dev.plumbline.testing.PrivateServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** As much of what stops PostgreSQL on Windows as another system can show. */
class WindowsFaultsTest {

    @TempDir
    Path folder;

    @Test
    @EnabledOnOs(OS.LINUX)
    void startsFromAPathThatIsNotUtf8AndOnlyThroughProgramsThatDropPrivileges() throws Exception {
        Binaries.in(PrivateServer.programs());
        // Java can name no such folder, so links lead there. There is none to postgres itself.
        var links =
                new ProcessBuilder("sh", "-ec", """
                for release in "$0"/postgres-*; do
                    real="$PWD/$(printf 'Jos\\351')/${release##*/}"
                    mkdir -p "$real" "cache/${release##*/}/bin"
                    cp -a "$release"/* "$real"
                    ln -s "$real/bin/initdb" "$real/bin/pg_ctl" "cache/${release##*/}/bin"
                done""", PrivateServer.programs().toString());
        assertThat(links.directory(folder.toFile()).start().waitFor()).isZero();
        var cluster = new Cluster(
                Binaries.in(folder.resolve("cache")), folder.resolve("server"), "owner", Map.of("fsync", "off"));

        cluster.start();
        try (var database = Database.open(cluster.endpoint("plumbline"), Database.Use.COMMAND)) {
            assertThat(database.read(Sql.of("SELECT current_setting('server_encoding') || lower(' ČÉ')")::texts))
                    .containsExactly("UTF8 čé");
        } finally {
            cluster.stop();
        }
    }

    @Test
    void theProgramsCanFindJavasCopyOfTheVisualCppRuntime() {
        var environment = new HashMap<>(Map.of("Path", "C:\\Windows"));

        Binaries.prepare(environment, Platform.WINDOWS);

        assertThat(environment)
                .containsEntry("Path", "C:\\Windows;" + System.getProperty("java.home") + "\\bin")
                .doesNotContainKey("PATH");
    }

    @Test
    void aFailureGivesTheProgramsOwnReason() throws Exception {
        var files = new ClusterFiles(Binaries.in(PrivateServer.programs()), folder, "owner", Map.of());
        Files.createFile(files.log());

        assertThat(files.failure(new Binaries.Run(0xC0000135, ""))).hasMessageContaining("Visual C++");
        assertThat(files.failure(new Binaries.Run(1, "\nNot permitted.\npg_ctl: could not start server\n")))
                .hasMessageContaining("not working: Not permitted. Its data");
        assertThat(files.failure(new Binaries.Run(139, ""))).hasMessageContaining("exit code 139");
    }
}
