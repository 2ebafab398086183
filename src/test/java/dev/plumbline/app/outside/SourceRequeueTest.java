package dev.plumbline.app.outside;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.plumbline.app.audit.AuditLog;
import dev.plumbline.app.deadletters.DeadLetterFilter;
import dev.plumbline.app.deadletters.DeadLetterGroup;
import dev.plumbline.app.deadletters.DeadLetterPlan;
import dev.plumbline.app.deadletters.DeadLetters;
import dev.plumbline.db.Endpoint;
import dev.plumbline.testing.Fixtures;
import dev.plumbline.testing.TestDatabase;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A job table with no ledger, whose eight jobs are dead of two causes. */
class SourceRequeueTest extends SourceTest {
    private static final String JOBS = """
    jobs:
      table: job
      key: id
      consumer: queue
      attempts: attempts
      error: error
      time: at
      died_at: at
      done: {state: done}
      dead: {state: failed}
    """;
    private static final String BY_FUNCTION = JOBS + "  requeue: {function: again}\n";
    private static final String BY_UPDATE = JOBS + "  requeue: {set: {state: ready}}\n";

    @AutoClose
    private final TestDatabase own = TestDatabase.migrated();

    @BeforeEach
    void fill() {
        db.sql("""
    CREATE TABLE job AS SELECT n AS id, 'mail' AS queue, 'failed' AS state, 3 AS attempts, n % 4 AS twin, timestamptz '2025-03-01' + n * interval '1 hour' AS at,
        CASE WHEN n <= 6 THEN 'No mailbox for user' || n || '@example.com' ELSE 'HTTP 503 after ' || n || ' ms' END AS error FROM generate_series(1, 8) n;
    CREATE FUNCTION again(int) RETURNS void LANGUAGE sql AS $$ UPDATE job SET state = 'ready' WHERE id = $1 $$""");
    }

    private DeadLetters allowed(String mapping, Endpoint audit) {
        return openWith(
                        db.endpoint(),
                        new SourceAccess(
                                file(mapping), reading(null).home(), AuditPlace.server("Billing", () -> audit)))
                .get(DeadLetters.class);
    }

    private static DeadLetterPlan plan(DeadLetters letters, DeadLetterFilter filter) {
        return letters.preview(DeadLetterPlan.Action.REQUEUE, filter);
    }

    private static List<String> ready() {
        return db.column("SELECT id FROM job WHERE state = 'ready' ORDER BY 1");
    }

    private List<String> audited() {
        return own.column(
                "SELECT reason || ': ' || effect FROM plumbline.audit_entry WHERE action = 'outside_requeue' ORDER BY id");
    }

    @ParameterizedTest
    @ValueSource(strings = {BY_FUNCTION, BY_UPDATE})
    void exactlyThePreviewedRowsThatAreStillDeadAreRequeued(String mapping) {
        DeadLetters letters = allowed(mapping, own.endpoint());
        assertThat(letters.groups(DeadLetterFilter.ALL))
                .extracting(DeadLetterGroup::cause, DeadLetterGroup::messages)
                .containsExactly(tuple("No mailbox for #", 6L), tuple("HTTP 503 after # ms", 2L));
        DeadLetterPlan plan = plan(letters, DeadLetterFilter.ALL.inGroup("mail", "No mailbox for #"));
        assertThat(plan.effects()).contains("This is recorded first in the audit log of Billing.");
        db.sql(
                "UPDATE job SET state = 'done' WHERE id = 3; UPDATE job SET attempts = 6 WHERE id = 4; INSERT INTO job SELECT 9, queue, state, attempts, twin, at, error FROM job WHERE id = 1");

        DeadLetters.Outcome trial = letters.carryOut(plan, "Try", 2L);
        assertThat(ready()).containsExactly("1", "2");
        db.sql(
                "UPDATE job SET state = 'done' WHERE id = 1; UPDATE job SET state = 'failed', attempts = 4 WHERE id = 2");
        assertThat(letters.follow(trial.auditId())).isEqualTo(new DeadLetters.Progress(1, 0, 1, 0, false));

        assertThat(letters.carryOut(plan, "Rest", null).remarks()).contains("in the audit log of Billing");
        assertThat(ready()).containsExactly("5", "6");
        assertThat(audited())
                .containsExactly("Try: Asked for 2 messages: 2 requeued", "Rest: Asked for 2 messages: 2 requeued");
        assertThat(Fixtures.use(AuditLog.class, own.database())
                        .messages(trial.auditId())
                        .first(9))
                .extracting(AuditLog.Message::key)
                .containsExactly("1", "2");
    }

