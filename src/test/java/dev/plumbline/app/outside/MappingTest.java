package dev.plumbline.app.outside;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plumbline.app.Session;
import dev.plumbline.app.accounts.EntryFilter;
import dev.plumbline.app.accounts.EntryOrder;
import dev.plumbline.app.accounts.LedgerLine;
import dev.plumbline.app.drift.DriftReport;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.db.Problem;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Schemas that are nothing like LiteLLM's, read through a mapping file alone. */
class MappingTest extends SourceTest {
    private static final String PLAIN = """
            currency: USD
            ledger:
              table: calls
              id: id
              account: customer
              time: at
              amount: cost
            summaries:
              - table: daily
                account: customer
                day: day
                amount: cost
            """;

    /** Epoch seconds, cents, numeric ids, awkward names, a view, and days that start in New York. */
    private static final String TELECOM = """
            title: Calls
            currency: EUR
            day_zone: America/New_York
            ledger:
              schema: Billing Co
              table: Call "Records"
              id: no
              account: Customer:Id
              time: started?
              amount: select
              amount_decimals: 2
              feature: Plan
              tokens: seconds
            summaries:
              - schema: Billing Co
                table: Per Day
                account: customer
                day: day
                amount: euros
                entries: calls
              - name: plan
                table: per_plan
                account: customer
                day: day
                amount: euros
                feature: plan
                tokens: seconds
            """;

    @Test
    void aDifferentSchemaNeedsOnlyAFile() {
        db.sql("""
                CREATE SCHEMA "Billing Co";
                CREATE TABLE "Billing Co"."Call ""Records""\" (
                    no bigint, "Customer:Id" int, "started?" bigint, "select" int, "Plan" varchar(9) COLLATE "POSIX", seconds int);
                INSERT INTO "Billing Co"."Call ""Records""\"
                SELECT n, 42, extract(epoch FROM timestamptz '2025-03-08 05:00+00') + n * 3600, 25,
                       CASE WHEN n % 2 = 0 THEN 'gold' END, 60
                FROM generate_series(0, 70) n;
                CREATE TABLE "Billing Co".per_plan (customer text, day date, plan text, euros numeric, calls int, seconds int);
                INSERT INTO "Billing Co".per_plan VALUES
                    ('42', '2025-03-08', 'gold', 3, 12, 720), ('42', '2025-03-08', '', 3, 12, 720),
                    ('42', '2025-03-09', 'gold', 3, 12, 720), ('42', '2025-03-09', NULL, 2.75, 11, 660),
                    ('42', '2025-03-10', 'gold', 3.01, 12, 720), ('42', '2025-03-10', NULL, 2.99, 12, 721);
                CREATE VIEW "Billing Co"."Per Day" AS
                SELECT customer::bigint, day, sum(euros) AS euros, sum(calls) AS calls FROM "Billing Co".per_plan GROUP BY 1, 2;
                """);
        Session session = open(file(TELECOM));
        DriftReport report = session.drift().report(MARCH, null);

        assertThat(differences(report))
                .containsExactly("42 2025-03-10 LOG_HIGHER -0.01 0 1", "42/gold 2025-03-10 SUMMARY_HIGHER 0.01 0 0");
        assertThat(report.totals())
                .extracting(total ->
                        total.summaryType().name() + " " + total.summary().amount() + " " + total.currency())
                .containsExactly("account 17.75 EUR", "plan 17.75 EUR");
        assertThat(session.accounts()
                        .totals(EntryFilter.of(report.differences().get(0)))
                        .entries())
                .isEqualTo(12);
        assertThat(session.label().source()).contains("Calls", "America/New_York");
        assertThat(session.search().find(" 42 ")).hasSize(2);
        assertThat(session.search().find("99999999999999999999")).isEmpty();
        assertThat(session.search().find("'; DROP TABLE x; --")).isEmpty();
    }

