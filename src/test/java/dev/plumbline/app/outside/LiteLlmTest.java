package dev.plumbline.app.outside;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.Session;
import dev.plumbline.app.accounts.Reply;
import dev.plumbline.app.accounts.Review;
import dev.plumbline.app.accounts.Verdict;
import dev.plumbline.app.drift.DriftReport;
import dev.plumbline.app.drift.Measures;
import dev.plumbline.app.drift.Outlook;
import dev.plumbline.app.drift.Reconciliation;
import dev.plumbline.app.messages.Messages;
import dev.plumbline.ledger.DayRange;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Map;
import java.util.TimeZone;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways in which LiteLLM's users have seen its log and summaries disagree, and the ways they only seem to. */
class LiteLlmTest extends SourceTest {
    private static final String LOG = " \"LiteLLM_SpendLogs\" ";
    private static final String DAILY = " \"LiteLLM_DailyUserSpend\" ";
    private static final String ADAS_CELL = " WHERE user_id = 'ada' AND date = '2025-03-03' AND model = 'small'";

    @BeforeEach
    void fill() {
        db.sql(LiteLlm.TABLES + LiteLlm.CALLS + LiteLlm.SUMMARISE);
    }

    private DriftReport drift() {
        return open("litellm").drift().report(MARCH, null);
    }

    @Test
    void isRecognisedAndAddsUpWithoutFloatNoise() {
        Session session = open(null);
        DriftReport report = session.drift().report(MARCH, null);

        assertThat(session.label().fullName()).isEqualTo("test · LiteLLM per user");
        assertThat(session.find(Messages.class)).isEmpty();
        assertThat(report.differences()).isEmpty();
        assertThat(report.notCovered()).isNull();
        assertThat(report.totals()).singleElement().satisfies(total -> {
            assertThat(total.summaryType().name()).isEqualTo("account");
            assertThat(total.ledger()).isEqualTo(new Measures(new BigDecimal("36"), 360, 39_600));
            assertThat(total.summary()).isEqualTo(total.ledger());
        });
    }

    @Test
    void rowsThatANullInTheKeySplitAreSummed() {
        db.sql("TRUNCATE" + DAILY + "; INSERT INTO" + DAILY + """
                (user_id, date, api_key, model, prompt_tokens, completion_tokens, spend, api_requests)
                SELECT CASE WHEN "user" IS NULL THEN '' ELSE nullif("user", '') END, "startTime"::date::text, api_key, model,
                       prompt_tokens, completion_tokens, spend, 1 FROM""" + LOG);
        assertThat(drift().differences()).isEmpty();

        db.sql("INSERT INTO" + DAILY + "(user_id, date, spend, api_requests) VALUES (NULL, '2025-03-02', 0.1, 1)");
        assertThat(differences(drift())).containsExactly(" 2025-03-02 SUMMARY_HIGHER 0.1 1 0");
        assertThat(open("litellm").disputes().review("", MARCH).account().name())
                .isEqualTo("(no account)");
    }

    @Test
    void aDroppedFlushIsAShortfallOrAMissingRow() {
        db.sql("DELETE FROM" + DAILY + ADAS_CELL + "; DELETE FROM" + DAILY
                + "WHERE user_id = 'bob' AND date = '2025-03-04'");
        DriftReport report = drift();

        assertThat(differences(report))
                .containsExactly(
                        "bob 2025-03-04 LOG_HIGHER -2.4 -24 -2640", "ada 2025-03-03 LOG_HIGHER -1.2 -12 -1320");
        assertThat(report.differences().get(0).isMissing()).isTrue();
        assertThat(report.differences().get(1).account().name()).isEqualTo("Ada Marković");
        assertThat(report.totals().get(0).unexplained().amount()).isEqualByComparingTo("-3.6");
    }

