package dev.plumbline.app.outside;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.plumbline.app.health.Finding;
import dev.plumbline.app.health.SourceHealth;
import dev.plumbline.app.health.SourceReport;
import dev.plumbline.db.Endpoint;
import dev.plumbline.ledger.Money;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** LiteLLM's running totals. Each key, user and team has spent 12 over five days. */
class CountersTest extends SourceTest {
    private static final String LOG = " \"LiteLLM_SpendLogs\" ";
    private static final String KEYS = " \"LiteLLM_VerificationToken\" ";
    private static final String ADA = " WHERE token = 'key-ada';";

    @BeforeEach
    void fill() {
        db.sql(LiteLlm.TABLES + LiteLlm.CALLS + LiteLlm.SUMMARISE + LiteLlm.COUNTERS);
    }

    private Counters counters() {
        return open("litellm").get(Counters.class);
    }

    private static List<String> notAgreeing(Counters.Report report) {
        return report.notAgreeing().stream()
                .map(line -> line.key() + " " + line.basis() + " " + line.status()
                        + (line.difference() == null
                                ? ""
                                : " " + Money.normal(line.difference()).toPlainString()))
                .toList();
    }

    /** A call of Ada's an hour ago, which her user and team count, and her key only by the given amount. */
    private static void call(int spend, int onKey) {
        db.sql("INSERT INTO" + LOG
                + "(request_id, api_key, \"user\", team_id, spend, \"startTime\") VALUES (gen_random_uuid(), 'key-ada', 'ada', 'core', "
                + spend + ", now() AT TIME ZONE 'UTC' - interval '1 hour');" + " UPDATE" + KEYS + "SET spend = spend + "
                + onKey + ADA + " UPDATE \"LiteLLM_UserTable\" SET spend = spend + " + spend
                + " WHERE user_id = 'ada'; UPDATE \"LiteLLM_TeamTable\" SET spend = spend + " + spend);
    }

    @Test
    void aKeyThatStandsAtZeroBesideItsLogIsFound() {
        db.sql("INSERT INTO \"LiteLLM_UserTable\" (user_id, spend) VALUES ('litellm-proxy-budget', 36)");
        assertThat(counters().compare().conclusion()).startsWith("No difference was found among 6 counters");

        db.sql(
                "UPDATE" + KEYS + "SET spend = 0" + ADA
                        + " UPDATE \"LiteLLM_TeamTable\" SET spend = 12.000001; UPDATE \"LiteLLM_UserTable\" SET spend = 'NaN' WHERE user_id = 'bob'");

        assertThat(notAgreeing(counters().compare()))
                .containsExactly(
                        "team:core ALL_TIME COUNTER_HIGHER 0.000001",
                        "key:key-ada ALL_TIME LOG_HIGHER -12",
                        "user:bob ALL_TIME NOT_COMPARABLE");
    }

    @ParameterizedTest
    @ValueSource(strings = {"budget_duration = '2d', budget_reset_at = '2025-03-06'", "budget_id = 'two-days'"})
    void onlyTheLogSinceTheLastResetCounts(String schedule) {
        db.sql("INSERT INTO \"LiteLLM_BudgetTable\" VALUES ('two-days', '2d', '2025-03-06'); UPDATE" + KEYS
                + "SET spend = 4.8, " + schedule + ADA);
        assertThat(notAgreeing(counters().compare())).isEmpty();

        db.sql("UPDATE" + KEYS + "SET spend = 12" + ADA);
        assertThat(notAgreeing(counters().compare())).containsExactly("key:key-ada SINCE_RESET COUNTER_HIGHER 7.2");
    }

    @Test
    void withAPrunedLogOnlyTheChangeIsClaimed() {
        db.sql("DELETE FROM" + LOG + "WHERE \"startTime\" < '2025-03-03'");
        Counters.Report first = counters().compare();
        assertThat(first.comparedNothing()).isTrue();
        assertThat(first.alarming()).isEmpty();

        call(5, 5);
        assertThat(counters().compare().lines())
                .extracting(CounterLine::basis, CounterLine::status)
                .containsOnly(tuple(CounterLine.Basis.CHANGE, CounterLine.Status.AGREES));

        assertThat(open(null).get(SourceHealth.class).all(MARCH, soFar -> {}).unchecked())
                .anyMatch(line -> line.startsWith("The totals of 6 counters"));

        call(2, 4);
        assertThat(notAgreeing(counters().compare())).containsExactly("key:key-ada CHANGE COUNTER_HIGHER 2");
    }

