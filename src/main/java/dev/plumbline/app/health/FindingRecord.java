package dev.plumbline.app.health;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plumbline.app.audit.Login;
import dev.plumbline.app.audit.Permission;
import dev.plumbline.app.audit.UseCase;
import dev.plumbline.db.Database;
import dev.plumbline.internal.Sql;
import dev.plumbline.internal.Timeouts;
import dev.plumbline.messaging.Subscriber;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The findings as the workers last saw them. Metrics read this record, and each change of it is a post to the webhook. */
public record FindingRecord(Database database, Login login) implements UseCase {

    /** What the latest finished run of a check left open, by {@link Finding.Kind#key}. */
    public record Result(HealthCheck check, Duration age, List<String> open) {}

    /** Has none for a check that has never finished. */
    public List<Result> results() {
        return database.read(handle -> Sql.of("""
                SELECT name, greatest(0, extract(epoch FROM now() - checked_at))::bigint AS seconds,
                       ARRAY(SELECT kind FROM plumbline.finding WHERE check_name = name AND cleared_at IS NULL) AS open
                FROM plumbline.finding_check WHERE checked_at IS NOT NULL ORDER BY name""")
                .list(
                        handle,
                        row -> new Result(
                                row.constant("name", HealthCheck.class),
                                Duration.ofSeconds(row.number("seconds")),
                                row.texts("open"))));
    }

    /** For a worker to run. Nothing is posted, or written to the outbox, until one has subscribed it. */
    public static Subscriber poster(Webhook webhook) {
        return new FindingPosts(webhook).subscriber();
    }

    /** Keeps the record current until it is closed. Any number of workers may; one takes each run. */
    public Watch watch() {
        login.require(Permission.RUN_WORKER);
        return new Watch(this::runIfDue, database::now);
    }

    /** A run that throws records nothing, and so clears nothing. */
    void runIfDue(HealthCheck check) {
        Sql start = Sql.of(
                        "SELECT at FROM plumbline.start_finding_check(:check, :longest::interval) at WHERE at IS NOT NULL")
                .with("check", check)
                .with("longest", check.longestRest());
        database.write(
                        Timeouts.SHORT,
                        handle -> start.map(handle, Instant.class).findOne())
                .ifPresent(started -> run(check, started));
    }

    private void run(HealthCheck check, Instant started) {
        long began = System.nanoTime();
        Optional<List<Finding>> found = new Health(database, login).run(check);
        database.write(
                Timeouts.SHORT,
                Sql.of("SELECT plumbline.record_findings(:check, :started, :found::jsonb, :rest::interval)")
                        .with("check", check)
                        .with("started", started)
                        .with("found", found.map(FindingRecord::json).orElse(null))
                        .with("rest", check.restAfter(Duration.ofNanos(System.nanoTime() - began)))::run);
    }

    /** A post about the webhook's own failure would fail in turn, so that finding has no text to post. */
    private static String json(List<Finding> findings) {
        ObjectNode json = JsonNodeFactory.instance.objectNode();
        for (Finding finding : findings) {
            json.put(
                    finding.kind().key(),
                    finding.kind() == Finding.Kind.WEBHOOK_FAILING ? null : finding.seenByOutsiders());
        }
        return json.toString();
    }
}