    @Test
    void droppedLogRowsDoNotMakeTheSummaryTheWrongSide() {
        db.sql("DELETE FROM" + LOG + "WHERE request_id = 'ada-1-0' OR request_id LIKE 'ada-4-%'");
        Review review = open("litellm").disputes().review("ada", MARCH);

        assertThat(differences(drift()))
                .containsExactly(
                        "ada 2025-03-04 SUMMARY_HIGHER 2.4 24 2640", "ada 2025-03-01 SUMMARY_HIGHER 0.1 1 110");
        assertThat(review.verdict().kind()).isEqualTo(Verdict.Kind.SIDES_DIFFER);
        assertThat(review.verdict().toString()).contains("Either side may be").doesNotContain("too much");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Pacific/Kiritimati", "America/Los_Angeles"})
    void daysAreWholeUtcDaysInAnyClientZone(String zone) {
        db.sql("INSERT INTO" + LOG + """
                (request_id, "user", spend, "startTime") VALUES
                    ('before', 'ada', 1, '2025-03-02 23:59:59.999'), ('first', 'ada', 10, '2025-03-03 00:00'),
                    ('last', 'ada', 100, '2025-03-03 23:59:59.999'), ('after', 'ada', 1000, '2025-03-04 00:00');
                """ + LiteLlm.SUMMARISE);
        TimeZone before = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone(zone));
        try {
            Session session = open("litellm");
            DriftReport report = session.drift().report(days("2025-03-03", "2025-03-03"), "ada");

            assertThat(report.differences()).isEmpty();
            assertThat(report.totals().get(0).ledger().amount()).isEqualByComparingTo("112.4");
            assertThat(session.disputes().review("ada", MARCH).verdict().kind()).isEqualTo(Verdict.Kind.AGREES);
            assertThat(session.accounts().entry("first").orElseThrow().entry().usedAt())
                    .isEqualTo("2025-03-03T00:00:00Z");
        } finally {
            TimeZone.setDefault(before);
        }
    }

    @Test
    void requestsWithNoTeamAreNoDrift() {
        db.sql("UPDATE \"LiteLLM_DailyTeamSpend\" SET spend = spend + 1 WHERE date = '2025-03-02' AND model = 'small'");
        Session teams = open("litellm-teams");
        DriftReport report = teams.drift().report(MARCH, null);

        assertThat(differences(report)).containsExactly("core 2025-03-02 SUMMARY_HIGHER 1 0 0");
        assertThat(report.totals().get(0).ledger().entries()).isEqualTo(120);
        assertThat(teams.accounts().matching("").first(9)).extracting("name").containsExactly("Core platform");
    }

    @Test
    void aDayThatPruningCutIsNotCovered() {
        db.sql("DELETE FROM" + LOG + "WHERE \"startTime\" < '2025-03-02 15:00'");
        Session session = open("litellm");
        DriftReport report = session.drift().report(MARCH, null);
        DayRange pruned = days("2025-03-01", "2025-03-02");

        assertThat(report.alarms()).isFalse();
        assertThat(report.notCovered()).isEqualTo(pruned);
        assertThat(report.totals().get(0).summary().amount()).isEqualByComparingTo("21.6");
        assertThat(session.disputes().review("ada", MARCH).shown().amount()).isEqualByComparingTo("7.2");
        assertThat(Reconciliation.conclusion(session.drift().report(pruned, null)))
                .contains("nothing was compared");
        assertThat(Reply.ENGLISH.write(session.disputes().review("ada", MARCH)))
                .contains("from " + pruned.to().plusDays(1).getDayOfMonth() + " March 2025");
        Review old = session.disputes().review("ada", pruned);
        assertThat(old.verdict().kind()).isEqualTo(Verdict.Kind.NOT_COVERED);
        assertThat(Reply.values())
                .allSatisfy(reply -> assertThat(reply.write(old)).doesNotContain("USD"));
    }

