package dev.plumbline.app.audit;

import static dev.plumbline.testing.Fixtures.ACME;
import static dev.plumbline.testing.Fixtures.DAY;
import static dev.plumbline.testing.Fixtures.deadLetter;
import static dev.plumbline.testing.Fixtures.usage;
import static dev.plumbline.testing.Fixtures.use;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.plumbline.db.Database;
import dev.plumbline.db.Problem;
import dev.plumbline.db.Schema;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.Summary;
import dev.plumbline.messaging.Subscriber;
import dev.plumbline.testing.Fixtures;
import dev.plumbline.testing.TestDatabase;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The role-by-action matrix, in plain SQL under real logins, as someone in psql would try it. */
class RolesTest {

    private record Attempt(String sql, Permission permission, boolean audited, String roles) {}

    private static final String ON_DEAD_LETTERS =
            "SELECT plumbline.act_on_dead_letters('%s', 'why', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL)";
    private static final List<Attempt> MATRIX = List.of(
            new Attempt(
                    "SELECT * FROM plumbline.account, plumbline.ledger_entry, plumbline.daily_by_model",
                    null,
                    false,
                    "support finance admin service"),
            new Attempt(
                    "SELECT state, i.cause, e.cause FROM plumbline.inbox i, plumbline.inbox_event e",
                    null,
                    false,
                    "support finance admin service"),
            new Attempt(
                    "SELECT l.reason, e.* FROM plumbline.audit_log l, plumbline.audit_entry e",
                    Permission.READ_AUDIT,
                    false,
                    "finance admin"),
            new Attempt("SELECT * FROM plumbline.audit_log", null, false, "finance admin"),
            new Attempt("SELECT * FROM plumbline.own_action", null, false, "support finance admin service"),
            new Attempt("SELECT * FROM plumbline.cause_salt", null, false, ""),
            new Attempt("SELECT plumbline.cause_of('a guess')", null, false, ""),
            new Attempt("SELECT error FROM plumbline.inbox_event", Permission.READ_PAYLOADS, false, "admin service"),
            new Attempt(
                    "SELECT stack_trace FROM plumbline.inbox_event", Permission.READ_PAYLOADS, false, "admin service"),
            new Attempt("SELECT plumbline.backfill_group('mail', 'why')", Permission.CHANGE_GROUPS, true, "admin"),
            new Attempt(
                    "SELECT plumbline.remove_subscriptions('mail', 'ledger.usage', 'why')",
                    Permission.CHANGE_GROUPS,
                    true,
                    "admin"),
            new Attempt(
                    "SELECT plumbline.remove_subscriptions('mail', NULL, 'why')",
                    Permission.CHANGE_GROUPS,
                    true,
                    "admin"),
            new Attempt("SELECT plumbline.change_retention(7, 'why')", Permission.SET_RETENTION, true, "admin"),
            new Attempt("SELECT plumbline.forget_topic('old', 'why')", Permission.CHANGE_GROUPS, true, "admin"),
            new Attempt("SELECT plumbline.sample_queues_if_due()", null, false, "service"),
            new Attempt("SELECT plumbline.record_findings('queues', now(), '{}', '0')", null, false, "service"),
            new Attempt("DELETE FROM plumbline.subscription", null, false, ""),
            new Attempt("SELECT payload FROM plumbline.outbox", Permission.READ_PAYLOADS, false, "admin service"),
            new Attempt("SELECT payload FROM plumbline.inbox", Permission.READ_PAYLOADS, false, "admin service"),
            new Attempt(
                    "SELECT plumbline.add_note('acme', 'T-1', 'why')",
                    Permission.WRITE_NOTES,
                    true,
                    "support finance admin"),
            new Attempt(
                    "SELECT plumbline.rebuild_account('acme', '2025-03-10', '2025-03-10', 'why')",
                    Permission.REBUILD_ACCOUNT,
                    true,
                    "support finance admin"),
            new Attempt(
                    "SELECT plumbline.rebuild_window('2025-03-10', '2025-03-10', 'why')",
                    Permission.REBUILD_WINDOW,
                    true,
                    "finance admin"),
            new Attempt(
                    "SELECT plumbline.remove_uncovered(NULL, '2025-03-10', '2025-03-10', 'why')",
                    Permission.REBUILD_WINDOW,
                    true,
                    "finance admin"),
            new Attempt(
                    "SELECT plumbline.accept_differences(plumbline.cells_of('{account}', '{2025-03-10}', '{acme}', '{\"\"}', '{-5}', '{-1}', '{0}'), 'why')",
                    Permission.ACCEPT_DRIFT, true, "finance admin"),
            new Attempt(
                    "SELECT plumbline.begin_outside_requeue('a queue', 'why', '{mail}', '{1}')",
                    Permission.ACT_ON_DEAD_LETTERS, true, "admin"),
            new Attempt(ON_DEAD_LETTERS.formatted("discard"), Permission.ACT_ON_DEAD_LETTERS, true, "admin"),
            new Attempt(ON_DEAD_LETTERS.formatted("restore"), Permission.ACT_ON_DEAD_LETTERS, true, "admin"),
            new Attempt(ON_DEAD_LETTERS.formatted("requeue"), Permission.ACT_ON_DEAD_LETTERS, true, "admin"),
            new Attempt(
                    "SELECT plumbline.pause_group('daily_by_model', true, 'why')",
                    Permission.PAUSE_GROUPS,
                    true,
                    "admin"),
            new Attempt(
                    "SELECT plumbline.recount_budget('acme', '2025-03-01', 'why')",
                    Permission.RECOUNT_CAP_COUNTER,
                    true,
                    "admin"),
            new Attempt(
                    "INSERT INTO plumbline.ledger_entry (id, account_id, amount, currency, used_at) VALUES ('n', 'acme', 1, 'USD', now())",
                    Permission.IMPORT,
                    false,
                    "service"),
            new Attempt("""
SELECT plumbline.make_request('{"kind": "credit", "account": "acme", "amount": 1}', 'T-0', 'why')""", Permission.MAKE_REQUESTS, true, "support finance admin"),
            new Attempt(
                    "SELECT plumbline.approve_request(1, 'why')", Permission.APPROVE_REQUESTS, true, "finance admin"),
            new Attempt("SELECT plumbline.reject_request(2, 'why')", null, true, "finance admin"),
            new Attempt(
                    "SELECT plumbline.change_case('T-0', NULL, false, 'why')",
                    Permission.CHANGE_CASES,
                    true,
                    "support finance admin"),
            new Attempt(
                    "SELECT * FROM plumbline.request_with_reasons, plumbline.case_activity",
                    null,
                    false,
                    "support finance admin"),
            new Attempt(
                    "SELECT plumbline.edit_account('acme', '{name}', '{Acme}', '{Apex}', 'why')",
                    Permission.EDIT_ACCOUNTS,
                    true,
                    "support finance admin"),
            new Attempt("SELECT plumbline.personal_data_of('acme')", Permission.ERASE, false, "admin"),
            new Attempt("SELECT plumbline.erase_personal_data('acme')", null, false, ""),
            new Attempt(
                    "SELECT plumbline.dismiss_suspicion('acme', 'repeated', '{a}', 'why')",
                    Permission.DISMISS_SUSPICIONS,
                    true,
                    "support finance admin"),
            new Attempt(
                    "SELECT * FROM plumbline.close_record, plumbline.close_line, plumbline.close_wallet, plumbline.account_code",
                    Permission.READ_MONTHS,
                    false,
                    "support finance admin"),
            new Attempt(
                    "SELECT * FROM plumbline.closed_days(), plumbline.late_seen",
                    null,
                    false,
                    "support finance admin service"),
            new Attempt(
                    "SELECT plumbline.see_late_entries('2024-01-01', 1, 'why')",
                    Permission.CLOSE_MONTHS,
                    true,
                    "finance admin"),
            new Attempt("""
                    SELECT plumbline.set_account_codes('{"usage": "4000"}', 'why')""", Permission.CLOSE_MONTHS, true, "finance admin"),
            new Attempt("""
                    SELECT plumbline.make_request('{"kind": "close", "month": "2024-02"}', '', 'why')""", Permission.CLOSE_MONTHS, true, "finance admin"),
            new Attempt("""
                    SELECT plumbline.make_request(jsonb_build_object('kind', 'reopen', 'month', '2024-01', 'close', max(id)), '', 'why')
                    FROM plumbline.month_close WHERE status = 'closed'""", Permission.CLOSE_MONTHS, true, "finance admin"),
            new Attempt("SELECT plumbline.freeze_month(99, '2024-03-01')", null, false, ""),
            new Attempt("SELECT plumbline.apply_month_request(NULL)", null, false, ""),
            new Attempt("SELECT plumbline.discard_close(1)", null, false, ""),
            new Attempt("SELECT plumbline.apply_request(NULL)", null, false, ""),
            new Attempt("INSERT INTO plumbline.sole_user VALUES (session_user)", null, false, ""),
            new Attempt(
                    "INSERT INTO plumbline.ledger_entry (id, account_id, amount, currency, used_at, request_id) VALUES ('r', 'acme', 1, 'USD', now(), 1)",
                    null,
                    false,
                    ""),
            new Attempt(
                    "SELECT plumbline.check_day('2025-03-10'), plumbline.remember_day('2025-03-10', true)",
                    null,
                    false,
                    "support finance admin service"),
            new Attempt(
                    "SELECT plumbline.start_checks_if_due(), plumbline.postpone_checks('0')",
                    Permission.RUN_WORKER,
                    false,
                    "service"),
            new Attempt("UPDATE plumbline.account_day SET digest = 0", null, false, ""),
            new Attempt("SELECT plumbline.end_differences('2025-03-10', '{}')", null, false, ""),
            new Attempt("SELECT plumbline.relay(10)", Permission.RUN_WORKER, false, "service"),
            new Attempt("SELECT plumbline.project('account', '{}')", Permission.RUN_WORKER, false, "service"),
            new Attempt("SELECT plumbline.audit('rebuild', 'forged', 'why', '')", null, false, ""),
            new Attempt("SELECT plumbline.inbox_claim('daily_by_account', '{entry:a}', 1)", null, false, ""),
            new Attempt("UPDATE plumbline.daily_by_account SET amount = 0", null, false, ""),
            new Attempt("CREATE TABLE plumbline.mine ()", null, false, ""));

