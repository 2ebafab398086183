package dev.plumbline.app.imports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plumbline.app.imports.ImportPlan.OnRevision;
import dev.plumbline.app.imports.ImportResult.Counts;
import dev.plumbline.internal.Sql;
import dev.plumbline.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A small file against an account with many entries: only a few are copied, and none that matters is missed. */
class BusyAccountTest {

    private static final int ENTRIES = 3_000;
    private static final String WITH_IDS = "id,time,amount";
    private static final String FIRST = "first,2025-03-01T00:00:00.000001Z,77";
    private static final String LAST = "last,2025-03-30T00:00:00.000001Z,78";

    @AutoClose
    private static final TestDatabase DATABASE = TestDatabase.migrated();

    private static final Importer IMPORTER = new Importer(DATABASE.as("plumbline_service"));

    private final String account = UUID.randomUUID().toString();

    @TempDir
    Path folder;

    /** Half of the entries share one instant. */
    @BeforeEach
    void aServiceWritesManyEntries() {
        DATABASE.sql("""
                INSERT INTO plumbline.account (id, name, currency) VALUES ('%1$s', 'Busy', 'USD');
                INSERT INTO plumbline.ledger_entry (id, account_id, currency, used_at, amount)
                SELECT '%1$s' || n, '%1$s', 'USD', '2025-03-10 00:00+00'::timestamptz + n %% 2 * n * interval '1 min',
                       (1000001 + n * 10) * 1e-12
                FROM generate_series(1, %2$d) n""".formatted(account, ENTRIES));
    }

    private void serviceWrites(String id, String time, String amount, String corrects) {
        DATABASE.sql("""
                INSERT INTO plumbline.ledger_entry (id, account_id, currency, used_at, amount, corrects)
                VALUES ('%1$s%2$s', '%1$s', 'USD', '%3$s', %4$s, '%1$s' || nullif('%5$s', ''))""".formatted(account, id, time, amount, corrects));
    }

    private ImportPlan file(String header, String... rows) throws IOException {
        Path file = Files.writeString(
                Files.createTempFile(folder, "usage", ".csv"), header + "\n" + String.join("\n", rows));
        return ImportPlan.of(file)
                .set(Field.ACCOUNT, account)
                .set(Field.CURRENCY, "USD")
                .with(Option.ID_PREFIX, account);
    }

    private static ImportResult run(ImportPlan plan) {
        return IMPORTER.run(plan, progress -> {});
    }

    /** Counts the rows written, because a copy that was rolled back has cost as much as one that stays. */
    private static long entriesCopiedFor(ImportPlan plan) {
        return DATABASE.database().write(handle -> {
            Staged staged = Staging.load(
                    handle, plan, List.of(FileMapping.of(plan.files().get(0), plan)), progress -> {});
            StagedAccounts.check(handle, staged);
            Matching.start(handle, staged);
            return Sql.of("SELECT pg_stat_get_xact_tuples_inserted('candidate'::regclass)")
                    .number(handle);
        });
    }

    @Test
    void entriesOfServicesAreCopiedOnlyIfTheyCouldPairWithARow() throws IOException {
        assertThat(entriesCopiedFor(file("time,amount", "2025-03-09T00:00:01Z,1", "2025-03-20T00:00:01Z,2")))
                .isZero();

        ImportPlan plan = file(
                WITH_IDS, FIRST, "a,2025-03-10T00:00:00Z,0.0000031", "4,2025-03-10T00:00:00Z,0.000001000041", LAST);
        assertThat(entriesCopiedFor(plan)).isOne();
        assertThat(run(plan).rows()).isEqualTo(new Counts(4, 3, 1, 0, 0, 0));
    }