    @Test
    void theOldestDayIsComparedWhenPruningCannotExplainItsDifference() {
        db.sql("DELETE FROM" + LOG + "WHERE \"startTime\" < '2025-03-03'; DELETE FROM" + DAILY + ADAS_CELL);
        assertThat(differences(drift())).containsExactly("ada 2025-03-03 LOG_HIGHER -1.2 -12 -1320");

        db.sql("UPDATE" + LOG + "SET \"startTime\" = '2025-03-03' WHERE request_id = 'bob-3-0'; DELETE FROM" + LOG
                + "WHERE request_id = 'bob-3-9'");
        assertThat(differences(drift())).contains("bob 2025-03-03 SUMMARY_HIGHER 0.1 1 110");
    }

    @Test
    void daysBeforeTheSummaryWasCreatedAreNotCoveredButAnEmptySummaryAlarms() {
        db.sql("DELETE FROM" + DAILY + "WHERE date < '2025-03-03'");
        assertThat(drift().notCovered()).isEqualTo(days("2025-03-01", "2025-03-02"));
        assertThat(drift().differences()).isEmpty();

        db.sql("DELETE FROM" + DAILY + ADAS_CELL + "; DELETE FROM" + DAILY
                + "WHERE user_id = 'bob' AND date = '2025-03-04'");
        assertThat(drift().notCovered()).isEqualTo(days("2025-03-01", "2025-03-03"));
        assertThat(differences(drift())).containsExactly("bob 2025-03-04 LOG_HIGHER -2.4 -24 -2640");

        db.sql("TRUNCATE" + DAILY);
        assertThat(differences(drift())).hasSize(15);
    }

    @Test
    void anEmptyLogCoversNothing() {
        db.sql("TRUNCATE" + LOG);
        DriftReport report = drift();

        assertThat(report.notCovered()).isEqualTo(MARCH);
        assertThat(report.totals()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "request_id = 'ada-1-5'",
                "request_id = 'ada-2-0'",
                "request_id = 'bob-5-23'",
                "request_id LIKE 'ada-_-5'",
                "request_id LIKE '%-2-5' OR request_id LIKE '%-4-5'"
            })
    void strayRowsInALogThatIsOffCoverNothing(String stray) {
        db.sql("DELETE FROM" + LOG + "WHERE NOT (" + stray + "); INSERT INTO" + LOG
                + "(request_id, spend, \"startTime\") VALUES ('batch', 1, '2025-01-15')");
        DriftReport report = drift();

        assertThat(report.differences()).isEmpty();
        assertThat(report.comparedNothing()).isTrue();
    }

    @Test
    void aLogThatIsSwitchedOnCoversFromThenAndItsLaterGapsAreDifferences() {
        db.sql("DELETE FROM" + LOG + "WHERE request_id ~ '-[124]-' AND request_id <> 'ada-1-5'");
        DriftReport report = drift();

        assertThat(report.notCovered()).isEqualTo(days("2025-03-01", "2025-03-02"));
        assertThat(Reconciliation.conclusion(report)).contains("The log has stray rows");
        assertThat(differences(report)).hasSize(3).allMatch(line -> line.contains("2025-03-04 SUMMARY_HIGHER 2.4"));
    }

    @Test
    void aLogThatLostMostRowsForDaysDoesNotPassForOneThatIsOff() {
        db.sql("DELETE FROM" + LOG + "WHERE request_id ~ '-[123]-' AND request_id !~ '^ada-.-5$'");

        assertThat(differences(drift())).hasSize(9).contains("bob 2025-03-01 SUMMARY_HIGHER 2.4 24 2640");
    }