    @AutoClose
    final TestDatabase test = TestDatabase.migrated();

    @BeforeEach
    void oneDeadLetter() {
        test.sql("INSERT INTO plumbline.topic_reader VALUES ('old', 'plumbline_intake', 0, now() - interval '1 hour')");
        deadLetter(test, Summary.ACCOUNT, usage("a", ACME, DAY, "5"));
        Subscriber.of("mail", List.of("ledger.usage"), (connection, batch) -> {})
                .subscribe(test.database());
    }

    @ParameterizedTest
    @ValueSource(strings = {"support", "finance", "admin", "service"})
    void eachRoleDoesExactlyWhatItMayAndIsAudited(String role) {
        test.sql("""
SELECT plumbline.make_request('{"kind": "credit", "account": "acme", "amount": 1}', '', 'waits') FROM generate_series(1, 2)""");
        test.sql("""
                SELECT plumbline.make_request('{"kind": "close", "month": "2024-01"}', '', 'waits')""");
        run(test.as("plumbline_finance"), "SELECT plumbline.approve_request(id, 'closed') FROM plumbline.month_close");
        Fixtures.append(test.database(), usage("late", Fixtures.BIRCH, LocalDate.of(2024, 1, 5), "1"));
        Database database = test.as("plumbline_" + role);
        Login login = Login.of(database);
        assertThat(login.role()).isEqualTo(role);
        for (Attempt attempt : MATRIX) {
            boolean allowed = attempt.roles().contains(role);
            String own = "plumbline.audit_log WHERE reason = 'why' AND actor = '" + login.user() + "'";
            long audited = test.count(own);

            Problem refusal = catchThrowableOfType(Problem.class, () -> run(database, attempt.sql()));

            assertThat(refusal == null ? null : refusal.kind())
                    .as("%s: %s", attempt.sql(), refusal)
                    .isEqualTo(allowed ? null : Problem.Kind.DENIED);
            assertThat(test.count(own) - audited).as(attempt.sql()).isEqualTo(allowed && attempt.audited() ? 1 : 0);
            if (attempt.permission() != null) {
                assertThat(login.may(attempt.permission())).as(attempt.sql()).isEqualTo(allowed);
            }
        }
    }

