package dev.plumbline.ui;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.Sessions;
import dev.plumbline.app.mapping.Mappings;
import dev.plumbline.app.outside.AuditPlace;
import dev.plumbline.app.outside.SourceAccess;
import dev.plumbline.db.Database;
import dev.plumbline.testing.TestDatabase;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The real Graphile Worker and pg-boss. It needs Node, so only {@code mvn -Pqueues test} runs it. */
class RealQueues extends ConsoleTest {
    private static final File NODE = new File("src/test/node");

    private Process worker;

    @BeforeAll
    static void install() throws IOException {
        succeeds(new ProcessBuilder("npm", "ci", "--no-audit", "--no-fund", "--ignore-scripts")
                .directory(NODE)
                .redirectErrorStream(true)
                .start());
    }

    @AfterEach
    void stopWorker() {
        Optional.ofNullable(worker).ifPresent(Process::destroyForcibly);
    }

    @ParameterizedTest
    @ValueSource(strings = {"graphile-worker", "pg-boss"})
    void deadJobsAreRequeuedFromTheConsoleAndRunOnce(String queue) throws IOException {
        TestDatabase source = closedAfterwards(TestDatabase.empty());
        TestDatabase own = closedAfterwards(TestDatabase.migrated());
        source.sql("CREATE TABLE ran (receipt int)");
        succeeds(node(source, queue, "fail"));
        worker = node(source, queue, "work");
        assertThat(Mappings.of(source.endpoint(), this::home).propose().draft().text())
                .contains("like: " + queue);
        String objects = "SELECT (SELECT count(*) FROM pg_class) || ' ' || (SELECT count(*) FROM pg_proc)";
        String before = source.value(objects);

        var access = new SourceAccess(queue, this::home, AuditPlace.server("Billing", own::endpoint));
        open(() -> Sessions.server("Jobs", "", source.endpoint(), access, Database.Use.CONSOLE));
        see("10 messages in 1 consumer group could not be handled", "Reads and requeues");
        screenshot(queue + "-overview");
        click("#go-messages");
        see("receipts", "10 messages");
        screenshot(queue + "-messages");
        click("#go-dead-letters");
        click("The mail relay refused receipt #");
        click(source.value(
                queue.equals("pg-boss") ? "SELECT id FROM pgboss.job WHERE data ->> 'receipt' = '7'" : "SELECT 7"));
        see("The mail relay refused receipt 7", "\"receipt\"");
        screenshot(queue + "-dead-letters");
        assertNothingClipped();
        click("Requeue group of 8…");
        see("recorded first in the audit log of Billing");
        click("#try-few");
        fill("#reason", "The relay is back");
        screenshot(queue + "-requeue");
        click("#confirm");
        see("5 succeeded", "in the audit log of Billing");
        screenshot(queue + "-follow");
        click("#requeue-rest");
        see("3 messages will be requeued");
        click("#confirm");
        see("3 succeeded", "2 messages in 1 group");

        assertThat(source.column("SELECT receipt FROM ran ORDER BY 1"))
                .containsExactly("1", "2", "3", "4", "5", "6", "7", "8");
        assertThat(own.column("SELECT effect FROM plumbline.audit_entry WHERE action = 'outside_requeue' ORDER BY id"))
                .containsExactly("Asked for 5 messages: 5 requeued", "Asked for 3 messages: 3 requeued");
        assertThat(source.value(objects)).as("nothing is installed").isEqualTo(before);
    }

    private static Process node(TestDatabase source, String queue, String mode) throws IOException {
        URI server = URI.create(source.endpoint().url().substring("jdbc:".length()));
        var builder = new ProcessBuilder("node", "queues.js", queue, mode)
                .directory(NODE)
                .redirectErrorStream(true);
        builder.environment()
                .putAll(Map.of(
                        "PGHOST",
                        server.getHost(),
                        "PGPORT",
                        String.valueOf(server.getPort()),
                        "PGDATABASE",
                        source.name(),
                        "PGUSER",
                        source.endpoint().properties().get("user"),
                        "PGPASSWORD",
                        source.endpoint().properties().get("password")));
        return builder.start();
    }

    private static void succeeds(Process process) throws IOException {
        try {
            int code = process.onExit().orTimeout(2, TimeUnit.MINUTES).join().exitValue();
            assertThat(code)
                    .as(new String(process.getInputStream().readAllBytes(), UTF_8))
                    .isZero();
        } finally {
            process.destroyForcibly();
        }
    }
}
