package dev.plumbline.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.db.Endpoint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Runs a measurement in a process of its own, with its own heap limit and a cold start. */
final class ChildJvm {
    private ChildJvm() {}

    /** Returns the lines that the process printed. */
    static List<String> run(Bench bench, Db db, List<String> options, Class<?> main, String... arguments)
            throws IOException, InterruptedException {
        var command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+ExitOnOutOfMemoryError",
                "-cp",
                System.getProperty("java.class.path")));
        command.addAll(options);
        command.add(main.getName());
        command.addAll(List.of(arguments));
        Path output = bench.folder().resolve("output");
        Path errors = bench.folder().resolve("errors");
        var builder =
                new ProcessBuilder(command).redirectOutput(output.toFile()).redirectError(errors.toFile());
        builder.environment().put("BENCH_URL", db.endpoint().url());
        builder.environment().put("PGPASSWORD", db.endpoint().properties().get("password"));
        Process process = builder.start();
        try {
            assertThat(process.waitFor(10, TimeUnit.MINUTES)).isTrue();
            assertThat(process.exitValue()).as(Files.readString(errors)).isZero();
            return Files.readAllLines(output);
        } finally {
            process.destroyForcibly();
        }
    }

    /** In the child: the database that it was given. */
    static Endpoint endpoint() {
        return new Endpoint(System.getenv("BENCH_URL"), Map.of()).as("postgres", System.getenv("PGPASSWORD"));
    }
}