    @Test
    void noStaffRoleCanWriteToAnyTableOrSequence() {
        assertThat(test.column("""
                        SELECT role || ' ' || relname FROM pg_class c, unnest('{plumbline_support,plumbline_finance,plumbline_admin}'::text[]) role
                        WHERE relnamespace = 'plumbline'::regnamespace AND CASE
                            WHEN relkind = 'S' THEN has_sequence_privilege(role, c.oid, 'USAGE, UPDATE')
                            WHEN relkind IN ('r', 'p', 'v') THEN has_table_privilege(role, c.oid, 'DELETE, TRUNCATE, TRIGGER')
                                OR has_any_column_privilege(role, c.oid, 'INSERT, UPDATE, REFERENCES') END""")).isEmpty();
    }

    @Test
    void theOnlyPrivilegedFunctionsThatStaffCanCallAreAuditedOrOnlyCheck() {
        String functions = "SELECT proname FROM pg_proc WHERE pronamespace = 'plumbline'::regnamespace AND ";
        assertThat(test.column(functions + "has_function_privilege('public', oid, 'EXECUTE')"))
                .isEmpty();
        assertThat(test.column(functions
                        + "prosecdef AND NOT coalesce('search_path=plumbline, pg_temp' = ANY (proconfig), false)"))
                .isEmpty();
        assertThat(Set.copyOf(test.column(
                        functions + "prosecdef AND has_function_privilege('plumbline_admin', oid, 'EXECUTE')")))
                .containsExactlyInAnyOrder(
                        "edit_account",
                        "dismiss_suspicion",
                        "add_note",
                        "make_request",
                        "approve_request",
                        "reject_request",
                        "change_case",
                        "see_late_entries",
                        "set_account_codes",
                        "confirm_aliases",
                        "remove_alias",
                        "attach_bill",
                        "rebuild_account",
                        "rebuild_window",
                        "remove_uncovered",
                        "rebuild_count",
                        "rebuild_correct",
                        "rebuild_close",
                        "accept_differences",
                        "act_on_dead_letters",
                        "edit_dead_letter",
                        "begin_outside_requeue",
                        "finish_outside_requeue",
                        "entry_with_id_of",
                        "try_record",
                        "pause_group",
                        "remove_subscriptions",
                        "backfill_group",
                        "forget_topic",
                        "change_retention",
                        "recount_budget",
                        "remember_sums",
                        "remember_day",
                        "check_day");
    }