    @Test
    void aCounterThatWasSetByHandIsReadAnew() {
        db.sql("UPDATE" + KEYS + "SET spend = 100" + ADA);

        assertThat(notAgreeing(counters().readAnew(Set.of("key:key-ada"))))
                .containsExactly("key:key-ada CHANGE FIRST_READING");
        assertThat(notAgreeing(counters().compare())).isEmpty();
        call(3, 0);
        assertThat(notAgreeing(counters().compare())).containsExactly("key:key-ada CHANGE LOG_HIGHER -3");
        assertThatThrownBy(() -> counters().readAnew(Set.of("key-ada"))).hasMessageContaining("no counter key-ada");
    }

    @Test
    void healthChecksAllThatLiteLlmHasAndNamesTheRest() {
        db.sql(
                "UPDATE \"LiteLLM_DailyEndUserSpend\" SET spend = 9 WHERE date = '2025-03-02'; UPDATE \"LiteLLM_DailyUserSpend\" SET model = 'other' WHERE user_id = 'ada' AND date = '2025-03-02' AND model = 'small';"
                        + " UPDATE" + KEYS + "SET spend = 0" + ADA + " ALTER TABLE \"LiteLLM_TeamTable\" DROP spend");

        SourceReport report = open(null).get(SourceHealth.class).all(MARCH, soFar -> {});

        assertThat(report.findings())
                .extracting(Finding::title)
                .containsExactly(
                        "The summary and the log differ: LiteLLM per user and model",
                        "The summary and the log differ: LiteLLM per end user",
                        "Running counters differ from their log");
        assertThat(String.join("\n", report.checked()))
                .contains(
                        "LiteLLM_DailyUserSpend",
                        "LiteLLM_DailyTeamSpend",
                        "LiteLLM_DailyEndUserSpend",
                        "5 running counters");
        assertThat(String.join("\n", report.unchecked()))
                .contains("LiteLLM per organization", "The team counters", "LiteLLM_DailyTagSpend")
                .doesNotContain("AgentSpend");
    }

    @ParameterizedTest
    @CsvSource({
        "2025-03-01T00:00:00Z, 30d, 2025-02-01T00:00:00Z",
        "2025-03-15T10:00:00Z, 30d, 2025-02-13T10:00:00Z",
        "2025-03-31T22:00:00Z, Monthly, 2025-02-28T22:00:00Z",
        "2025-03-10T00:00:00Z, 1w, 2025-03-03T00:00:00Z",
        "2025-03-10T00:00:00Z, fortnight,"
    })
    void theLastResetFollowsFromTheNext(Instant next, String period, Instant last) {
        assertThat(ResetPeriod.before(next, period).orElse(null)).isEqualTo(last);
    }

    @Test
    void aResetThatCannotBeSeenIsNoDifference() {
        db.sql("UPDATE" + KEYS + "SET budget_duration = 'fortnight'" + ADA);
        counters().compare();

        db.sql("UPDATE" + KEYS + "SET spend = 0" + ADA);
        assertThat(notAgreeing(counters().compare())).containsExactly("key:key-ada CHANGE FIRST_READING");
        call(1, 2);
        assertThat(notAgreeing(counters().compare())).containsExactly("key:key-ada CHANGE COUNTER_HIGHER 1");
    }

    @Test
    void anOldReadingDoesNotAlarmOnceTheCounterIsRightAgain() {
        db.sql("UPDATE" + KEYS + "SET spend = 100" + ADA);
        counters().readAnew(Set.of("key:key-ada"));

        db.sql("UPDATE" + KEYS + "SET spend = 12" + ADA + " INSERT INTO" + LOG
                + "(request_id, api_key, spend, \"startTime\") VALUES ('now', 'key-ada', 1, now() AT TIME ZONE 'UTC')");

        assertThat(notAgreeing(counters().compare())).containsExactly("key:key-ada ALL_TIME POSSIBLY_LAG -1");
    }

    @Test
    void theGrantsInTheManualAreEnough() throws IOException {
        Endpoint login = db.login();
        db.sql("CREATE TABLE \"LiteLLM_DailyOrganizationSpend\" ()");
        String manual = Files.readString(Path.of("docs/outside-sources.md"));
        int first = manual.indexOf("GRANT");
        db.sql(manual.substring(first, manual.indexOf("```", first))
                .replace("plumbline_reader", login.properties().get("user")));

        Counters.Report report = open(login, "litellm").get(Counters.class).compare();

        assertThat(report.unchecked()).isEmpty();
        assertThat(report.count(CounterLine.Status.AGREES)).isEqualTo(6);
    }
}
