package dev.plumbline.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Runs the packaged jar as real processes, with no display, and ends those that a test leaves behind. */
final class Jar implements AutoCloseable {

    record Running(Process process, Path out, Path err) {

        String errSoFar() throws IOException {
            return Files.readString(err);
        }

        Cli.Result finish() throws Exception {
            if (!process.waitFor(2, TimeUnit.MINUTES)) {
                throw new AssertionError("Still running: " + errSoFar());
            }
            return new Cli.Result(process.exitValue(), Files.readString(out), errSoFar());
        }

        /** Sends SIGTERM. */
        Cli.Result terminate() throws Exception {
            process.destroy();
            return finish();
        }
    }

    private final Path folder;
    private final Map<String, String> environment;
    private final List<Running> started = new ArrayList<>();

    Jar(Path folder, Map<String, String> environment) {
        this.folder = folder;
        this.environment = environment;
    }

    Running start(String... arguments) throws IOException {
        var builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-jar",
                Path.of("target/plumbline.jar").toAbsolutePath().toString());
        builder.command().addAll(List.of(arguments));
        builder.environment().clear();
        builder.environment().put("PATH", System.getenv("PATH"));
        builder.environment().putAll(environment);
        Path out = Files.createTempFile(folder, "out", "");
        Path err = Files.createTempFile(folder, "err", "");
        builder.directory(folder.toFile()).redirectOutput(out.toFile()).redirectError(err.toFile());
        var running = new Running(builder.start(), out, err);
        started.add(running);
        return running;
    }

    Cli.Result run(String... arguments) throws Exception {
        return start(arguments).finish();
    }

    @Override
    public void close() {
        for (Running running : started) {
            running.process().destroy();
            running.process().onExit().join();
        }
    }
}