    @Test
    void aRebuildsStepsCannotLeaveWhatItsAuditRowCovers() {
        Database support = test.as("plumbline_support");
        Database colleague = test.as("plumbline_support");
        run(support, "SELECT plumbline.rebuild_account('acme', '2025-03-10', '2025-03-10', 'why')");
        assertThatThrownBy(
                        () -> run(support, "SELECT plumbline.rebuild_account(NULL, '2025-03-10', '2025-03-10', 'all')"))
                .hasMessageContaining("Name the account");
        assertThatThrownBy(() -> run(support, "SELECT plumbline.rebuild_correct(1, '2025-03-11')"))
                .hasMessageContaining("no running rebuild");
        assertThatThrownBy(() -> run(colleague, "SELECT plumbline.rebuild_count(1, '2025-03-10')"))
                .hasMessageContaining("no running rebuild");
        assertThatThrownBy(
                        () -> run(
                                support,
                                "COMMIT; BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT plumbline.rebuild_correct(1, '2025-03-10')"))
                .hasMessageContaining("READ COMMITTED");
        run(support, "SELECT plumbline.rebuild_close(1, 'finished')");
        assertThatThrownBy(() -> run(support, "SELECT plumbline.rebuild_count(1, '2025-03-10')"))
                .hasMessageContaining("no running rebuild");
    }

