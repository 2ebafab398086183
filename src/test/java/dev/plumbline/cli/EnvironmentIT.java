package dev.plumbline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.plumbline.testing.Fixtures;
import dev.plumbline.testing.TestDatabase;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The packaged jar under a shell: on a terminal, and in an ASCII locale. */
@EnabledOnOs(OS.LINUX)
class EnvironmentIT {

    @AutoClose
    private final TestDatabase test = TestDatabase.migrated();

    @TempDir
    Path folder;

    @Test
    void aTerminalGetsNoEscapeSequenceAndAPipeGetsTheExactData() throws Exception {
        String reason = "a\u001B[2Jb\u009Bc\u202Ed";
        Fixtures.deliver(test.database());
        Cli.on(test.endpoint(), folder)
                .run("pause", "daily_by_model", "--reason", reason)
                .exits(0);

        assertThat(shell("script -qec '$P audit --format csv </dev/null' /dev/null")
                        .exits(0)
                        .out())
                .contains("a\uFFFD[2Jb\uFFFDc\uFFFDd");
        assertThat(shell("script -qec '$P audit --format csv | cat >piped' /dev/null; cat piped")
                        .out())
                .contains(reason);
        String json = shell("$P audit --format json").exits(0).out();
        assertThat(json).doesNotContain("\u001B", "\u009B", "\u202E");
        assertThat(new ObjectMapper().readTree(json).findValuesAsText("reason")).contains(reason);
    }

    @Test
    void anAsciiLocaleRefusesWhatItHasDamagedAndNothingElse() throws Exception {
        String ascii = "export LC_ALL=C; ZOE=$(printf 'Zo\\303\\253'); mkdir -p $ZOE; ";

        shell(ascii + "PLUMBLINE_DB= PLUMBLINE_HOME=$PWD/$ZOE $P queues").failsWith("home folder", "LC_ALL=C.UTF-8");
        shell(ascii + "cd $ZOE; PLUMBLINE_DB= $P queues --home h").failsWith("current folder", "LC_ALL=C.UTF-8");
        shell(ascii + "cd $ZOE; $P queues").failsWith("current folder", "LC_ALL=C.UTF-8");
        shell(ascii + "$P pause daily_by_model --reason $ZOE").failsWith("An argument", "LC_ALL=C.UTF-8");
        shell(ascii + "PLUMBLINE_HOME=$PWD/$ZOE $P queues").exits(0);
        assertThat(folder.resolve("Zo??")).doesNotExist();
    }

    private Cli.Result shell(String command) throws Exception {
        var builder = new ProcessBuilder("sh", "-c", command).directory(folder.toFile());
        builder.environment()
                .putAll(Cli.on(test.endpoint(), folder)
                        .with("SHELL", "/bin/sh")
                        .with("P", System.getProperty("java.home") + "/bin/java -jar " + folder + "/plumbline.jar")
                        .environment());
        if (Files.notExists(folder.resolve("plumbline.jar"))) {
            Files.createSymbolicLink(
                    folder.resolve("plumbline.jar"),
                    Path.of("target/plumbline.jar").toAbsolutePath());
        }
        Process process = builder.start();
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
        return new Cli.Result(process.waitFor(), out, err);
    }
}
