package dev.plumbline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.plumbline.app.launch.Target;
import dev.plumbline.db.Endpoint;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Runs the real command line in this JVM. */
public record Cli(Map<String, String> environment) {

    public record Result(int code, String out, String err) {

        public Result exits(int expected) {
            assertThat(code).as("exit code, with %s%s", out, err).isEqualTo(expected);
            return this;
        }

        JsonNode json() {
            try {
                return new ObjectMapper().readTree(out);
            } catch (JsonProcessingException notJson) {
                throw new AssertionError(out + err, notJson);
            }
        }

        /** Exit 2, no result, and a short message with the given words. */
        Result failsWith(String... words) {
            exits(2);
            assertThat(out).isEmpty();
            assertThat(err).contains(words).doesNotContain("Exception");
            assertThat(err.lines()).hasSizeLessThan(4);
            return this;
        }
    }

    public static Cli on(Endpoint database, Path home) {
        return new Cli(Map.of(
                "PLUMBLINE_HOME", home.toString(),
                "PLUMBLINE_DB", database.url(),
                "PGUSER", database.properties().get("user"),
                "PGPASSWORD", database.properties().get("password")));
    }

    Cli with(String variable, String value) {
        var changed = new HashMap<>(environment);
        changed.put(variable, value);
        return new Cli(changed);
    }

    public Result run(String... arguments) {
        var out = new StringWriter();
        var err = new StringWriter();
        int code = plumbline(new PrintWriter(out), new PrintWriter(err)).run(arguments);
        return new Result(code, out.toString(), err.toString());
    }

    private static String describe(Target target) {
        if (target instanceof Target.Server server) {
            return server.endpoint() + (server.source() == null ? "" : " as " + server.source());
        }
        return target == null ? "last used" : target instanceof Target.Sample ? "demo" : target.name();
    }

    /** In place of a window, its console prints what it was asked to open. */
    Plumbline plumbline(PrintWriter out, PrintWriter err) {
        return new Plumbline(
                new Terminal(out, err, environment, null), plan -> {}, (home, target) -> out.print(describe(target)));
    }
}