    @Test
    void neitherSetRoleNorATemporaryTableHidesWhoActed() {
        Database support = test.as("plumbline_support");
        run(
                support,
                "CREATE TEMP TABLE audit_log (id bigint); SET LOCAL ROLE plumbline_support; SELECT plumbline.add_note('acme', '', 'hello')");
        assertThat(test.column("SELECT actor FROM plumbline.audit_log"))
                .containsExactly(Login.of(support).user());
        assertThatThrownBy(() -> test.sql("UPDATE plumbline.audit_log SET actor = 'someone'"))
                .hasMessageContaining("append-only");
    }

    @Test
    void aLoginSeesWhenItActedAndNotWhenOthersDid() {
        Database support = test.as("plumbline_support");
        run(support, "SELECT plumbline.add_note('acme', '', 'hello')");
        Sql count = Sql.of("SELECT count(*) FROM plumbline.own_action");
        assertThat(support.read(count::number)).isOne();
        assertThat(test.as("plumbline_support").read(count::number)).isZero();
    }

    @Test
    void theAuditLogFiltersByPersonActionAccountAndTime() {
        Database finance = test.as("plumbline_finance");
        run(finance, "SELECT plumbline.add_note('birch', 'T-1', 'first')");
        var between = finance.now();
        test.sql("SELECT plumbline.pause_group('daily_by_model', true, 'second')");
        var log = use(AuditLog.class, finance);
        for (var filter : List.of(
                new AuditLog.Filter(Login.of(finance).user(), null, null, null, null),
                new AuditLog.Filter(null, AuditEntry.Action.NOTE, null, null, null),
                new AuditLog.Filter(null, null, "birch", null, null),
                new AuditLog.Filter(null, null, null, null, between))) {
            assertThat(log.entries(filter).first(9))
                    .extracting(AuditEntry::reason)
                    .containsExactly("first");
        }
        assertThat(log.count(new AuditLog.Filter(null, null, null, between, null)))
                .isOne();
    }

    @Test
    void aLoginThatIsNoSuperuserCanMigrateAndOneWithNoRoleIsToldSo() {
        try (TestDatabase fresh = TestDatabase.empty()) {
            Database owner = fresh.as();
            String user = owner.read(handle -> handle.createQuery("SELECT session_user")
                    .mapTo(String.class)
                    .one());
            fresh.sql("GRANT CREATE ON DATABASE " + fresh.name() + " TO " + user);
            assertThatThrownBy(() -> Schema.require(owner)).hasMessageContaining("Run `plumbline migrate`");
            Schema.migrate(owner);
            assertThat(Login.of(owner).permissions()).containsExactlyInAnyOrder(Permission.values());
            assertThatThrownBy(() -> Schema.require(fresh.as())).hasMessageContaining("no Plumbline role");

            fresh.sql("UPDATE plumbline.schema_history SET version = '99' WHERE version = '1'");
            assertThatThrownBy(() -> Schema.migrate(owner)).hasMessageContaining("newer than this Plumbline");
        }
    }

    private static void run(Database database, String sql) {
        database.execute(handle -> {
            try (var statement = handle.getConnection().createStatement()) {
                statement.execute(sql);
            }
        });
    }
}
