package dev.plumbline.app.drift;

import static dev.plumbline.testing.Fixtures.ACME;
import static dev.plumbline.testing.Fixtures.DAY;
import static dev.plumbline.testing.Fixtures.append;
import static dev.plumbline.testing.Fixtures.deliver;
import static dev.plumbline.testing.Fixtures.usage;
import static dev.plumbline.testing.Fixtures.wrongCells;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.Session;
import dev.plumbline.app.accounts.Reply;
import dev.plumbline.app.accounts.Review;
import dev.plumbline.app.accounts.Verdict;
import dev.plumbline.app.imports.ImportPlan;
import dev.plumbline.app.imports.Imports;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Entry;
import dev.plumbline.ledger.Kind;
import dev.plumbline.ledger.Money;
import dev.plumbline.testing.Fixtures;
import dev.plumbline.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Summaries that were loaded before the ledger covered them. */
class UncoveredTest {

    static final DayRange MARCH = DayRange.of(YearMonth.from(DAY));

    final TestDatabase test = TestDatabase.migrated();
    final Session session = Fixtures.session(test.login("plumbline_finance"));
    final Rebuilds repairs = session.get(Rebuilds.class);

    @AfterEach
    void close() {
        session.close();
        test.close();
    }

    @Test
    void callsImportedOverLoadedFiguresAreNamedInTheReviewAndTheVerdict(@TempDir Path folder) throws IOException {
        try (TestDatabase other = TestDatabase.migrated();
                Session owner = Fixtures.session(other.endpoint())) {
            other.sql(
                    "INSERT INTO plumbline.daily_by_account (day, account_id, amount) VALUES ('2025-03-10', 'acme', 40)");
            Path file = Files.writeString(
                    folder.resolve("calls.csv"),
                    "account,time,currency,amount\nacme,2025-03-10T12:00:00Z,USD,40\nacme,2025-03-11T12:00:00Z,USD,1\n");

            assertThat(owner.get(Imports.class)
                            .importer()
                            .run(ImportPlan.of(file), progress -> {})
                            .notes())
                    .singleElement()
                    .satisfies(note ->
                            assertThat(note.text()).startsWith("On 1 day of an account, the usage page already shows"));
            deliver(other.database());
            assertThat(owner.disputes().review("acme", MARCH).verdict().statements())
                    .filteredOn(Verdict.Statement::inference)
                    .singleElement()
                    .satisfies(
                            statement -> assertThat(statement.text()).startsWith("On 2025-03-10 the page shows both"));
        }
    }

    @Test
    void theyAreNoDisplayErrorAndAnOpeningBalanceDoesNotCoverThem() {
        deliver(
                test.database(),
                usage("a", ACME, DAY, "5"),
                Entry.of("opening", "acme", Kind.TOP_UP, Money.of("-50", "USD"), Instant.EPOCH));
        summary("acme", "'2025-03-02'");

        Review before = session.disputes().review("acme", DayRange.of(DAY.minusDays(8)));
        assertThat(before.verdict().kind()).isEqualTo(Verdict.Kind.BEFORE_LEDGER);
        assertThat(before.verdict().statements()).singleElement().asString().contains("shows 70.00 USD on 2025-03-02");
        assertThat(Reply.ENGLISH.write(before)).contains("could not check").doesNotContain("charged", "display error");
        assertThat(List.of(Reply.values()).stream()
                        .map(reply -> reply.write(before))
                        .filter(text -> text.contains("billing")))
                .hasSize(1);

        Review both = session.disputes().review("acme", MARCH);
        assertThat(both.verdict().headline()).isEqualTo("Everything that the ledger covers agrees");
        assertThat(Reply.ENGLISH.write(both)).contains("from 3 March", "have 5.00 USD");

        DriftReport report = session.drift().report(MARCH, null);
        assertThat(report.differences()).isEmpty();
        assertThat(report.notCovered()).isEqualTo(DayRange.of(DAY.minusDays(8)));
        assertThat(Reconciliation.conclusion(report)).endsWith("apart from what was loaded before the ledger.");
    }

