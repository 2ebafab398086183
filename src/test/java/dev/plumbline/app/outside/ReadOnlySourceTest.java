package dev.plumbline.app.outside;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.plumbline.app.Capabilities;
import dev.plumbline.app.Session;
import dev.plumbline.app.Sessions;
import dev.plumbline.app.accounts.BillingSource;
import dev.plumbline.app.accounts.EntryFilter;
import dev.plumbline.app.accounts.EntryOrder;
import dev.plumbline.app.drift.Rebuilds;
import dev.plumbline.app.workspace.ConnectionTest;
import dev.plumbline.db.Database;
import dev.plumbline.db.Endpoint;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.testing.PrivateServer;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Plumbline needs little of a source, changes nothing in it, and reads no more than it must. */
class ReadOnlySourceTest extends SourceTest {
    private static final String HEALTHY = LiteLlm.TABLES + LiteLlm.CALLS + LiteLlm.SUMMARISE;
    private static final String LOSE_A_ROW = "DELETE FROM \"LiteLLM_SpendLogs\" WHERE request_id = 'ada-3-3';";

    @Test
    void selectOnTwoTablesIsEnough() {
        db.sql(HEALTHY + LOSE_A_ROW);
        Endpoint login = db.login();
        String user = login.properties().get("user");
        db.sql("GRANT SELECT ON \"LiteLLM_SpendLogs\" TO " + user);
        assertThat(Sessions.test(login, reading(null))).satisfies(test -> {
            assertThat(test.outcome()).isEqualTo(ConnectionTest.Outcome.SOURCE_UNUSABLE);
            assertThat(test.message()).contains("may not read", "LiteLLM_DailyUserSpend");
        });

        db.sql("GRANT SELECT ON \"LiteLLM_DailyUserSpend\" TO " + user);
        assertThat(Sessions.test(login, reading(null)).message()).contains("LiteLLM per user");
        assertThat(open(login, null).drift().report(MARCH, null).differences())
                .extracting(cell -> cell.account().name())
                .containsExactly("ada");

        db.sql("GRANT SELECT (user_id, user_alias) ON \"LiteLLM_UserTable\" TO " + user);
        assertThat(open(login, null).accounts().matching("MARKOVIĆ").first(9))
                .extracting("id")
                .containsExactly("ada");
    }

    @Test
    void aDatabaseWithNeitherSchemaSaysSo() {
        assertThat(Sessions.test(db.endpoint(), reading(null)).outcome())
                .isEqualTo(ConnectionTest.Outcome.SCHEMA_MISSING);
        assertThat(Sessions.test(db.endpoint(), reading("litellm")).message())
                .contains("no table or view \"LiteLLM_SpendLogs\"");
    }

    @Test
    void evenACommandReadsOnlyAndWithinATimeLimit() {
        db.sql(HEALTHY + """
                ALTER TABLE "LiteLLM_UserTable" RENAME TO users;
                CREATE VIEW "LiteLLM_UserTable" AS
                SELECT user_id, current_setting('transaction_read_only') || ' ' || current_setting('statement_timeout') AS user_alias
                FROM users""");

        assertThat(open("litellm").disputes().account("ada").name()).isEqualTo("on 10min");
        assertThat(open(null).disputes().account("ada").name()).isEqualTo("on 10min");
        assertThatThrownBy(() -> open(null).get(Rebuilds.class)).hasMessage(Capabilities.READ_ONLY);
    }

    @Test
    void aHotStandbyWorks() {
        try (PrivateServer primary = PrivateServer.start();
                PrivateServer replica = primary.replica();
                Database writer = Database.open(primary.endpoint(), Database.Use.COMMAND);
                Database reader = Database.open(replica.endpoint(), Database.Use.COMMAND)) {
            writer.execute(handle -> handle.createScript(HEALTHY + LOSE_A_ROW).execute());
            Sql arrived =
                    Sql.of("SELECT (pg_is_in_recovery() AND to_regclass('\"LiteLLM_SpendLogs\"') IS NOT NULL)::text");
            await().until(() -> reader.read(arrived::texts).equals(List.of("true")));
            Session session = open(replica.endpoint(), null);

            assertThat(differences(session.drift().report(MARCH, null)))
                    .containsExactly("ada 2025-03-03 SUMMARY_HIGHER 0.1 1 110");
            assertThat(session.disputes()
                            .exportEvidence("ada", MARCH, folder.resolve("ada.xlsx"), rows -> {})
                            .rows())
                    .isGreaterThanOrEqualTo(119);
        }
    }

    @Test
    void nothingReadsTheWholeLog() {
        db.sql(LiteLlm.TABLES + """
                DROP TABLE "LiteLLM_UserTable";
                INSERT INTO "LiteLLM_SpendLogs" (request_id, "user", spend, "startTime")
                SELECT n, 'user-' || n % 3, 1, timestamp '2025-01-01' + n * interval '1 minute' FROM generate_series(0, 99999) n;
                """ + LiteLlm.SUMMARISE + """
                INSERT INTO "LiteLLM_SpendLogs" (request_id, "user", spend, "startTime") VALUES ('old', 'once', 1, '2025-01-05');
                ANALYZE""");
        Session session = open("litellm");
        BillingSource source = (BillingSource) session.accounts();
        DayRange day = days("2025-01-05", "2025-01-05");
        EntryFilter all = EntryFilter.of("user-1", DayRange.ALL_TIME);

        assertThat(rowsRead(session, () -> source.cells("user-1", day))).isBetween(1_440L, 1_500L);
        assertThat(rowsRead(
                        session,
                        () -> source.entries(all, EntryOrder.NEWEST_FIRST).first(100)))
                .isBetween(300L, 1_000L);
        assertThat(rowsRead(session, () -> session.search().find("nobody"))).isLessThan(41_000);
        assertThat(rowsRead(session, () -> session.recent(30, "user-1"))).isLessThan(21_000);
        assertThat(source.matching("USER").first(9)).hasSize(3);

        assertThat(source.account("once")).isEmpty();
        assertThat(open("litellm").disputes().review("once", day).ledger().amount())
                .isEqualTo("1");
        assertThat(differences(session.drift().report(day, null)))
                .containsExactly("once 2025-01-05 LOG_HIGHER -1 -1 0");
        assertThat(source.account("once")).isPresent();
    }

    /** The server's own count of the log's rows that some work fetched. */
    private static long rowsRead(Session session, Runnable work) {
        Sql count = Sql.of(
                "SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_xact_user_tables WHERE relname = 'LiteLLM_SpendLogs'");
        return session.database().read(handle -> {
            handle.execute("SET LOCAL max_parallel_workers_per_gather = 0");
            long before = count.number(handle);
            work.run();
            return count.number(handle) - before;
        });
    }
}
