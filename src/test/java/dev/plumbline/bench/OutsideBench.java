package dev.plumbline.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.Session;
import dev.plumbline.app.Sessions;
import dev.plumbline.app.accounts.EntryFilter;
import dev.plumbline.app.accounts.EntryOrder;
import dev.plumbline.app.outside.LiteLlm;
import dev.plumbline.app.outside.SourceAccess;
import dev.plumbline.app.workspace.Home;
import dev.plumbline.db.Database;
import dev.plumbline.ledger.DayRange;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;

/** Connecting to LiteLLM's tables and comparing 30 days, against one plain full join of the same summary table. */
final class OutsideBench {
    private static final int ROWS = Integer.getInteger("bench.outside", 5_000_000);
    private static final DayRange WINDOW = DayRange.ending(LocalDate.of(2025, 3, 30), 30);

    /** 5,000 users, skewed, with one key each and five models. Four in five are in one of 200 teams. */
    private static final String LOAD = """
            SELECT setseed(0.7);
            INSERT INTO "LiteLLM_SpendLogs"
            SELECT 'chatcmpl-' || lpad(n::text, 29, '0'), repeat(md5(who::text), 2), tokens * 0.0000025, tokens, tokens / 7,
                   timestamp '2025-03-01' + n * (interval '720 hours' / %1$d), 'model-' || n %% 5, 'openai',
                   md5(who::text)::uuid, CASE WHEN who %% 5 = 0 THEN '' ELSE md5('team' || who / 25)::uuid::text END, 'success'
            FROM (SELECT n, (5000 * random() ^ 3)::int AS who, (random() * 4000)::int AS tokens
                  FROM generate_series(0, %1$d - 1) n) calls""";

    private static final String PLAIN = """
            SELECT day || ' ' || account
            FROM (SELECT coalesce(%1$s, '') AS account, "startTime"::date AS day, sum(spend) AS spend, count(*) AS calls,
                         sum(prompt_tokens + completion_tokens) AS tokens
                  FROM "LiteLLM_SpendLogs" WHERE "startTime" >= '2025-03-01' AND "startTime" < '2025-03-31' GROUP BY 1, 2) l
            FULL JOIN (SELECT coalesce(%2$s, '') AS account, date::date AS day, sum(spend) AS spend, sum(api_requests) AS calls,
                              sum(prompt_tokens + completion_tokens) AS tokens
                       FROM "%3$s" WHERE date BETWEEN '2025-03-01' AND '2025-03-30' GROUP BY 1, 2) s USING (account, day)
            WHERE account <> '' AND (abs(coalesce(l.spend, 0) - coalesce(s.spend, 0)) > 1e-7
                                     OR (l.calls, l.tokens) IS DISTINCT FROM (s.calls, s.tokens))""";

    private OutsideBench() {}

    static void run(Bench bench) {
        try (Db db = bench.empty("litellm")) {
            db.run(LiteLlm.TABLES + LOAD.formatted(ROWS));
            db.run("ANALYZE");
            db.run(LiteLlm.SUMMARISE);
            db.run("VACUUM ANALYZE");
            double users = race(bench, db, "litellm", "\"user\"", "user_id", "LiteLLM_DailyUserSpend");
            double teams = race(bench, db, "litellm-teams", "team_id", "team_id", "LiteLLM_DailyTeamSpend");
            bench.results().ratio("outside", Math.min(users, teams));
            browse(bench, db);
        }
    }

    private static double race(Bench bench, Db db, String source, String inLog, String inSummary, String table) {
        db.run("""
                UPDATE "%1$s" SET spend = spend + 0.000001 WHERE id IN (
                    SELECT min(id) FROM "%1$s" WHERE %2$s <> '' GROUP BY date)""".formatted(table, inSummary));
        var product = new Timing();
        var peer = new Timing();
        for (int round = 0; round < Bench.ROUNDS; round++) {
            var plain = new ArrayList<String>();
            var found = new ArrayList<String>();
            peer.add(db.timed(() -> plain.addAll(db.column(PLAIN.formatted(inLog, inSummary, table)))));
            product.add(db.timed(() -> {
                try (Session session = open(db, source)) {
                    session.drift()
                            .scan(
                                    WINDOW,
                                    null,
                                    cell -> found.add(
                                            cell.day() + " " + cell.account().id()));
                }
            }));
            assertThat(found).hasSize(30).containsExactlyInAnyOrderElementsOf(plain);
        }
        return bench.results().race("outside." + source, product, peer);
    }

    private static void browse(Bench bench, Db db) {
        String user = db.value("SELECT md5('100')::uuid");
        try (Session session = open(db, "litellm")) {
            Runnable search = () ->
                    assertThat(session.search().find(user.substring(0, 8))).isNotEmpty();
            Runnable verdict = () ->
                    assertThat(session.disputes().review(user, WINDOW).days()).isNotEmpty();
            Runnable page = () -> assertThat(session.accounts()
                            .entries(EntryFilter.of(user, WINDOW), EntryOrder.NEWEST_FIRST)
                            .first(200))
                    .isNotEmpty();
            bench.results().figure("outside.search", Timing.millis(3, search), "ms");
            bench.results().figure("outside.verdict", Timing.millis(3, verdict), "ms");
            bench.results().figure("outside.page", Timing.millis(3, page), "ms");
        }
    }

    private static Session open(Db db, String source) {
        return Sessions.server(
                "bench",
                "",
                db.endpoint(),
                SourceAccess.readOnly(source, () -> Home.at(Path.of("target/bench/home"))),
                Database.Use.COMMAND);
    }
}