    @Test
    void onlyTheirOwnRemovalTakesThemAndItTakesNothingElse() {
        deliver(test.database(), usage("a", ACME, DAY, "5"));
        append(test.database(), usage("waiting", ACME, DAY, "1"));
        summary("acme", "'2025-03-09'");
        summary("birch", "'2025-03-09'");
        test.sql("UPDATE plumbline.daily_by_account SET amount = 6 WHERE day = '2025-03-10'");

        var removal = RebuildScope.ofUncovered(MARCH, "acme");
        assertThat(repairs.preview(removal).list()).hasSize(1);
        Rebuild removed = repairs.rebuild(removal, "Loaded by mistake", done -> {});
        assertThat(List.of(removed.cellsChanged(), removed.messagesSettled())).containsExactly(1L, 0L);
        assertThat(test.value("SELECT subject FROM plumbline.audit_log"))
                .contains("removal of summaries before the ledger");
        assertThat(Reply.ENGLISH.write(session.disputes().review("acme", MARCH)))
                .doesNotContain("Earlier");
        assertThat(wrongCells(test)).contains("account acme 2025-03-10 ");

        assertThat(repairs.preview(RebuildScope.of(MARCH, null)).list()).hasSize(4);
        repairs.rebuild(RebuildScope.of(MARCH, null), "all", done -> {});
        repairs.rebuild(RebuildScope.of(MARCH, "birch"), "one account", done -> {});
        var loaded = new ArrayList<SummaryCell>();
        new OwnSummaries(test.database()).uncovered(MARCH, null, loaded::add);
        repairs.rebuild(RebuildScope.of(loaded), "selected", done -> {});
        assertThat(wrongCells(test)).containsExactly("account birch 2025-03-09 ");
    }

    @Test
    void anEmptyOrYoungLedgerCoversNothingBeforeItAndTheScheduleErasesNothing() {
        append(test.database());
        assertThat(session.drift().report(MARCH, null).notCovered()).isNull();
        var today = DayRange.dayOf(test.database().now());
        summary("acme", "'" + today.minusDays(1) + "'");
        assertThat(Reconciliation.conclusion(session.drift().report(DayRange.of(today.minusDays(1)), null)))
                .contains("nothing was compared");

        for (int run = 0; run < 2; run++) {
            test.sql("UPDATE plumbline.rebuild_schedule SET next_due = now(), days = 3");
            assertThat(Fixtures.rebuildIfDue(test.database()).orElseThrow().cellsChanged())
                    .isZero();
            deliver(test.database(), usage("first", ACME, today, "5"));
        }
        assertThat(test.count("plumbline.daily_by_account WHERE amount = 70")).isOne();
    }

    @Test
    void aBackdatedEntryExposesNothingThatWasLoadedBeforeIt() {
        append(test.database());
        summary("acme", "'2025-03-10'");
        summary("acme", "'2025-03-11'");
        summary("acme", "'2025-03-12'");
        test.sql("UPDATE plumbline.daily_by_account SET amount = 80 WHERE day = '2025-03-12'");
        summary("acme", "'2025-03-13'");
        test.sql("DELETE FROM plumbline.daily_by_account WHERE day = '2025-03-13'");
        deliver(test.database(), usage("late", ACME, DAY, "5"));

        assertThat(session.drift().report(MARCH, null).differences()).isEmpty();
        assertThat(repairs.rebuild(RebuildScope.of(MARCH, null), "all", done -> {})
                        .cellsChanged())
                .isZero();
        assertThat(amounts()).containsExactly("75", "70", "80");
        assertThat(Reply.ENGLISH.write(session.disputes().review("acme", MARCH)))
                .contains("have 5.00 USD", "leave out 220.00 USD")
                .doesNotContain("display error");

        repairs.rebuild(RebuildScope.ofUncovered(MARCH, null), "remove", done -> {});
        assertThat(amounts()).containsExactly("5");
        assertThat(session.drift().report(MARCH, null).notCovered()).isNull();
    }

