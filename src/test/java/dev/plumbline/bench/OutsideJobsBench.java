package dev.plumbline.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.Session;
import dev.plumbline.app.Sessions;
import dev.plumbline.app.deadletters.DeadLetterFilter;
import dev.plumbline.app.deadletters.DeadLetterGroup;
import dev.plumbline.app.deadletters.DeadLetterPlan;
import dev.plumbline.app.deadletters.DeadLetters;
import dev.plumbline.app.messages.ClaimFilter;
import dev.plumbline.app.messages.Messages;
import dev.plumbline.app.outside.SourceAccess;
import dev.plumbline.app.workspace.Home;
import dev.plumbline.db.Database;
import java.util.LinkedHashMap;
import java.util.List;

/** Grouping 100,000 dead jobs among a million by cause, against a plain GROUP BY on their error. */
final class OutsideJobsBench {
    private static final int JOBS = Integer.getInteger("bench.jobs", 1_000_000);

    /** The columns of pg-boss's table that its built-in mapping reads. Every tenth job is dead, of one of five causes. */
    private static final String LOAD = """
    CREATE SCHEMA pgboss;
    CREATE TYPE pgboss.job_state AS ENUM ('created', 'retry', 'active', 'completed', 'cancelled', 'failed');
    CREATE TABLE pgboss.job AS
    SELECT gen_random_uuid() AS id, 'queue-' || n / 10 %% 7 AS name, CASE n %% 10 WHEN 0 THEN 'failed' WHEN 1 THEN 'created' ELSE 'completed' END::pgboss.job_state AS state,
           2 AS retry_count, 2 AS retry_limit, jsonb_build_object('order', n, 'customer', md5(n::text)) AS data,
           CASE WHEN n %% 10 = 0 THEN jsonb_build_object('name', 'Error', 'stack', repeat(E'    at handle (worker.js)\\n', 8), 'message',
               (ARRAY['Timeout on order ', 'No mailbox for order ', 'Card declined for order ', 'Deadlock on order ', 'Bad address in order '])[1 + n / 10 %% 5] || %s) END AS output,
           at AS created_on, at AS start_after, at AS completed_on
    FROM generate_series(1, %d) n, LATERAL (SELECT timestamptz '2025-03-01' + n * interval '1 second') t (at);
    ALTER TABLE pgboss.job ADD PRIMARY KEY (name, id)""";

    private static final String PLAIN =
            "SELECT count(*), name, output ->> 'message', min(completed_on), max(completed_on) FROM pgboss.job WHERE state = 'failed' GROUP BY 2, 3";

    private OutsideJobsBench() {}

    static void run(Bench bench) {
        bench.results().ratio("outside_jobs", race(bench, "alike", "1"));
        bench.results().ratio("outside_jobs_distinct", race(bench, "distinct", "n"));
    }

    private static double race(Bench bench, String name, String numberInError) {
        try (Db db = bench.empty("jobs")) {
            db.run(LOAD.formatted(numberInError, JOBS));
            db.run("VACUUM ANALYZE");
            var product = new Timing();
            var peer = new Timing();
            try (Session session = Sessions.server(
                    "bench",
                    "",
                    db.endpoint(),
                    SourceAccess.readOnly("pg-boss", () -> Home.at(bench.folder())),
                    Database.Use.CONSOLE)) {
                DeadLetters letters = session.get(DeadLetters.class);
                for (int round = 0; round < 3 * Bench.ROUNDS; round++) {
                    peer.add(db.timed(() -> assertThat(db.column(PLAIN).stream()
                                    .mapToLong(Long::parseLong)
                                    .sum())
                            .isEqualTo(JOBS / 10)));
                    product.add(db.timed(() -> {
                        List<DeadLetterGroup> groups = letters.groups(DeadLetterFilter.ALL);
                        assertThat(groups).hasSize(35);
                        assertThat(groups.stream()
                                        .mapToLong(DeadLetterGroup::messages)
                                        .sum())
                                .isEqualTo(JOBS / 10);
                    }));
                }
                DeadLetterGroup largest = letters.groups(DeadLetterFilter.ALL).get(0);
                DeadLetterFilter cause = DeadLetterFilter.ALL.inGroup(largest.group(), largest.cause());
                var steps = new LinkedHashMap<String, Runnable>();
                steps.put("queues", session.get(Messages.class)::queues);
                steps.put(
                        "claims",
                        () -> session.get(Messages.class)
                                .claims(ClaimFilter.ALL)
                                .first(200));
                steps.put("page", () -> letters.list(DeadLetterFilter.ALL).first(200));
                steps.put("cause", () -> letters.list(cause).first(200));
                steps.put("preview", () -> letters.preview(DeadLetterPlan.Action.REQUEUE, DeadLetterFilter.ALL));
                steps.forEach((step, work) ->
                        bench.results().figure("outside_jobs." + name + "." + step, Timing.millis(3, work), "ms"));
            }
            return bench.results().race("outside_jobs." + name, product, peer);
        }
    }
}