    @Test
    void nothingChangesWithoutLeaveAnOperationOrAnAuditRow() {
        Map<DeadLetters, String> refusals = Map.of(
                open(file(BY_UPDATE)).get(DeadLetters.class),
                "only reads",
                allowed(JOBS, own.endpoint()),
                "no way to requeue",
                allowed(BY_UPDATE, own.login("plumbline_support")),
                "plumbline_admin",
                allowed(BY_UPDATE, db.endpoint()),
                "audit log of Billing cannot be opened");

        refusals.forEach((letters, words) -> assertThatThrownBy(
                        () -> letters.carryOut(plan(letters, DeadLetterFilter.ALL), "Why", null))
                .hasMessageContaining(words));

        assertThat(ready()).isEmpty();
        assertThat(audited()).isEmpty();
    }

    @Test
    void aFunctionThatTakesOtherRowsTooIsRolledBackAndAudited() {
        db.sql(
                "CREATE OR REPLACE FUNCTION again(int) RETURNS void LANGUAGE sql AS $$ UPDATE job SET state = 'ready' $$");
        DeadLetters letters = allowed(BY_FUNCTION, own.endpoint());

        assertThatThrownBy(() -> letters.carryOut(plan(letters, DeadLetterFilter.ALL), "Why", 1L))
                .hasMessageContaining("not chosen");

        assertThat(ready()).isEmpty();
        assertThat(audited()).containsExactly("Why: Asked for 1 message: it failed, and nothing was changed");
    }

    @Test
    void jobsThatAUniqueIndexRefusesStayDeadAndTheOthersGo() {
        db.sql("CREATE UNIQUE INDEX ON job (twin) WHERE state = 'ready'");
        DeadLetters letters = allowed(BY_UPDATE, own.endpoint());

        DeadLetters.Outcome outcome = letters.carryOut(plan(letters, DeadLetterFilter.ALL), "Why", null);

        assertThat(ready()).containsExactly("1", "2", "3", "4");
        assertThat(outcome.remarks()).startsWith("The queue left 4 messages dead");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
    Order 4711 of a1b2c3 isn't 'paid'                | Order # of # isn't #
    connect ECONNREFUSED 10.0.0.7:5432               | connect ECONNREFUSED #
    violates unique constraint "job_key" for "x"     | violates unique constraint "job_key" for #
    Request failed with status code 429              | Request failed with status code 429
    """)
    void errorsThatDifferInTheirValuesHaveOneCause(String error, String cause) {
        assertThat(ErrorCause.of(error)).isEqualTo(cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"queue, state", "'other', state", "'other', 'done'"})
    void aRowWithTheSameIdIsNeverTakenAlong(String queueAndState) {
        db.sql("INSERT INTO job SELECT id, " + queueAndState + ", attempts, twin, at, error FROM job WHERE id = 1");
        DeadLetters letters = allowed(BY_FUNCTION + "  where: {queue: mail}\n", own.endpoint());

        assertThatThrownBy(() -> letters.carryOut(plan(letters, DeadLetterFilter.ALL), "Why", 1L))
                .hasMessageContaining("not chosen");

        assertThat(ready()).isEmpty();
    }

    @Test
    void anUpdateThatLeavesItsRowsDeadIsTakenBack() {
        DeadLetters letters = allowed(JOBS + "  requeue: {set: {twin: 99}}\n", own.endpoint());

        assertThatThrownBy(() -> letters.carryOut(plan(letters, DeadLetterFilter.ALL), "Why", null))
                .hasMessageContaining("8 messages dead and unchanged");

        assertThat(db.count("job WHERE twin = 99")).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
    concat(chr(10), 'Late')                                     | error                           | Late
    ARRAY['First', 'Last']                                      | error                           | Last
    ARRAY['{"error": "First"}', '{"error": "Last"}']::jsonb[]   | error                           | Last
    '{"message": "Late"}'::json                                 | error                           | Late
    '"Late"'::jsonb                                             | {column: error, field: message} | Late
    '{}'::jsonb[]                                               | error                           | No error is recorded
    """)
    void anErrorIsFoundInEveryForm(String value, String setting, String cause) {
        db.sql("CREATE TABLE failed AS SELECT id, queue, state, attempts, at, " + value + " AS error FROM job");

        assertThat(open(file(JOBS.replace("table: job", "table: failed").replace("error: error", "error: " + setting)))
                        .get(DeadLetters.class)
                        .groups(DeadLetterFilter.ALL))
                .extracting(DeadLetterGroup::cause)
                .containsExactly(cause);
    }
}
