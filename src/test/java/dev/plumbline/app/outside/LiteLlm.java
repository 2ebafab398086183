package dev.plumbline.app.outside;

import dev.plumbline.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Tables shaped like LiteLLM's, with the columns that matter here. */
public final class LiteLlm {
    public static final String TABLES = """
            CREATE TABLE "LiteLLM_SpendLogs" (
                request_id text PRIMARY KEY, api_key text NOT NULL DEFAULT '', spend float8 NOT NULL DEFAULT 0,
                prompt_tokens int NOT NULL DEFAULT 0, completion_tokens int NOT NULL DEFAULT 0,
                "startTime" timestamp(3) NOT NULL, model text NOT NULL DEFAULT '', custom_llm_provider text,
                "user" text DEFAULT '', team_id text, status text);
            CREATE INDEX ON "LiteLLM_SpendLogs" ("startTime");
            CREATE TABLE "LiteLLM_DailyUserSpend" (
                id text PRIMARY KEY DEFAULT gen_random_uuid(), user_id text, date text NOT NULL,
                api_key text NOT NULL DEFAULT '', model text, custom_llm_provider text,
                prompt_tokens bigint NOT NULL DEFAULT 0, completion_tokens bigint NOT NULL DEFAULT 0,
                spend float8 NOT NULL DEFAULT 0, api_requests bigint NOT NULL DEFAULT 0,
                UNIQUE (user_id, date, api_key, model, custom_llm_provider));
            CREATE INDEX ON "LiteLLM_DailyUserSpend" (date);
            CREATE TABLE "LiteLLM_DailyTeamSpend" (LIKE "LiteLLM_DailyUserSpend" INCLUDING ALL);
            ALTER TABLE "LiteLLM_DailyTeamSpend" RENAME user_id TO team_id;
            CREATE TABLE "LiteLLM_UserTable" (user_id text PRIMARY KEY, user_alias text, user_email text, password text);
            CREATE TABLE "LiteLLM_TeamTable" (team_id text PRIMARY KEY, team_alias text);
            """;

    /** Fills both summaries from the log, as a gateway that lost nothing would have. */
    public static final String SUMMARISE = """
            TRUNCATE "LiteLLM_DailyUserSpend", "LiteLLM_DailyTeamSpend";
            INSERT INTO "LiteLLM_DailyUserSpend"
                (user_id, date, api_key, model, prompt_tokens, completion_tokens, spend, api_requests)
            SELECT "user", "startTime"::date::text, api_key, model, sum(prompt_tokens), sum(completion_tokens), sum(spend), count(*)
            FROM "LiteLLM_SpendLogs" GROUP BY 2, 1, 3, 4 ORDER BY 2;
            INSERT INTO "LiteLLM_DailyTeamSpend"
                (team_id, date, api_key, model, prompt_tokens, completion_tokens, spend, api_requests)
            SELECT team_id, "startTime"::date::text, api_key, model, sum(prompt_tokens), sum(completion_tokens), sum(spend), count(*)
            FROM "LiteLLM_SpendLogs" WHERE team_id IS NOT NULL GROUP BY 2, 1, 3, 4 ORDER BY 2;
            """;

    /**
     * From 1 to 5 March 2025, ada, bob and nobody each make a call at ten past every hour, for 0.1 and 110 tokens. Ada is
     * in the team core. A call's id is like ada-2-13, for day and hour.
     */
    public static final String CALLS = """
            INSERT INTO "LiteLLM_UserTable" VALUES ('ada', 'Ada Marković', 'ada@example.com', 'hash'), ('bob', NULL, NULL, 'hash');
            INSERT INTO "LiteLLM_TeamTable" VALUES ('core', 'Core platform');
            INSERT INTO "LiteLLM_SpendLogs"
            SELECT concat_ws('-', who, d, h), 'key-' || who, 0.1, 100, 10, make_timestamp(2025, 3, d, h, 10, 0),
                   CASE WHEN h % 2 = 0 THEN 'small' ELSE 'large' END, NULL,
                   CASE WHEN who <> 'nobody' THEN who WHEN h < 12 THEN '' END,
                   CASE WHEN who = 'ada' THEN 'core' WHEN who = 'bob' THEN '' END, 'success'
            FROM unnest(ARRAY['ada', 'bob', 'nobody']) who, generate_series(1, 5) d, generate_series(0, 23) h;
            """;

    /** The running totals, equal to the log, and the summary by end user. Apply it after the calls. */
    public static final String COUNTERS = """
    CREATE TABLE "LiteLLM_BudgetTable" (budget_id text PRIMARY KEY, budget_duration text, budget_reset_at timestamp(3));
    CREATE TABLE "LiteLLM_VerificationToken" AS SELECT api_key AS token, NULL::text AS key_alias, sum(spend) AS spend, NULL::text AS budget_id,
        NULL::text AS budget_duration, NULL::timestamp AS budget_reset_at, timestamp '2025-03-01' AS created_at FROM "LiteLLM_SpendLogs" GROUP BY 1;
    ALTER TABLE "LiteLLM_UserTable" ADD spend float8 DEFAULT 12, ADD budget_duration text, ADD budget_reset_at timestamp, ADD created_at timestamp DEFAULT '2025-03-01';
    ALTER TABLE "LiteLLM_TeamTable" ADD spend float8 DEFAULT 12, ADD budget_duration text, ADD budget_reset_at timestamp, ADD created_at timestamp DEFAULT '2025-03-01';
    ALTER TABLE "LiteLLM_SpendLogs" ADD end_user text;
    UPDATE "LiteLLM_SpendLogs" SET end_user = 'visitor' WHERE "user" = 'bob';
    CREATE TABLE "LiteLLM_DailyEndUserSpend" AS SELECT 'visitor' AS end_user_id, * FROM "LiteLLM_DailyUserSpend" WHERE user_id = 'bob';
    CREATE TABLE "LiteLLM_DailyTagSpend" (tag text, spend float8);
    """;

    private LiteLlm() {}

    public static Path mappingWithDaysIn(String zone, Path folder) throws IOException {
        String builtIn = Files.readString(Path.of("src/main/resources/dev/plumbline/app/outside/litellm.yaml"));
        return Files.writeString(folder.resolve("zoned.yaml"), "day_zone: " + zone + "\n" + builtIn);
    }

    public static TestDatabase healthy() {
        TestDatabase database = TestDatabase.empty();
        database.sql(TABLES + CALLS + SUMMARISE);
        return database;
    }
}
