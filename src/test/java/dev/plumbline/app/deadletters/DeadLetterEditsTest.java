package dev.plumbline.app.deadletters;

import static dev.plumbline.testing.Fixtures.ACME;
import static dev.plumbline.testing.Fixtures.DAY;
import static dev.plumbline.testing.Fixtures.usage;
import static dev.plumbline.testing.Fixtures.use;
import static dev.plumbline.testing.RefusedRecords.call;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.plumbline.app.audit.AuditLog;
import dev.plumbline.app.audit.Login;
import dev.plumbline.app.messages.Messages;
import dev.plumbline.cli.Cli;
import dev.plumbline.db.Database;
import dev.plumbline.db.Schema;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.Money;
import dev.plumbline.ledger.Summary;
import dev.plumbline.messaging.Handler;
import dev.plumbline.messaging.MessageKey;
import dev.plumbline.messaging.Subscriber;
import dev.plumbline.testing.Fixtures;
import dev.plumbline.testing.RefusedRecords;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.worker.Intake;
import dev.plumbline.worker.Worker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeadLetterEditsTest {

    static final String KEY = "kafka:usage:0:7";
    static final String GOOD = call("c1", "acme", "2.50");
    static final String MISSPELT = GOOD.replace("}", ",\"modle\":\"private-x\"}");

    @AutoClose
    final TestDatabase test = TestDatabase.migrated();

    final Database admin = test.as("plumbline_admin");
    final DeadLetterEdits edits = use(DeadLetterEdits.class, admin);
    final DeadLetters deadLetters = use(DeadLetters.class, admin);
    final List<String> handled = new CopyOnWriteArrayList<>();
    final List<Subscriber> crm =
            List.of(Subscriber.of("crm", List.of("signup"), Handler.each((connection, envelope) -> {
                        if (!envelope.payload().contains("fixed")) {
                            throw new IllegalStateException("Cannot read " + envelope.payload());
                        }
                        handled.add(envelope.payload());
                    }))
                    .withRetries(Fixtures.atOnce(1)));

    @BeforeEach
    void oneRefusedRecord() {
        Fixtures.deliver(test.database(), usage("known", ACME, DAY, "1"));
        RefusedRecords.take(test.database(), 7, MISSPELT);
    }

    @Test
    void anEditedRecordIsBilledOnceAndBothPayloadsOutliveTheMessage() {
        EditPlan plan = edits.preview(edits.open("plumbline_intake", KEY), GOOD);
        assertThat(plan.effects()).first().isEqualTo("It bills 2.50 USD to acme, as the usage entry c1 of 2025-03-10.");

        long id = edits.carryOut(plan, "SUP-1 A typo").auditId();
        assertThatThrownBy(() -> edits.carryOut(plan, "A second admin")).hasMessageContaining("not a dead letter now");
        Worker.drain(test.database(), List.of());
        RefusedRecords.take(test.database(), 7, MISSPELT);

        assertThat(deadLetters.follow(id).succeeded()).isOne();
        assertThat(test.value("SELECT plumbline.wallet('acme')")).isEqualTo("-3.5");
        assertThat(use(Messages.class, admin).detail(new MessageKey(KEY), null).original())
                .contains(MISSPELT);
        AuditLog log = use(AuditLog.class, admin);
        assertThat(log.messages(id).first(9)).containsExactly(new AuditLog.Message("plumbline_intake", KEY, "done"));
        assertThat(log.accounts(id, 9)).containsExactly("acme");

        test.sql("UPDATE plumbline.retention SET keep_for = '0'");
        test.sql("SELECT plumbline.prune_envelopes(9)");
        assertThat(log.messages(id).first(9)).isEmpty();
        assertThat(log.edit(id)).contains(new AuditLog.Edit(MISSPELT, GOOD));
        assertThatThrownBy(() -> test.sql("DELETE FROM plumbline.message_edit")).hasMessageContaining("append-only");
    }

    @Test
    void thePreviewSaysWhatTheLedgerWouldDoAndLeavesNothing() {
        var letter = edits.open("plumbline_intake", KEY);
        String known = call("known", "acme", "1")
                .replace("}", ",\"model\":\"large\",\"feature\":\"chat\",\"api_key\":\"prod\"}");

        assertThat(edits.preview(letter, known).effects()).anyMatch(line -> line.contains("Nothing more is billed"));
        assertThat(edits.preview(letter, call("c1", "acne", "1")).effects())
                .contains("There is no account acne yet. It is created, in USD.");
        assertThat(edits.preview(letter, call("c1", "acme", "-4")).effects().get(0))
                .startsWith("It gives 4.00 USD");
        for (List<String> refused : List.of(
                List.of(call("known", "acme", "9"), "other content"),
                List.of(call("c1", "birch", "1"), "kept in EUR"),
                List.of(call("c1", "acme", "NaN"), "amount must be a number"),
                List.of("[" + GOOD + "]", "not a JSON object"),
                List.of("{\"id\"", "not JSON"),
                List.of("", "not JSON"),
                List.of("{\"id\":\"\\u0000\"}", "would refuse"),
                List.of("\0", "NUL"),
                List.of(letter.formatted(), "as it was"))) {
            EditPlan plan = edits.preview(letter, refused.get(0));
            assertThatThrownBy(() -> edits.carryOut(plan, "Anyway")).hasMessageContaining(refused.get(1));
        }
        assertThat(test.column("SELECT id FROM plumbline.account")).containsExactlyInAnyOrder("acme", "birch");
        assertThat(test.count("plumbline.ledger_entry") + test.count("plumbline.audit_log"))
                .isOne();
    }

    @Test
    void aNewIdForARecordWhoseIdIsBilledAlreadyIsSaidToComeOnTop(@TempDir Path home) {
        String onTop =
                "This comes on top of the entry known, which has the original record’s id and is billed already: 1.00 USD to acme.";
        RefusedRecords.take(
                test.database(),
                8,
                call("known", "acme", "9"),
                call("known", "acme", "9").replace("}", ",\"cut"));
        String renamed = call("other", "acme", "9");

        for (String key : List.of("kafka:usage:0:8", "kafka:usage:0:9")) {
            assertThat(edits.preview(edits.open(Intake.GROUP, key), renamed).effects())
                    .anyMatch(line -> line.startsWith(onTop));
        }
        assertThat(edits.preview(edits.open(Intake.GROUP, KEY), renamed)
                        .billing()
                        .warnings())
                .isEmpty();
        assertThat(Cli.on(test.login("plumbline_admin"), home)
                        .run(
                                "dead-letters",
                                "edit",
                                "kafka:usage:0:8",
                                "--payload",
                                renamed,
                                "--reason",
                                "Another call")
                        .exits(0)
                        .out())
                .contains(onTop);
    }

    @Test
    void aServicesOwnConsumerGetsTheEditAndAStaleEditIsRefused() {
        deadEnvelope("signup-1", "broken");
        EditPlan stale = edits.preview(edits.open("crm", "signup-1"), "fixed by another");

        edit("crm", "signup-1", "still broken");
        assertThatThrownBy(() -> edits.carryOut(stale, "Late")).hasMessageContaining("has changed since you opened it");
        edit("crm", "signup-1", "fixed");

        assertThat(handled).containsExactly("fixed");
        assertThat(use(Messages.class, admin)
                        .detail(new MessageKey("signup-1"), "crm")
                        .original())
                .contains("broken");
    }

    @Test
    void noLedgerEntrysMessageCanBeEditedEvenInSql() {
        Fixtures.deadLetter(test, Summary.ACCOUNT, usage("own", ACME, DAY, "1"));
        deadEnvelope("entry:known", "a broker's copy");
        test.sql("DELETE FROM plumbline.outbox WHERE message_key = 'entry:known'");

        for (String message :
                List.of("'daily_by_account', 'entry:own', NULL", "'crm', 'entry:known', 'a broker''s copy'")) {
            assertThatThrownBy(() ->
                            admin.execute(Sql.of("SELECT plumbline.edit_dead_letter(" + message + ", '{}', 'Why')")))
                    .hasMessageContaining("own message cannot be edited");
        }
        assertThat(test.count("plumbline.message_edit")).isZero();
    }

    @Test
    void onlyAdminsEditAndReadThePayloads() {
        long id = edit("plumbline_intake", KEY, GOOD);

        for (String role : List.of("support", "finance", "service")) {
            Database other = test.as("plumbline_" + role);
            for (String call : List.of("edit_dead_letter('a', 'b', 'c', 'd', 'e')", "try_record('{}')")) {
                assertThatThrownBy(() -> other.execute(Sql.of("SELECT plumbline." + call)))
                        .hasMessageContaining("permission denied");
            }
            if (!role.equals("service")) {
                assertThatThrownBy(() -> other.execute(Sql.of("SELECT payload_before FROM plumbline.message_edit")))
                        .hasMessageContaining("permission denied");
                assertThat(use(AuditLog.class, other).edit(id)).isEmpty();
                assertThat(use(Messages.class, other)
                                .detail(new MessageKey(KEY), null)
                                .toString())
                        .contains("EDITED")
                        .doesNotContain("private-", "modle");
            }
        }
    }

    @Test
    void anErasureReachesEveryVersionAndItsErrorsAndReason() {
        RefusedRecords.take(test.database(), 8, call("c2", "acme", "1").replace("}", ",\"private-key\":1}"));
        edit("plumbline_intake", KEY, GOOD.replace("acme", "cedar"));
        deadEnvelope("moved", "{\"customer\":\"acme\",\"street\":\"private-street\"}");
        edit("crm", "moved", "private-second try");
        edit("crm", "moved", "fixed");
        deadEnvelope("other", "{\"customer\":\"birch\"}");
        long others = edits.carryOut(edits.preview(edits.open("crm", "other"), "fixed"), "Birch's")
                .auditId();
        test.sql("UPDATE plumbline.account SET name = 'Acme Ltd' WHERE id = 'acme'");

        test.sql("SELECT plumbline.erase_personal_data('acme')");

        for (String table : List.of("message_edit", "inbox", "inbox_event", "refused_record")) {
            assertThat(test.column("SELECT t::text FROM plumbline." + table + " t"))
                    .noneMatch(row -> row.contains("private-"));
        }
        assertThat(test.column("SELECT reason FROM plumbline.audit_log WHERE subject = 'crm, moved'"))
                .containsExactly("(erased)", "(erased)");
        assertThat(use(AuditLog.class, admin).edit(others))
                .contains(new AuditLog.Edit("{\"customer\":\"birch\"}", "fixed"));
        assertThat(admin.read(Sql.of("SELECT plumbline.personal_data_of('acme')::text")::texts))
                .containsExactly("(f,f,0,0,0,0,0)");
    }

    @Test
    void everyRoleSeesARefusedRecordAsUnbilledAndWhoDiscardedItAndWhy() {
        RefusedRecords.take(test.database(), 8, "not JSON", "{\"amount\":3}");
        DeadLetters support = use(DeadLetters.class, test.as("plumbline_support"));
        var ofAcme = new DeadLetterFilter(false, null, null, "acme", null, null, null, null);

        assertThat(support.list(DeadLetterFilter.ALL).first(9))
                .allMatch(DeadLetter::isUnbilled)
                .extracting(
                        DeadLetter::topic,
                        DeadLetter::partition,
                        DeadLetter::offset,
                        DeadLetter::accountId,
                        DeadLetter::amount)
                .containsExactlyInAnyOrder(
                        tuple("usage", 0L, 7L, "acme", Money.of("2.5", "USD")),
                        tuple("usage", 0L, 8L, null, null),
                        tuple("usage", 0L, 9L, null, Money.of("3", "")));
        assertThat(support.groups(DeadLetterFilter.ALL))
                .flatMap(DeadLetterGroup::notBilled)
                .containsExactlyInAnyOrder(Money.of("2.5", "USD"), Money.of("3", ""));
        assertThat(deadLetters.preview(DeadLetterPlan.Action.REQUEUE, ofAcme).effects())
                .singleElement()
                .asString()
                .contains("What it accepts is billed");

        for (String step : List.of("DISCARD", "RESTORE", "DISCARD")) {
            var plan = deadLetters.preview(DeadLetterPlan.Action.valueOf(step), ofAcme);
            deadLetters.carryOut(plan, step + " " + test.count("plumbline.audit_log"), null);
        }
        assertThat(support.list(ofAcme.discarded(true)).first(9))
                .extracting(DeadLetter::discardedBy, DeadLetter::discardReason)
                .containsExactly(tuple(Login.of(admin).user(), "DISCARD 2"));
    }

    @Test
    void theCommandsPreviewEditAndShowBoth(@TempDir Path home) throws IOException {
        Cli cli = Cli.on(test.login("plumbline_admin"), home);
        String file =
                Files.writeString(home.resolve("fixed.json"), "\uFEFF" + GOOD).toString();

        assertThat(cli.run("dead-letters", "list", "--format", "csv").exits(0).out())
                .contains(",true,usage,0,7,");
        assertThat(cli.run("dead-letters", "edit", KEY, "--payload", "{}", "--dry-run")
                        .exits(1)
                        .out())
                .contains("id is missing", "Nothing was changed.");
        assertThat(cli.run("dead-letters", "edit", KEY, "--file", file, "--dry-run", "--format", "json")
                        .exits(0)
                        .out())
                .contains("\"amount\": \"2.5\"", "\"newEntry\": true");
        cli.run("dead-letters", "edit", KEY, "--payload", "{}", "--reason", "Why")
                .exits(2);
        cli.run("dead-letters", "edit", "nothing", "--file", file, "--reason", "Why")
                .exits(2);
        cli.run("dead-letters", "edit", KEY, "--file", file, "--reason", "A typo")
                .exits(0);

        String id = test.value("SELECT audit_id FROM plumbline.message_edit");
        assertThat(cli.run("audit", "--id", id).exits(0).out())
                .containsSubsequence("A typo", KEY, "Before: {", "  \"modle\": \"private-x\"", "After: {");
        assertThat(cli.run("dead-letters", "show", KEY).exits(0).out())
                .contains("A typo", "Topic: usage. Tenant: north.", "Before it was edited");
        assertThat(Cli.on(test.login("plumbline_finance"), home)
                        .run("audit", "--id", id)
                        .exits(0)
                        .out())
                .contains(KEY, "plumbline_admin")
                .doesNotContain("private-x");
    }

    @Test
    void theActionsOfRelease1LeadToTheirMessagesToo() throws IOException {
        try (var old = TestDatabase.empty();
                var dump = new GZIPInputStream(Files.newInputStream(Samples.path("db/released-1/dump.sql.gz")))) {
            old.sql(new String(dump.readAllBytes(), UTF_8) + "; RESET ALL");
            Schema.migrate(old.database());

            assertThat(old.column(
                            "SELECT (audit_id IS NOT NULL)::text FROM plumbline.inbox_event WHERE actor IS NOT NULL"))
                    .containsOnly("true");
        }
    }

    private void deadEnvelope(String key, String payload) {
        crm.get(0).subscribe(test.database());
        test.database()
                .execute(Sql.of("SELECT plumbline.inbox_accept('crm', :key, 'signup', NULL, :payload, now())")
                        .with("key", key)
                        .with("payload", payload));
        Worker.drain(test.database(), crm);
    }

    private long edit(String group, String key, String payload) {
        long id = edits.carryOut(edits.preview(edits.open(group, key), payload), "Corrected")
                .auditId();
        Worker.drain(test.database(), crm);
        return id;
    }
}