    @Test
    void aYoungerSummaryHidesNothingOfAnOlderOne(@TempDir Path folder) throws IOException {
        db.sql("CREATE TABLE young AS SELECT * FROM" + DAILY + "WHERE date >= '2025-03-04'; DELETE FROM" + DAILY
                + ADAS_CELL);
        Path mapping = LiteLlm.mappingWithDaysIn("UTC", folder);
        Files.writeString(
                mapping,
                Files.readString(mapping)
                        .replace(
                                "\naccounts:",
                                "  - {name: young, table: young, account: user_id, day: date, amount: spend}\n\naccounts:"));
        DriftReport report = open(mapping.toString()).drift().report(MARCH, null);

        assertThat(differences(report)).containsExactly("ada 2025-03-03 LOG_HIGHER -1.2 -12 -1320");
        assertThat(report.totals())
                .extracting(
                        total -> total.ledger().amount() + " " + total.summary().amount())
                .containsExactly("36 34.8", "14.4 14.4");
        assertThat(Reconciliation.conclusion(report)).contains("young is compared only from 2025-03-04");
    }

    @Test
    void aSummaryThatIsInflatedThroughoutDoesNotPassForALogThatIsOff() {
        db.sql("UPDATE" + DAILY + "SET spend = spend * 100, api_requests = api_requests * 100");

        assertThat(differences(drift())).hasSize(15);
    }

    @ParameterizedTest
    @ValueSource(strings = {"03/02/2025", "2025/03/02", "2025-3-2", "2025-02-29", "2025-03-1x", "", "9999-01-01"})
    void rowsWithNoReadableDayAreCountedAndAlarm(String day) {
        db.sql("ALTER TABLE" + LOG + "ALTER \"startTime\" DROP NOT NULL; INSERT INTO" + LOG
                + "(request_id, \"user\", \"startTime\") VALUES ('none', 'bob', NULL), ('far', 'bob', 'infinity');"
                + " INSERT INTO" + DAILY + "(user_id, date, spend) VALUES ('ada', '" + day + "', 5),"
                + " ('ada', '2024-02-29', 5), ('ada', '2000-02-29T10:00', 5)");
        Session session = open("litellm");
        DriftReport report = session.drift().report(days("2025-02-01", "2025-03-31"), null);

        assertThat(report.differences()).isEmpty();
        assertThat(report.alarms()).isTrue();
        assertThat(report.basis().unreadable())
                .isEqualTo(Map.of("LiteLLM_DailyUserSpend", 1L, "LiteLLM_SpendLogs", 2L));
        Review review = session.disputes().review("ada", MARCH);
        assertThat(review.verdict().kind()).isEqualTo(Verdict.Kind.INCOMPLETE);
        assertThat(Reply.values())
                .allSatisfy(reply -> assertThat(reply.write(review)).doesNotContain("USD"));
        assertThat(session.disputes().review("", MARCH).verdict().kind()).isEqualTo(Verdict.Kind.AGREES);
    }

    @Test
    void aDifferenceOnAnOpenDayIsPossiblyLag() {
        // Ten minutes ahead, so that the day is still open if midnight passes meanwhile.
        db.sql("INSERT INTO" + LOG + """
                (request_id, "user", spend, "startTime") VALUES
                    ('fresh', 'ada', 1, now() AT TIME ZONE 'UTC' + interval '10 minutes'),
                    ('stale', 'ada', 2, now() AT TIME ZONE 'UTC' - interval '25 hours')""");
        Session session = open("litellm");
        DriftReport report =
                session.drift().report(DayRange.ending(session.today().plusDays(1), 5), null);

        assertThat(report.differences())
                .extracting("outlook")
                .containsExactly(Outlook.POSSIBLY_LAG, Outlook.LOG_HIGHER);
        assertThat(report.totals().get(0).unexplained().amount()).isEqualByComparingTo("-3");
        assertThat(Reconciliation.conclusion(report)).startsWith("1 difference is open.");

        db.sql("DELETE FROM" + LOG + "WHERE request_id = 'stale'");
        DriftReport healthy = session.drift().report(report.period(), null);
        assertThat(healthy.differences()).hasSize(1);
        assertThat(healthy.alarms()).isFalse();
        assertThat(Reconciliation.conclusion(healthy)).contains("Possibly lag, on a day that is still open: 1.");
    }