    /** One call an hour, over the days on which Berlin's clocks go back. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            t                                        |                             | d::date
            t AT TIME ZONE 'UTC'                     |                             | d::date::text
            t AT TIME ZONE 'Europe/Berlin'           | time_zone: Europe/Berlin    | d
            t AT TIME ZONE 'Asia/Kolkata'            | time_zone: Asia/Kolkata     | d AT TIME ZONE 'Europe/Berlin'
            extract(epoch FROM t)::int               |                             | d::date::varchar
            extract(epoch FROM t)::float8 + 0.25     |                             | d::text
            extract(epoch FROM t)::bigint * 1000 + 1 | time_unit: milliseconds     | d::date
            """)
    void everyFormOfTimeGivesTheSameDays(String time, String setting, String day) {
        db.sql("""
                CREATE TABLE calls AS
                SELECT gen_random_uuid() AS id, md5('a')::uuid AS customer, %s AS at, 1 AS cost
                FROM generate_series(timestamptz '2025-10-24 22:00+00', '2025-10-27 22:00+00', '1 hour') t;
                CREATE TABLE daily AS SELECT md5('a')::uuid AS customer, %s AS day, cost
                FROM (VALUES (timestamp '2025-10-25', 24), ('2025-10-26', 25), ('2025-10-27', 24)) v (d, cost);
                """.formatted(time, day));
        String mapping = file("day_zone: Europe/Berlin\n"
                + PLAIN.replace("time: at", "time: at\n  " + (setting == null ? "" : setting)));
        String account = db.value("SELECT md5('a')::uuid::text");
        for (String indexes : List.of("SELECT", "CREATE INDEX ON calls (at); CREATE INDEX ON daily (day)")) {
            db.sql(indexes);
            Session session = open(mapping);
            DriftReport report = session.drift().report(days("2025-10-25", "2025-10-27"), null);

            assertThat(report.differences()).isEmpty();
            assertThat(report.totals().get(0).ledger().entries()).isEqualTo(73);
            assertThat(inPages(session.accounts()
                            .entries(
                                    EntryFilter.of(account, days("2025-10-26", "2025-10-26")),
                                    EntryOrder.NEWEST_FIRST)))
                    .hasSize(25)
                    .allMatch(line -> line.day().getDayOfMonth() == 26);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "numeric, numeric, 0.000000000001",
        "real, numeric, 0.0001",
        "float8, real, 0.0001",
        "numeric, float8, 0.000001"
    })
    void everyTypeOfAmountIsReadWithoutNoise(String logType, String summaryType, String small) {
        db.sql("""
                CREATE TABLE calls AS
                SELECT n AS id, 'a' AS customer, timestamp '2025-03-01' AS at, 0.1::%s AS cost FROM generate_series(1, 7) n;
                INSERT INTO calls VALUES (8, 'a', '2025-03-01', NULL), (9, 'a', NULL, 5);
                CREATE TABLE daily AS SELECT 'a' AS customer, date '2025-03-01' AS day, 0.7::%s AS cost;
                """.formatted(logType, summaryType));
        Session session = open(file(PLAIN));
        DriftReport report = session.drift().report(MARCH, null);
        assertThat(report.differences()).isEmpty();
        assertThat(report.totals().get(0).ledger().amount()).isEqualTo("0.7");

        db.sql("UPDATE daily SET cost = 0.7 + " + small);
        assertThat(differences(session.drift().report(MARCH, null)))
                .containsExactly("a 2025-03-01 SUMMARY_HIGHER " + small + " 0 0");
    }

    @Test
    void pagesHoldEveryRowOnceInEveryOrder() {
        db.sql(LiteLlm.TABLES + LiteLlm.CALLS + LiteLlm.SUMMARISE + """
                UPDATE "LiteLLM_SpendLogs" SET "startTime" = date_trunc('day', "startTime") + interval '0.001 s',
                    spend = length(request_id) / 7.0""");
        Session session = open("litellm");
        for (EntryOrder.By by : EntryOrder.By.values()) {
            Rows<LedgerLine> rows = session.accounts()
                    .entries(EntryFilter.of("", days("2025-03-02", "2025-03-03")), new EntryOrder(by, true));
            var streamed = new ArrayList<LedgerLine>();
            rows.forEach(streamed::add);

            assertThat(inPages(rows)).hasSize(48).doesNotHaveDuplicates().isEqualTo(streamed);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            table: calls   | table: Calls                   | 3  | no table or view "Calls". The schema "public" has "calls"
            table: daily   | table: public.daily            | 9  | a setting of its own
            time: at       | time: At                       | 6  | "public"."calls" has no column "At". It has "at"
            id: id         | id: id; DROP TABLE calls       | 4  | has no column "id; DROP TABLE calls"
            day: day       | day: date                      | 11 | "public"."daily" has no column "date"
            day: day       | day: note                      | 11 | holds “03/01/2025”
            time: at       | time: millis                   | 6  | time_unit: milliseconds
            time: at       | time: customer                 | 6  | is of type text
            amount: cost   | amount: customer               | 7  | must be a number
            id: id         | key: id                        | 4  | “key” is not a setting here
            id: id         | model: id                      | 3  | lack “id”
            id: id         | time: at                       | 6  | “time” is given twice
            id: id         | id:                            | 4  | needs one value
            id: id         | id: a: b                       | 4  | not YAML
            currency: USD  | currency: dollars              | 1  | three capitals
            currency: USD  | currency: USD~day_zone: +02:00 | 2  | America/New_York
            day: day       | day: day~    model: note       | 12 | the ledger has no “model”
            """)
    void aMistakeNamesItsLine(String right, String wrong, int line, String words) {
        db.sql("""
                CREATE TABLE calls AS SELECT 1 AS id, 'a' AS customer, now() AS at, 1 AS cost, 1740787200000 AS millis;
                CREATE TABLE daily AS SELECT 'a' AS customer, current_date AS day, 1 AS cost, '03/01/2025' AS note""");
        String mapping = file(PLAIN.replace(right, wrong.replace('~', '\n')));

        assertThatThrownBy(() -> open(mapping))
                .isInstanceOf(Problem.class)
                .hasMessageStartingWith("mapping.yaml, line " + line + ": ")
                .hasMessageContaining(words);
    }

    @Test
    void aFileThatIsNoMappingIsRefused() {
        assertThatThrownBy(() -> open("litelm")).hasMessageContaining("litellm, litellm-teams");
        assertThatThrownBy(() -> open(folder.toString())).hasMessageContaining("cannot be read");
        assertThatThrownBy(() -> open(file("# nothing"))).hasMessageContaining("is empty");
        assertThatThrownBy(() -> open(file("id,amount\n1,2"))).hasMessageContaining("line 1: expected settings");
        assertThatThrownBy(() -> open(file("a: \0"))).hasMessageContaining("not YAML");
        assertThatThrownBy(() -> open(file("#".repeat(100_001)))).hasMessageContaining("100 kB");
    }
}
