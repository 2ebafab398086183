package dev.plumbline.app.outside;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.plumbline.app.Session;
import dev.plumbline.app.deadletters.DeadLetterFilter;
import dev.plumbline.app.deadletters.DeadLetterGroup;
import dev.plumbline.app.deadletters.DeadLetters;
import dev.plumbline.app.drift.DriftReport;
import dev.plumbline.app.health.Finding;
import dev.plumbline.app.health.SourceHealth;
import dev.plumbline.app.health.SourceReport;
import dev.plumbline.app.mapping.Draft;
import dev.plumbline.app.mapping.Mappings;
import dev.plumbline.app.mapping.Role;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Schemas shaped like new-api's and Lago's, through a mapping alone. */
class OtherBillingTest extends SourceTest {
    /** Two users make a call every 20 minutes from 1 to 3 March 2025, for 0.01 USD. Type 1 is a top-up, and 6 a refund. */
    private static final String NEW_API = """
    CREATE TABLE logs (id bigserial PRIMARY KEY, user_id bigint, created_at bigint, type bigint, model_name text, quota bigint);
    INSERT INTO logs (user_id, created_at, type, model_name, quota)
    SELECT u, 1740787200 + n * 1200, 2, 'large', 5000 FROM generate_series(1, 2) u, generate_series(0, 215) n;
    INSERT INTO logs (user_id, created_at, type, quota) VALUES (1, 1740800000, 1, 50000000), (2, 1740900000, 6, 15000);
    CREATE TABLE quota_data AS SELECT user_id, created_at / 3600 * 3600 AS created_at, count(*) AS count, sum(quota)::bigint AS quota
    FROM logs WHERE type = 2 GROUP BY 1, 2;
    CREATE TABLE users AS SELECT user_id AS id, 'user' || user_id AS username, sum(quota)::bigint AS used_quota FROM logs WHERE type = 2 GROUP BY 1;
    """;

    private static final String NEW_API_MAPPING = """
    currency: USD
    ledger: {table: logs, where: {type: 2}, id: id, account: user_id, time: created_at, amount: quota, amount_divisor: 500000}
    summaries:
      - {table: quota_data, account: user_id, day: created_at, amount: quota, amount_divisor: 500000, entries: count}
    counters:
      - table: users
        id: id
        amount: used_quota
        amount_divisor: 500000
        log: {where: {type: [2, 6]}, negative_when: {type: 6}}
    """;

    @Test
    void hoursInUnixSecondsAndACounterThatARefundLeftTooHigh() {
        db.sql(NEW_API);
        Session session = open(file(NEW_API_MAPPING));

        DriftReport report = session.drift().report(MARCH, null);
        assertThat(report.differences()).isEmpty();
        assertThat(report.totals().get(0).summary().amount()).isEqualByComparingTo("4.32");
        assertThat(session.get(Counters.class).compare().alarming())
                .extracting(CounterLine::describe)
                .containsExactly("The users 2 stands at 2.16 USD, and its log at 2.13 USD.");

        db.sql("DELETE FROM quota_data WHERE user_id = 1 AND created_at = 1740787200 + 47 * 3600");
        assertThat(differences(session.drift().report(MARCH, null)))
                .containsExactly("1 2025-03-02 LOG_HIGHER -0.03 -3 0");
    }

    @Test
    void theProposalFindsTheFilterThatMakesBothSidesAgree() {
        db.sql(NEW_API);
        Mappings mappings = Mappings.of(db.endpoint(), reading(null).home());

        Draft draft = mappings.propose().draft();

        assertThat(draft.parts()).containsOnlyKeys(Role.LEDGER, Role.SUMMARY, Role.ACCOUNTS, Role.COUNTER);
        assertThat(draft.parts().get(Role.LEDGER).get("where")).isEqualTo(new Draft.Value("type", "2"));
        assertThat(mappings.preview(draft).findings()).isEmpty();
        assertThatThrownBy(() -> mappings.preview(draft.with(Role.LEDGER, null)))
                .hasMessageContaining("Choose the ledger");
    }

    @Test
    void aBalanceWithASignByRowTypeNeedsNoSummary() {
        db.sql("""
    CREATE TABLE wallets AS SELECT * FROM (VALUES ('a', 70.5), ('b', 11)) w (id, credits_balance);
    CREATE TABLE wallet_transactions AS SELECT *, timestamp '2025-03-01' AS created_at
    FROM (VALUES ('a', 0, 1, 100), ('a', 1, 1, 29.5), ('a', 0, 0, 999), ('b', 0, 1, 10)) t (wallet_id, transaction_type, status, credit_amount)""");
        Session session = open(file("""
    currency: EUR
    counters:
      - name: wallet
        table: wallets
        id: id
        amount: credits_balance
        log:
          {table: wallet_transactions, account: wallet_id, time: created_at, amount: credit_amount,
           where: {status: 1}, negative_when: {transaction_type: 1}}
    """));

        assertThat(session.get(Counters.class).compare().lines())
                .extracting(CounterLine::id, CounterLine::status)
                .containsExactly(tuple("b", CounterLine.Status.COUNTER_HIGHER), tuple("a", CounterLine.Status.AGREES));
        assertThatThrownBy(session::drift).hasMessageContaining("does not describe");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
    {type: 2}              | {type: "2'; DROP TABLE logs; --"} | cannot be compared
    {type: 2}              | {kind: 2}                         | has no column "kind"
    {type: 2}              | type = 2                          | expected settings
    amount_divisor: 500000 | amount_divisor: 3                 | endless decimals
    """)
    void aConditionOrDivisorHoldsNoSql(String right, String wrong, String words) {
        db.sql(NEW_API);

        assertThatThrownBy(() -> open(file(NEW_API_MAPPING.replace(right, wrong))))
                .hasMessageStartingWith("mapping.yaml, line 2: ")
                .hasMessageContaining(words);
    }

    @Test
    void aListOfProcessedMessagesIsNoBacklog() {
        db.sql(
                "CREATE TABLE processed_messages AS SELECT 'm1' AS message_id, 'mail' AS consumer, timestamptz '2025-03-01' AS created_at; CREATE UNIQUE INDEX ON processed_messages (message_id, consumer)");
        Mappings mappings = Mappings.of(db.endpoint(), reading(null).home());

        SourceReport report = mappings.preview(mappings.propose().draft());

        assertThat(report.checked()).anyMatch(line -> line.contains("due for over five minutes"));
        assertThat(report.findings()).isEmpty();
    }

    @Test
    void cancelledAndScheduledJobsAreNoBacklog() {
        db.sql("""
    CREATE TABLE oban_jobs AS SELECT *, 'mail' AS queue, now() - interval '1 day' AS inserted_at
    FROM (VALUES (1, 'cancelled', now() - interval '1 day', '{}'::jsonb[]), (2, 'scheduled', now() + interval '1 day', '{}'),
                 (3, 'discarded', now(), ARRAY['{"error": "Timeout"}'::jsonb])) jobs (id, state, scheduled_at, errors)""");
        Session session = open(file(Mappings.of(db.endpoint(), reading(null).home())
                .propose()
                .draft()
                .text()));

        assertThat(session.get(SourceHealth.class).quick().findings())
                .extracting(Finding::kind)
                .containsExactly(Finding.Kind.DEAD_LETTERS);
        assertThat(session.get(DeadLetters.class).groups(DeadLetterFilter.ALL))
                .extracting(DeadLetterGroup::cause)
                .containsExactly("Timeout");
    }
}