    @Test
    void duringACutOverTheScheduleKeepsWhatWasLoadedAndRepairsTheRest() {
        Instant now = test.database().now();
        var today = DayRange.dayOf(now);
        append(test.database());
        summary("acme", "'" + today + "'");
        summary("birch", "'" + today + "'");
        summary("not-saved-yet", "'" + today + "'");
        test.sql("INSERT INTO plumbline.ledger_entry (id, account_id, amount, currency, used_at)"
                + " VALUES ('first', 'acme', 5, 'USD', '" + now + "')");
        deliver(test.database());

        assertThat(session.drift().report(DayRange.of(today), null).differences())
                .isEmpty();

        for (String damage : List.of("UPDATE %s SET amount = 99", "DELETE FROM %s")) {
            test.sql(damage.formatted("plumbline.daily_by_account") + " WHERE account_id = 'acme'");
            assertThat(session.drift().report(DayRange.of(today), null).alarms())
                    .isTrue();
            test.sql("UPDATE plumbline.rebuild_schedule SET next_due = now(), days = 3");
            assertThat(Fixtures.rebuildIfDue(test.database()).orElseThrow().cellsChanged())
                    .isOne();
            assertThat(amounts()).containsExactly("75", "70", "70");
        }

        // From now on the ledger speaks for every account, also on days with no usage.
        summary("birch", "'" + today.plusDays(1) + "'");
        summary("acme", "'" + today.plusDays(1) + "'");
        repairs.rebuild(RebuildScope.of(DayRange.ALL_TIME, null), "all", done -> {});
        assertThat(amounts()).containsExactly("75", "70", "70");
    }

    @Test
    void anUpgradeTakesForLoadedWhatTheLedgerDoesNotCover() throws IOException {
        try (var old = TestDatabase.empty()) {
            old.sql("CREATE SCHEMA plumbline; CREATE TABLE plumbline.schema_history ()");
            migrate(old, "V1__tables", "V2__imports", "V3__quantities");
            old.sql("""
                    INSERT INTO plumbline.account (id, name, currency) VALUES ('live', '', 'USD'), ('late', '', 'USD');
                    INSERT INTO plumbline.ledger_entry (id, account_id, amount, currency, used_at, recorded_at) VALUES
                        ('a', 'live', 1, 'USD', '2025-03-10 12:00Z', '2025-03-10 12:01Z'),
                        ('b', 'late', 1, 'USD', '2025-03-10 12:00Z', '2025-04-10 12:01Z');
                    INSERT INTO plumbline.daily_by_account (account_id, day, amount)
                    SELECT id, date '2025-03-09' + n, 7 FROM plumbline.account, generate_series(0, 2) n""");
            migrate(old, "V4__counters");

            assertThat(old.column("SELECT account_id || ' ' || day FROM plumbline.loaded_summary ORDER BY 1"))
                    .containsExactly("late 2025-03-09", "live 2025-03-09");
        }
    }

    private static void migrate(TestDatabase old, String... names) throws IOException {
        for (String name : names) {
            String script = Files.readString(Path.of("src/main/resources/dev/plumbline/db/migration", name + ".sql"));
            old.database().execute(handle -> {
                try (var statement = handle.getConnection().createStatement()) {
                    statement.execute("SET LOCAL search_path = plumbline; " + script);
                }
            });
        }
    }

    private List<String> amounts() {
        return test.column("SELECT amount::text FROM plumbline.daily_by_account ORDER BY day, account_id");
    }

    private void summary(String account, String day) {
        test.sql("INSERT INTO plumbline.daily_by_account (account_id, day, amount, entries) VALUES ('" + account + "', "
                + day + ", 70, 7)");
    }
}
