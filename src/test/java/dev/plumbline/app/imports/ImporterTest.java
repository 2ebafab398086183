package dev.plumbline.app.imports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.plumbline.app.imports.ImportPlan.OnRevision;
import dev.plumbline.app.imports.ImportProgress.Step;
import dev.plumbline.app.imports.ImportResult.Counts;
import dev.plumbline.db.Problem;
import dev.plumbline.internal.Cancellation;
import dev.plumbline.ledger.Money;
import dev.plumbline.testing.TestDatabase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests share a database, and each has an account of its own. Imports run as a login with only the service role. */
class ImporterTest {

    @AutoClose
    private static final TestDatabase DATABASE = TestDatabase.migrated();

    private static final Importer IMPORTER = new Importer(DATABASE.as("plumbline_service"));

    private final String account = UUID.randomUUID().toString();

    @TempDir
    Path folder;

    private ImportPlan file(String header, List<String> rows) {
        try {
            Path file = Files.createTempFile(folder, "usage", ".csv");
            Files.writeString(file, header + "\n" + String.join("\n", rows));
            ImportPlan plan = ImportPlan.of(file).set(Field.ACCOUNT, account).with(Option.ID_PREFIX, account);
            plan = header.contains("time") ? plan : plan.set(Field.TIME, "2024-09-01T10:00:00Z");
            return header.contains("currency") ? plan : plan.set(Field.CURRENCY, "USD");
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private ImportPlan file(String header, String... rows) {
        return file(header, List.of(rows));
    }

    /** Calls at one instant, told apart by their position if they have ids, and otherwise by nothing. */
    private ImportPlan amounts(boolean withIds, int... amounts) {
        List<String> rows = new ArrayList<>();
        for (int amount : amounts) {
            rows.add((withIds ? rows.size() : "big") + "," + amount);
        }
        return file(withIds ? "id,amount" : "model,amount", rows);
    }

    /** Also holds that a dry run foretells the result and changes nothing. */
    private ImportResult run(ImportPlan plan) {
        String before = everything();
        ImportResult foretold = IMPORTER.dryRun(plan, progress -> {});
        assertThat(everything()).isEqualTo(before);
        ImportResult result = IMPORTER.run(plan, progress -> {});
        assertThat(result).usingRecursiveComparison().ignoringFields("id").isEqualTo(foretold);
        return result;
    }

    private String counts(ImportPlan plan) {
        ImportResult whole = run(plan);
        Counts result = whole.rows();
        boolean outdated = whole.notes().stream().anyMatch(note -> note.otherwise() == OnRevision.RESTORE);
        return result.added() + " added, " + result.duplicates() + " duplicates"
                + (result.corrected() == 0 ? "" : ", " + result.corrected() + " corrected")
                + (result.kept() == 0 ? "" : ", " + result.kept() + " kept")
                + (result.reversed() == 0 ? "" : ", " + result.reversed() + " reversed")
                + (outdated ? ", outdated" : "");
    }

    private void refused(ImportPlan plan, String... words) {
        String before = everything();
        assertThatThrownBy(() -> IMPORTER.dryRun(plan, progress -> {})).hasMessageContainingAll(words);
        assertThatThrownBy(() -> IMPORTER.run(plan, progress -> {}))
                .isInstanceOf(BadFile.class)
                .hasMessageContainingAll(words);
        assertThat(everything()).isEqualTo(before);
    }

    private static String everything() {
        return DATABASE.value("""
                SELECT ROW((SELECT count(*) FROM plumbline.ledger_entry), (SELECT count(*) FROM plumbline.outbox),
                           (SELECT count(*) FROM plumbline.account), (SELECT count(*) FROM plumbline.audit_log),
                           (SELECT sum(spent) FROM plumbline.budget_counter))::text""");
    }

    private String ledger(String aggregate) {
        return DATABASE.value(
                "SELECT " + aggregate + " FROM plumbline.ledger_entry WHERE account_id = '" + account + "'");
    }

    @Test
    void appendsEntriesWithTheirAccountMessagesAndAuditRow() {
        ImportPlan plan = file(
                "time,kind,amount,model,account_name,tenant",
                "2024-09-01,,0.000000000000000000000000000001,\"a\\N\t'b\n\\.\",,",
                "2024-09-03T23:59:59.9999999Z,Top-up,-50,,Ann,north");

        ImportResult result = run(plan);

        assertThat(result.newAccounts()).isEqualTo(1);
        assertThat(result.change().days()).hasToString("2024-09-01 to 2024-09-03");
        assertThat(result.change().amounts()).containsExactly(Money.of("-49.999999999999999999999999999999", "USD"));
        assertThat(ledger("concat_ws(' ', sum(amount), max(day), max(kind), max(model))"))
                .isEqualTo("-49.999999999999999999999999999999 2024-09-03 top_up a\\N\t'b\n\\.");
        assertThat(DATABASE.value("SELECT name FROM plumbline.account WHERE id = '" + account + "'"))
                .isEqualTo("Ann");
        assertThat(DATABASE.count("plumbline.outbox WHERE tenant = 'north'")).isEqualTo(2);
        assertThat(DATABASE.column("SELECT effect FROM plumbline.audit_log WHERE subject = '"
                        + plan.fileNames().get(0) + "'"))
                .containsExactly(
                        "Entries: 2 added, 0 corrected. -49.999999999999999999999999999999 USD on 1 account, 2024-09-01 to 2024-09-03");
    }

    @ParameterizedTest
    @ValueSource(strings = {"sk-", "sk-proj-a_b-", "sk-ant-api03-", "sk-or-v1-", "gsk_", "xai-", "AIza"})
    void aSecretKeyIsNeitherStoredNorQuoted(String prefix) {
        String secret = prefix + "Ab1".repeat(8);
        ImportPlan plan = file("api_key,amount", secret + ",1");
        refused(plan, "Line 2", "secret key");
        assertThatThrownBy(() -> run(plan)).hasMessageNotContaining("Ab1");

        assertThat(counts(file("api_key,amount", prefix + "...Ab1x,1", prefix + "production-europe-2025,2")))
                .isEqualTo("2 added, 0 duplicates");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anOverlappingExportAddsOnlyItsNewRows(boolean withIds) {
        assertThat(counts(amounts(withIds))).isEqualTo("0 added, 0 duplicates");
        assertThat(counts(amounts(withIds, 5, 5))).isEqualTo("2 added, 0 duplicates");
        assertThat(counts(amounts(withIds, 5, 5, 5, 7))).isEqualTo("2 added, 2 duplicates");
        assertThat(counts(amounts(withIds, 5))).isEqualTo("0 added, 1 duplicates");
        assertThat(ledger("sum(amount)")).isEqualTo("22");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRevisedAmountIsRefusedOrCorrectedButNeverBilledTwice(boolean withIds) {
        run(amounts(withIds, 5, 10));
        ImportPlan revised = amounts(withIds, 5, 8, 20);

        refused(revised, "Line 3", "8 USD", "10 USD", "--revised correct");
        assertThat(counts(revised.with(OnRevision.CORRECT))).isEqualTo("1 added, 1 duplicates, 1 corrected");
        assertThat(ledger("sum(amount) || ' ' || sum(amount) FILTER (WHERE corrects IS NOT NULL)"))
                .isEqualTo("33 -2");

        assertThat(counts(revised)).isEqualTo("0 added, 3 duplicates");
        ImportPlan older = amounts(withIds, 5, 10);
        assertThat(counts(older.with(OnRevision.CORRECT))).isEqualTo("0 added, 2 duplicates, outdated");
        assertThat(counts(amounts(withIds, 5, 9, 20).with(OnRevision.KEEP))).isEqualTo("0 added, 2 duplicates, 1 kept");
        assertThat(ledger("sum(amount)")).isEqualTo("33");

        assertThat(counts(amounts(withIds, 5, 10, 20).with(OnRevision.RESTORE)))
                .isEqualTo("0 added, 2 duplicates, 1 corrected");
        assertThat(ledger("sum(amount)")).isEqualTo("35");
    }

    @Test
    void callsAtOneInstantAreToldApartByTheirTokens() {
        String header = "input_tokens,amount";
        run(file(header, "100,1", "200,2"));
        assertThat(counts(file(header, "300,1", "200,2", "100,1"))).isEqualTo("1 added, 2 duplicates");

        ImportPlan later = file(header, "400,1");
        refused(later, "Line 2", "--revised separate");
        assertThat(counts(later.with(OnRevision.SEPARATE))).isEqualTo("1 added, 0 duplicates");
        assertThat(counts(later)).isEqualTo("0 added, 1 duplicates");

        assertThat(counts(file(header, "100,1", "250,3", "300,9", "400,1").with(OnRevision.CORRECT)))
                .isEqualTo("0 added, 2 duplicates, 2 corrected");
        assertThat(ledger(
                        "string_agg(input_tokens || ':' || amount, ' ' ORDER BY amount) FILTER (WHERE corrects > '')"))
                .isEqualTo("50:1 0:8");
    }

    /** Few distinct amounts at one instant, so that the histories of entries overlap in every way. */
    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void noExportThatWasImportedEverAddsAnythingAgain(long seed) {
        var random = new Random(seed);
        List<ImportPlan> exports = new ArrayList<>();
        for (int export = 0; export < 4; export++) {
            List<String> rows = random.ints(10 + export, 1, 6 + 2 * export)
                    .mapToObj(amount -> "big," + amount)
                    .collect(Collectors.toCollection(ArrayList::new));
            IMPORTER.run(file("model,amount", rows).with(OnRevision.RESTORE), progress -> {});
            assertThat(Integer.parseInt(ledger("sum(amount)")))
                    .isEqualTo(rows.stream()
                            .mapToInt(row -> Integer.parseInt(row.substring(4)))
                            .sum());
            Collections.shuffle(rows, random);
            exports.add(file("model,amount", rows));
        }
        for (ImportPlan export : exports) {
            ImportResult again = IMPORTER.run(export, progress -> {});
            assertThat(again.rows().duplicates()).isEqualTo(again.rows().read());
        }
    }

    @Test
    void anIdNamesOneThing() {
        assertThat(counts(file("id,amount,model", "1,5,big", "1,5.0,big"))).isEqualTo("1 added, 1 duplicates");
        assertThat(counts(file("id,amount", "1,5"))).isEqualTo("0 added, 1 duplicates");

        refused(file("id,amount", "2,5", "3,5", "2,6"), "Line 4, column \"id\"", "line 2");
        refused(file("id,amount", "1,6").with(OnRevision.SEPARATE), "revised");
        ImportPlan other = file("id,amount,model", "1,5,small");
        refused(other.with(OnRevision.CORRECT), "Line 2", "another charge", "--id-prefix");
        other = other.with(Option.ID_PREFIX, "other-");
        refused(other, "account, time and amount", "--revised separate");
        assertThat(counts(other.with(OnRevision.SEPARATE))).isEqualTo("1 added, 0 duplicates");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void callsThatComeOnceWithIdsAndOnceWithoutAreNotBilledTwice(boolean idsFirst) {
        ImportPlan first = file("id,amount", "1,5", "2,7");
        ImportPlan second = file("id,amount", "1,5", "2,7", "3,7");
        run(idsFirst ? first : first.map(Field.ID, ""));
        second = idsFirst ? second.map(Field.ID, "") : second;

        refused(second, "Line 2", "conflict with the ledger", "--revised keep");
        assertThat(counts(second.with(OnRevision.KEEP))).isEqualTo("1 added, 2 duplicates");
        assertThat(counts(second.with(OnRevision.KEEP))).isEqualTo("0 added, 3 duplicates");
        assertThat(ledger("sum(amount)")).isEqualTo("19");
        assertThat(counts(second.with(OnRevision.SEPARATE))).isEqualTo("2 added, 1 duplicates");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRevisedCallIsNotBilledTwiceWhenOnlyOneExportHasIds(boolean idsFirst) {
        ImportPlan first = file("id,amount", "1,10");
        ImportPlan second = file("id,amount", "1,12");
        run(idsFirst ? first : first.map(Field.ID, ""));
        refused(idsFirst ? second.map(Field.ID, "") : second, "Line 2", "10 USD", "12 USD", "--revised keep");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2024-09-30 14:05:07.250",
                "2024-09-30 14:05:07",
                "2024-09-30 14:05:08",
                "9/30/24 2:05 PM",
                "2024-09-30"
            })
    void aFileWhoseTimesASpreadsheetHasCutShortIsNotBilledTwice(String shortened) {
        run(file("time,amount", "2024-09-30 14:05:07." + (shortened.endsWith("8") ? "75" : "2504") + ",5"));
        ImportPlan resaved = file("time,amount", shortened + ",5", shortened + ",6");
        refused(resaved, "Line 2", "apart from rounding", "--revised keep");
        assertThat(counts(resaved.with(OnRevision.KEEP))).isEqualTo("1 added, 1 duplicates");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aCompleteStatementTakesBackRowsThatHaveGoneAndNothingElse(boolean withIds) {
        String header = (withIds ? "id" : "line") + ",time,kind,amount";
        run(file(header, "a,2024-09-01,,1", "b,2024-09-02,,2", "c,2024-09-03,,4", "d,2024-09-04,,8"));
        run(file(header, "t,2024-09-03,top_up,-100"));
        DATABASE.sql("INSERT INTO plumbline.ledger_entry (id, account_id, currency, used_at, amount)"
                + " VALUES ('%1$s', '%1$s', 'USD', '2024-09-03Z', 1000)".formatted(account));
        ImportPlan statement = file(header, "b,2024-09-02,,2", "d,2024-09-04,,16");

        assertThat(counts(statement.with(OnRevision.REPLACE)))
                .isEqualTo("0 added, 1 duplicates, 1 corrected, 1 reversed");

        assertThat(ledger("sum(amount)")).isEqualTo("919");
        assertThat(counts(statement.with(OnRevision.REPLACE))).isEqualTo("0 added, 2 duplicates");
        assertThat(counts(file(header, "c,2024-09-03,,4"))).isEqualTo("0 added, 1 duplicates, outdated");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aCallThatAServiceHasRecordedIsNotBilledAgain(boolean withIds) {
        run(file("time,amount", "2024-01-01,1"));
        DATABASE.sql("INSERT INTO plumbline.ledger_entry (id, account_id, currency, used_at, amount)"
                + " VALUES ('%1$s', '%1$s', 'USD', '2024-09-01 10:00:07.25Z', 5.123)".formatted(account));
        ImportPlan plan =
                file((withIds ? "id" : "line") + ",time,amount", "1,2024-09-01 10:00,5.12", "2,2024-09-01 10:00,7");

        refused(plan, "written by a service");

        assertThat(counts(plan.with(OnRevision.REPLACE))).isEqualTo("1 added, 1 duplicates");
        assertThat(ledger("sum(amount)")).isEqualTo("13.123");
    }

    @Test
    void anOlderExportUnderOtherIdsIsKnownByTheAmountsThatEntriesHaveHad() {
        run(file("id,amount", "001,5", "002,7"));
        run(file("id,amount", "001,6", "002,8").with(OnRevision.CORRECT));
        ImportPlan older = file("id,amount", "1,5", "2,7.5");
        refused(older, "2 rows conflict with the ledger");
        assertThat(counts(older.with(OnRevision.KEEP))).isEqualTo("0 added, 1 duplicates, 1 kept");
    }

    @Test
    void dailyTotalsAndTheirCallsAreNeverBothBilled() {
        run(file("time,amount", "2024-09-01,6", "2024-09-02,1"));
        ImportPlan calls = file(
                "time,amount", "2024-09-01 00:00,1", "2024-09-01 09:00,5", "2024-09-02 10:00,1", "2024-09-03 10:00,10");
        refused(calls, "--revised keep");
        assertThat(counts(calls.with(OnRevision.KEEP))).isEqualTo("1 added, 1 duplicates, 2 kept");
        assertThat(ledger("sum(amount)")).isEqualTo("17");
    }

    @ParameterizedTest
    @CsvSource({"2024-09-01 10:00, 2024-09-01 11:00, 2024-09-01 10:35", "2024-09-01, 2024-10-01, 2024-09-17"})
    void aRowThatSumsUpAPeriodCoversItsDetails(String start, String end, String within) {
        run(file("time,until,amount", start + "," + end + ",6").with(Option.PERIOD_END, "until"));
        ImportPlan details = file("time,amount", within + ",4");
        refused(details, "--revised keep");
        assertThat(counts(details.with(OnRevision.KEEP))).isEqualTo("0 added, 0 duplicates, 1 kept");
    }

    @Test
    void keepingLeavesOutARevisedRowAndAddsANewCallBesideIt() {
        run(file("time,amount", "2024-09-01 09:00,1", "2024-09-01 10:00,2", "2024-09-01 12:00,4"));
        ImportPlan other = file(
                "time,amount", "2024-09-01 09:00,1", "2024-09-01 10:00,3", "2024-09-01 11:00,8", "2024-09-01 12:00,4");
        assertThat(counts(other.with(OnRevision.KEEP))).isEqualTo("1 added, 2 duplicates, 1 kept");
    }

    @Test
    void aFileOfUsageSaysNothingOfTopUps() {
        run(file("time,kind,amount", "2024-09-01,,5", "2024-09-02,top_up,-100", "2024-09-03,,5"));
        ImportPlan usage = file("time,kind,amount", "2024-09-01,,6", "2024-09-03,,5");
        refused(usage, "--revised correct", "--revised replace");
        run(usage.with(OnRevision.REPLACE));
        assertThat(ledger("sum(amount)")).isEqualTo("-89");
    }

    @Test
    void rowsAreTheSameInAnySpellingOrOrderOfColumns() {
        run(file("time,amount,size,note", "2024-09-30,1234.5,2.50,"));
        assertThat(counts(file("Size;AMOUNT;time;new", "2,5;1.234,50;30.09.2024;")))
                .isEqualTo("0 added, 1 duplicates");
    }

    @Test
    void everyQuantityReachesTheLedger() {
        run(file(
                "cache_write_tokens,cache_write_price,images,image_price,unit,quantity,unit_price",
                "1000000,3,2,0.04,\"GB \\ \"\"hot\"\", {x}\",1.5,2"));
        assertThat(ledger(
                        "concat_ws(' ', min(amount), min(cache_write_tokens), min(units[1]), min(unit_counts::text))"))
                .isEqualTo("6.08 1000000 GB \\ \"hot\", {x} {1.5,2}");
    }

    @Test
    void anImportDoesOnlyWhatWasReviewed() {
        ImportPlan plan = amounts(false, 5, 7);
        LedgerChange reviewed = IMPORTER.dryRun(plan, progress -> {}).change();
        run(amounts(false, 5));
        assertThatThrownBy(() -> IMPORTER.run(plan, reviewed, progress -> {})).hasMessageContaining("since the review");
        assertThat(ledger("sum(amount)")).isEqualTo("5");
    }

    @Test
    void anAccountHasOneCurrency() {
        refused(file("amount,currency", "1,USD", "1,EUR"), "Line 3, column \"currency\"", "kept in USD");
        run(file("amount,currency", "1,EUR"));
        refused(file("amount,currency", "1,USD"), "Line 2", "kept in EUR");
    }

    @Test
    void aBadRowAtTheEndWritesNothing() {
        List<String> rows = new ArrayList<>(Collections.nCopies(5_000, "big,1"));
        rows.add("big,one");
        refused(file("model,amount", rows), "Line 5002, column \"amount\": \"one\"");
    }

    @ParameterizedTest
    @EnumSource(Step.class)
    void aCancelledImportWritesNothing(Step step) {
        ImportPlan plan = file("model,amount", Collections.nCopies(10_500, "big,1"));
        var cancellation = new Cancellation();
        String before = everything();

        assertThatThrownBy(() -> cancellation.run(() -> IMPORTER.run(plan, progress -> {
                    if (progress.step() == step) {
                        cancellation.cancel();
                    }
                })))
                .hasMessage("Cancelled.");

        assertThat(everything()).isEqualTo(before);
        assertThat(counts(amounts(false, 1))).isEqualTo("1 added, 0 duplicates");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void twoImportsAtOnceAddEachRowOnce(boolean withIds) {
        ImportPlan larger = amounts(withIds, 5, 5, 7);
        var second = new CompletableFuture<ImportResult>();

        ImportResult first = IMPORTER.run(amounts(withIds, 5, 5), progress -> {
            if (progress.step() == Step.WRITING) {
                second.completeAsync(() -> IMPORTER.run(larger, ignored -> {}));
                await().pollInterval(Duration.ofMillis(10))
                        .until(() -> DATABASE.count("pg_stat_activity WHERE wait_event = 'advisory'"
                                        + " AND datname = current_database()")
                                == 1);
            }
        });

        assertThat(List.of(first.rows().added(), second.join().rows().added())).containsExactly(2L, 1L);
        assertThat(ledger("sum(amount)")).isEqualTo("17");
    }

    @Test
    void staffMayNotImportEvenAsADryRun() {
        var finance = new Importer(DATABASE.as("plumbline_finance"));
        assertThatThrownBy(() -> finance.dryRun(amounts(true, 1), progress -> {}))
                .isInstanceOfSatisfying(
                        Problem.class, problem -> assertThat(problem.kind()).isEqualTo(Problem.Kind.DENIED));
    }
}