    @Test
    void floatNoiseIsNoDriftButAMillionthIs() {
        db.sql("SELECT setseed(0.5); INSERT INTO" + LOG + """
                (request_id, "user", api_key, model, spend, "startTime")
                SELECT 'r' || n, 'ada', 'key-ada', 'small', random() * 0.3, '2025-03-03 12:00' FROM generate_series(1, 20000) n;
                """ + LiteLlm.SUMMARISE + "UPDATE" + DAILY
                + "SET spend = spend * (1 + 1e-13)");
        assertThat(drift().differences()).isEmpty();

        db.sql("UPDATE" + DAILY + "SET spend = spend + 0.000001" + ADAS_CELL);
        assertThat(drift().differences())
                .singleElement()
                .satisfies(cell ->
                        assertThat(cell.difference().amount().doubleValue()).isBetween(0.99e-6, 1.01e-6));
    }

    @ParameterizedTest
    @ValueSource(strings = {"NaN", "Infinity", "-Infinity", "1e308"})
    void anAmountThatIsNoNumberIsReportedForItsCellAlone(String amount) {
        db.sql("UPDATE" + LOG + "SET spend = '" + amount + "' WHERE request_id = 'bob-2-2'; UPDATE" + LOG
                + "SET spend = 1e-320 WHERE request_id LIKE 'bob-5-%';" + LiteLlm.SUMMARISE + "UPDATE" + DAILY
                + "SET spend = '" + amount + "'" + ADAS_CELL);

        assertThat(differences(drift()))
                .containsExactly("ada 2025-03-03 NOT_A_NUMBER -1.2 0 0", "bob 2025-03-02 NOT_A_NUMBER -1.1 0 0");
        assertThat(open("litellm")
                        .accounts()
                        .entry("bob-2-2")
                        .orElseThrow()
                        .entry()
                        .amount()
                        .amount())
                .isZero();
    }

    @Test
    void countsAreComparedAsFarAsEachVersionKeepsThem() {
        db.sql("UPDATE" + DAILY + "SET api_requests = api_requests + CASE user_id WHEN 'ada' THEN -1 ELSE 1 END"
                + " WHERE user_id <> '' AND date = '2025-03-03' AND model = 'small'");
        assertThat(differences(drift()))
                .containsExactly("ada 2025-03-03 LOG_HIGHER 0 -1 0", "bob 2025-03-03 SUMMARY_HIGHER 0 1 0");

        assertThat(Reconciliation.conclusion(drift())).doesNotContain("Counts");

        db.sql("ALTER TABLE" + DAILY + "ADD mcp_namespaced_tool_name text, ADD endpoint text,"
                + " ADD autorouter_savings_spend float8");
        assertThat(differences(drift())).containsExactly("bob 2025-03-03 SUMMARY_HIGHER 0 1 0");

        assertThat(Reconciliation.conclusion(drift())).contains("checked only for being too high");

        db.sql("ALTER TABLE" + DAILY + "DROP api_requests, ALTER prompt_tokens TYPE int;"
                + " ALTER TABLE \"LiteLLM_UserTable\" DROP user_alias; DROP TABLE \"LiteLLM_DailyTeamSpend\"");
        assertThat(drift().differences()).isEmpty();
        assertThat(Reconciliation.conclusion(drift())).contains("Counts of calls were not compared");
        assertThat(open(null).disputes().account("ada").name()).isEqualTo("ada@example.com");
    }

    @Test
    void isFoundInASchemaOffTheSearchPathAndOverAnyPeriod() {
        db.sql("DELETE FROM" + DAILY + ADAS_CELL + "; ALTER SCHEMA public RENAME TO \"Billing Co\"");
        var always = new DayRange(LocalDate.of(1, 1, 1), LocalDate.of(9999, 12, 31));
        Session session = open(null);

        assertThat(differences(session.drift().report(always, null)))
                .containsExactly("ada 2025-03-03 LOG_HIGHER -1.2 -12 -1320");
        assertThat(session.disputes().review("ada", always).shown().amount()).isEqualByComparingTo("10.8");
    }
}