    @Test
    void aLargeEarlierImportIsCopiedOnlyIfSomeRowIsNotNew() throws IOException {
        run(file(
                WITH_IDS,
                IntStream.range(0, ENTRIES)
                        .mapToObj(n -> "i" + n + ","
                                + Instant.parse("2025-03-15T00:00:00Z").plusSeconds(n) + ",0.25")
                        .toArray(String[]::new)));

        assertThat(entriesCopiedFor(file(WITH_IDS, FIRST, "a,2025-03-15T00:00:07Z,0.5", LAST)))
                .isZero();
        assertThatThrownBy(() -> run(file(WITH_IDS, FIRST, "a,2025-03-15T00:00:07.9Z,0.2512", LAST)))
                .isInstanceOf(Conflict.class)
                .hasMessageContaining(account + "i7");
        assertThat(run(file(WITH_IDS, FIRST, "i7,2025-03-15T00:00:07Z,0.25", LAST))
                        .notes())
                .anyMatch(note -> note.text().startsWith("Earlier imports have 2,999 entries"));
        assertThat(run(file(WITH_IDS, "b,2025-03-14T00:00:00Z,1", "c,2025-03-16T00:00:01Z,1")
                                .with(OnRevision.REPLACE))
                        .rows()
                        .reversed())
                .isEqualTo(ENTRIES);
    }

    @ParameterizedTest
    @CsvSource({
        "2025-03-12T10:00:00.123456Z, 0.1251, 2025-03-12T10:00:00.123456Z, 0.1251",
        "2025-03-12T10:00:00.123456Z, 0.1251, 2025-03-12T10:00:00.123456Z, 0.13",
        "2025-03-12T10:00:00.123456Z, -0.1299, 2025-03-12T10:00:00.123456Z, -0.12",
        "2025-03-12T10:00:00.123456Z, 0.13, 2025-03-12T10:00:00.123456Z, 0.1251",
        "2025-03-12T10:00:00.123456Z, 5, 2025-03-12T10:00:00.123456Z, 5.009",
        "2025-03-12T10:00:00.123456Z, 19e-30, 2025-03-12T10:00:00.123456Z, 2e-29",
        "2025-03-12T10:00:06.6Z, 3, 2025-03-12T10:00:07Z, 3",
        "2025-03-12T10:07:59.9Z, 3, 2025-03-12T10:07:00Z, 3",
        "2025-03-12T23:59:59Z, 3, 2025-03-12, 3"
    })
    void theSameChargeUnderAnotherIdStopsTheImport(String time, String amount, String rowTime, String rowAmount)
            throws IOException {
        serviceWrites("call", time, amount, "");
        ImportPlan plan =
                file(WITH_IDS, "first,2025-03-01,77", "row," + rowTime + "," + rowAmount, "last,2025-03-30,78");
        assertThatThrownBy(() -> run(plan)).isInstanceOf(Conflict.class).hasMessageContaining(account + "call");
    }

    @ParameterizedTest
    @ValueSource(strings = {"10", "6"})
    void aCorrectedEntryIsFoundByEitherAmount(String amount) throws IOException {
        serviceWrites("call", "2025-03-10T00:00:00Z", "10", "");
        serviceWrites("refund", "2025-03-10T00:00:00Z", "-4", "call");
        ImportPlan plan = file(WITH_IDS, FIRST, "row,2025-03-10T00:00:00Z," + amount, LAST);
        assertThatThrownBy(() -> run(plan)).isInstanceOf(Conflict.class).hasMessageContaining(account + "call");
    }

    @Test
    void aRowWithoutAnIdRevisesTheEntryOfItsTime() throws IOException {
        serviceWrites("call", "2025-03-20T10:00:01Z", "10", "");
        ImportPlan plan = file("time,amount", "2025-03-01T00:00:01Z,1", "2025-03-20T10:00:01Z,12");
        assertThat(run(plan.with(OnRevision.CORRECT)).rows()).isEqualTo(new Counts(2, 1, 0, 1, 0, 0));
        assertThat(run(plan).rows().duplicates()).isEqualTo(2);
    }
}
