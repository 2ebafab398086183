package dev.plumbline.app.accounts;

import static dev.plumbline.testing.Fixtures.ACME;
import static dev.plumbline.testing.Fixtures.BIRCH;
import static dev.plumbline.testing.Fixtures.DAY;
import static dev.plumbline.testing.Fixtures.usage;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plumbline.app.deadletters.DeadLetterFilter;
import dev.plumbline.app.deadletters.DeadLetterGroup;
import dev.plumbline.app.deadletters.DeadLetters;
import dev.plumbline.db.Database;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.Ledger;
import dev.plumbline.ledger.Summary;
import dev.plumbline.testing.Fixtures;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.worker.Worker;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ErasureTest {

    /** Each is planted in some text, and must be nowhere afterwards. */
    private static final String[] PERSONAL = {"zoë", "quist", "vandermolen", "private-"};

    @AutoClose
    final TestDatabase test = TestDatabase.migrated();

    @BeforeEach
    void plant() {
        Fixtures.deliver(test.database(), usage("a1", ACME, DAY, "10"), usage("b1", BIRCH, DAY, "20"));
        Fixtures.deadLetter(
                test,
                Summary.ACCOUNT,
                usage("dead", ACME, DAY, "1.5"),
                usage("b2", BIRCH, DAY, "2"),
                usage("b3", BIRCH, DAY, "3"));
        test.database()
                .execute(handle -> Ledger.append(handle.getConnection(), List.of(usage("open", ACME, DAY, "0.25"))));
        test.sql("""
                SET LOCAL search_path = plumbline;
                UPDATE account SET name = 'Zoë "Z" Quist (Ltd.)', email = 'zq+bills@vandermolen.example', monthly_cap = 50 WHERE id = 'acme';
                SELECT edit_account('acme', '{name,monthly_cap}', ARRAY['Zoë "Z" Quist (Ltd.)', '50'], ARRAY['Zoë Vandermolen', '70'], 'SUP-7 private-married');
                SELECT add_note('acme', 'T 4821', 'private-note, lives at HR-10000');
                SELECT add_note('birch', 'T 9', 'Referred by ZOË VANDERMOLEN (zq+bills@vandermolen.example), pays late');
                SELECT rebuild_account('acme', '2025-03-01', '2025-03-01', 'private-rebuild for SUP-8');
                SELECT pause_group('daily_by_model', false, 'Zoë "Z" Quist (Ltd.) flooded it');
                SELECT act_on_dead_letters('restore', 'private-none-found', 9, NULL, NULL, 'acme', NULL, NULL, NULL, NULL, NULL);
                SELECT act_on_dead_letters('discard', 'private-discard', 9, NULL, NULL, 'acme', NULL, NULL, NULL, NULL, NULL);
                SELECT act_on_dead_letters('restore', 'private-restore', 9, NULL, NULL, 'acme', NULL, NULL, NULL, NULL, NULL);
                INSERT INTO audit_account SELECT unnest('{acme,birch}'::text[]), (SELECT audit('requeue', 'mail, IOException: private-subject', 'Relay is back', '')), 1;

                UPDATE daily_by_feature SET amount = amount + 1;
                SELECT accept_differences(cells_of('{feature,feature}', '{2025-03-10,2025-03-10}', '{acme,birch}', '{chat,chat}', '{1,1}', '{0,0}', '{0,0}'),
                    'Month close, agreed with Zoë Vandermolen');
                UPDATE daily_by_model SET amount = amount + 1 WHERE account_id = 'acme';
                SELECT accept_differences(cells_of('{model}', '{2025-03-10}', '{acme}', '{large}', '{1}', '{0}', '{0}'), 'private-accept');
                SELECT record_import(begin_import('{zoë_vandermolen.csv,all.csv}', 0, '', '', NULL, true, false, 'day', 'UTC', 0, NULL, NULL, '{}'));

                UPDATE outbox SET payload = '{"phone":"private-payload"}' WHERE message_key IN ('entry:a1', 'entry:open');
                UPDATE inbox_event SET error = 'private-error', stack_trace = 'private-trace' WHERE message_key = 'entry:dead' AND kind = 'failed';
                UPDATE inbox_event SET stack_trace = 'No mail to zq+bills@vandermolen.example' WHERE message_key = 'entry:b2';
                SELECT subscribe('crm', '{signup}', 3, '1s', '1s');
                SELECT inbox_accept('crm', key, 'signup', NULL, payload, now()) FROM (VALUES
                    ('by id', '{"customer_id": "acme", "street": "private-street"}'), ('by name', 'Zoë Vandermolen, private-street'),
                    ('entry:a1', 'private-copy'), ('other', '{"customer_id": "acme2", "plan": "acme"}')) e (key, payload);
                INSERT INTO inbox_event (consumer_group, message_key, kind, cause, error) VALUES ('crm', 'by id', 'failed', 'X', 'private-outside')""");
    }

    private String dump() {
        return test
                .column(
                        "SELECT oid::regclass::text FROM pg_class WHERE relnamespace = 'plumbline'::regnamespace AND relkind = 'r' ORDER BY 1")
                .stream()
                .flatMap(table ->
                        test.column("SELECT '" + table + " ' || t::text FROM " + table + " t ORDER BY 1").stream())
                .collect(Collectors.joining("\n"))
                .toLowerCase(Locale.ROOT);
    }

    private String erase(String account) {
        return test.database()
                .write(handle -> Sql.of("SELECT plumbline.erase_personal_data(:account)")
                        .with("account", account)
                        .one(handle, String.class));
    }

    private String preview() {
        return test.as("plumbline_admin")
                .read(Sql.of("SELECT plumbline.personal_data_of('acme')::text")::texts)
                .get(0);
    }

    @Test
    void noTableHoldsAnyOfItAfterwardsAndThePreviewCountedIt() {
        assertThat(dump()).contains(PERSONAL);
        assertThat(preview()).isEqualTo("(t,t,8,5,5,2,5)");

        assertThat(erase("acme"))
                .isEqualTo(
                        "Erased the name, the email address, the texts of 8 actions, mentions in 5 other actions, 5 payloads, the details of 5 errors");

        assertThat(dump().lines())
                .noneMatch(line -> Stream.of(PERSONAL).anyMatch(line::contains) || line.contains("hr-10000"));
        assertThat(preview()).isEqualTo("(f,f,0,0,0,0,0)");
        assertThat(erase("acme")).isEqualTo("Nothing was left to erase");
    }

    @Test
    void figuresTicketsActionsAndOtherCustomersTextsStay() {
        List<String> kept = List.of(
                "SELECT e::text FROM plumbline.ledger_entry e",
                "SELECT s::text FROM plumbline.daily_summary s",
                "SELECT c::text FROM plumbline.budget_counter c",
                "SELECT (to_jsonb(d) - 'reason')::text FROM plumbline.accepted_difference d",
                "SELECT (to_jsonb(i) - 'payload')::text FROM plumbline.inbox i",
                "SELECT (to_jsonb(v) - 'error' - 'stack_trace')::text FROM plumbline.inbox_event v",
                "SELECT v::text FROM plumbline.inbox_event v WHERE message_key = 'entry:b3'",
                "SELECT payload FROM plumbline.inbox WHERE message_key = 'other'",
                "SELECT a::text FROM plumbline.account a WHERE id = 'birch'",
                "SELECT (id, at, actor, action)::text FROM plumbline.audit_log WHERE reason <> 'Personal data erased'");
        List<List<String>> before =
                kept.stream().map(query -> test.column(query + " ORDER BY 1")).toList();

        erase("acme");

        assertThat(kept.stream().map(query -> test.column(query + " ORDER BY 1")))
                .doesNotContain(List.of())
                .isEqualTo(before);
        assertThat(test.column("SELECT concat_ws('|', subject, reason, effect) FROM plumbline.audit_log"))
                .contains(
                        "acme|Account changed|Email added, monthly cap from none to 50, name changed",
                        "acme|SUP-7 (erased)|Monthly cap from 50 to 70, name changed",
                        "T 4821|(erased)|Note added to acme",
                        "T 9|Referred by (erased) ((erased)), pays late|Note added to birch",
                        "mail, IOException (erased)|Relay is back|",
                        "(erased).csv, all.csv|Import 1|No change to the ledger",
                        "acme|Personal data erased|Email removed, name erased");
        assertThat(test.column("SELECT reason FROM plumbline.rebuild")).containsExactly("SUP-8 (erased)");
        assertThat(test.column("SELECT account_id || ' ' || reason FROM plumbline.accepted_difference"))
                .containsExactlyInAnyOrder(
                        "acme (erased)",
                        "acme Month close, agreed with (erased)",
                        "birch Month close, agreed with (erased)");
        assertThat(test.value("SELECT payload FROM plumbline.outbox WHERE message_key = 'entry:open'"))
                .isEqualTo("{\"entry\":\"open\",\"account\":\"acme\",\"amount\":\"0.25\",\"currency\":\"USD\"}");
    }

    @Test
    void openAndDeadMessagesCanStillBeReadAndReachTheSummaries() {
        erase("acme");
        assertThat(Fixtures.use(DeadLetters.class, test.as("plumbline_admin")).groups(DeadLetterFilter.ALL))
                .extracting(DeadLetterGroup::messages)
                .containsExactly(3L);
        test.sql(
                "SELECT plumbline.act_on_dead_letters('requeue', 'why', 9, NULL, NULL, 'acme', NULL, NULL, NULL, NULL, NULL)");
        Worker.drain(test.database(), List.of());
        assertThat(test.value("SELECT trim_scale(amount) FROM plumbline.daily_by_account WHERE account_id = 'acme'"))
                .isEqualTo("11.75");
    }

    @Test
    void aNameThatCouldMeanSomethingElseIsLeftInOtherCustomersTexts() {
        test.sql("""
                SET LOCAL search_path = plumbline;
                INSERT INTO account (id, name, email, currency)
                VALUES ('may', 'May', 'ann@x.example', 'USD'), ('js1', 'Jo Smith', NULL, 'USD'), ('js2', 'Jo Smith', NULL, 'USD');
                SELECT add_note('js2', 'kept', 'Jo Smith paid in May, from jo.ann@x.example and ann@x.example.org')""");
        assertThat(List.of(erase("may"), erase("js1")))
                .containsExactly("Erased the name, the email address", "Erased the name");
        assertThat(test.value("SELECT reason FROM plumbline.audit_log WHERE subject = 'kept'"))
                .doesNotContain("erased");
        assertThatThrownBy(() -> erase("nobody")).hasMessage("There is no account nobody.");
    }

    @Test
    void noRoleMayEraseAndTheLogStaysAppendOnlyEvenInTheErasingTransaction() {
        String before = dump();
        for (String role : List.of("support", "finance", "admin", "service")) {
            Database login = test.as("plumbline_" + role);
            for (String statement : List.of(
                    "SELECT plumbline.erase_personal_data('acme')",
                    "UPDATE plumbline.audit_log SET reason = ''",
                    "INSERT INTO plumbline.erasure (account_id, open_in) VALUES ('acme', pg_current_xact_id())")) {
                assertThatThrownBy(() -> login.execute(Sql.of(statement))).hasMessageContaining("permission denied");
            }
        }
        for (String statement : List.of(
                "UPDATE plumbline.audit_log SET reason = ''",
                "UPDATE plumbline.audit_log SET at = now()",
                "DELETE FROM plumbline.audit_log",
                "TRUNCATE plumbline.audit_log CASCADE",
                "DELETE FROM plumbline.audit_account")) {
            assertThatThrownBy(() -> test.sql("SELECT plumbline.erase_personal_data('acme'); " + statement))
                    .hasMessageContaining("append-only");
        }
        assertThat(dump()).isEqualTo(before);
    }
}
