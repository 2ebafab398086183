package dev.plumbline.app.imports;

import static dev.plumbline.testing.Fixtures.use;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plumbline.app.audit.Login;
import dev.plumbline.app.imports.ImportPlan.OnRevision;
import dev.plumbline.app.imports.ImportResult.Note;
import dev.plumbline.db.Database;
import dev.plumbline.db.Problem;
import dev.plumbline.ledger.Money;
import dev.plumbline.testing.Fixtures;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.worker.Worker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UndoTest {

    @AutoClose
    private final TestDatabase database = TestDatabase.migrated();

    private final Database service = database.as("plumbline_service");
    private final Imports imports = use(Imports.class, service);

    @TempDir
    Path folder;

    private ImportResult run(boolean withIds, OnRevision choice, int... amounts) throws IOException {
        var text = new StringBuilder("id,account,time,currency,amount,cached_tokens\n");
        for (int i = 0; i < amounts.length; i++) {
            text.append("r%d,acme,2025-03-0%d,USD,%d,%d\n".formatted(i, i + 1, amounts[i], amounts[i] * 10));
        }
        ImportPlan plan = ImportPlan.of(Files.writeString(Files.createTempFile(folder, "usage", ".csv"), text))
                .with(choice);
        return new Importer(service).run(withIds ? plan : plan.map(Field.ID, ""), progress -> {});
    }

    private void undo(long id) {
        imports.undo(imports.previewUndo(id), "Mistake");
    }

    /** The amount and tokens of the ledger, which the usage page must have too. */
    private String billed() {
        Worker.drain(database.database(), List.of());
        assertThat(Fixtures.wrongCells(database)).isEmpty();
        return database.value("SELECT sum(amount) || ' ' || sum(cached_tokens) FROM plumbline.ledger_entry");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anUndoneFileIsImportedAfreshAnyNumberOfTimes(boolean withIds) throws IOException {
        for (int round = 0; round < 3; round++) {
            ImportResult result = run(withIds, OnRevision.REFUSE, 5, 7);
            assertThat(result.rows().added()).isEqualTo(2);
            assertThat(run(withIds, OnRevision.REFUSE, 5, 7).rows().duplicates())
                    .isEqualTo(2);
            assertThat(billed()).isEqualTo("12 120");
            assertThat(imports.previewUndo(result.id()).warning())
                    .contains("Import " + (result.id() + 1) + " was compared");

            undo(result.id());

            assertThat(billed()).isEqualTo("0 0");
            assertThatThrownBy(() -> undo(result.id())).hasMessageContaining("undone already");
            assertThatThrownBy(() -> undo(result.id() + 1)).hasMessageContaining("nothing to undo");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void revisionsAreUndoneLatestFirst(boolean withIds) throws IOException {
        run(withIds, OnRevision.REFUSE, 5, 7);
        run(withIds, OnRevision.CORRECT, 6, 7, 1);
        run(withIds, OnRevision.REPLACE, 2, 9, 1);

        run(withIds, OnRevision.REFUSE, 2, 9, 1);
        assertThat(imports.previewUndo(3).relying()).containsExactly("4");
        assertThatThrownBy(() -> undo(1)).hasMessageContaining("Import 3 has revised");
        assertThatThrownBy(() -> undo(2)).hasMessageContaining("Import 3 has revised");
        undo(3);
        assertThat(billed()).isEqualTo("14 140");
        undo(2);
        assertThat(billed()).isEqualTo("12 120");
        assertThat(run(withIds, OnRevision.REFUSE, 5, 7).notes())
                .extracting(Note::otherwise)
                .doesNotContain(OnRevision.RESTORE);
        assertThatThrownBy(() -> run(withIds, OnRevision.REFUSE, 6, 7)).isInstanceOf(Conflict.class);
        undo(1);
        assertThat(billed()).isEqualTo("0 0");
    }

    private void refund(String id, String entry, int amount) {
        database.sql("""
                INSERT INTO plumbline.ledger_entry (id, corrects, account_id, currency, used_at, amount)
                VALUES ('%s', '%s', 'acme', 'USD', '2025-03-01Z', %d)""".formatted(id, entry, -amount));
    }

    @Test
    void whatWasRefundedAlreadyIsNotGivenBackAgain() throws IOException {
        run(true, OnRevision.REFUSE, 5, 7);
        Imports.Undo previewed = imports.previewUndo(1);
        refund("first", "r0", 3);

        assertThatThrownBy(() -> imports.undo(previewed, "Mistake")).hasMessageContaining("changed since the review");
        undo(1);

        assertThat(billed()).isEqualTo("0 0");
    }

    @Test
    void noEntryIsTakenBelowZero() throws IOException {
        run(true, OnRevision.REFUSE, 5);
        run(true, OnRevision.CORRECT, 8);
        refund("all", "r0", 8);
        assertThatThrownBy(() -> undo(2)).hasMessageContaining("below zero");
    }

    @Test
    void onlyWhoeverMayImportMayUndoAndEveryoneMayLook() throws IOException {
        run(true, OnRevision.REFUSE, 5);
        Imports.Undo previewed = imports.previewUndo(1);
        var support = use(Imports.class, database.as("plumbline_support"));

        assertThatThrownBy(() -> new Imports(database.as("plumbline_admin"), Login.of(service)).undo(previewed, "Mine"))
                .hasMessageContaining("permission denied");
        assertThatThrownBy(() -> imports.undo(previewed, " ")).hasMessageContaining("reason");
        imports.undo(previewed, "Mistake");

        assertThat(support.find(1).undoing().reason()).isEqualTo("Mistake");
        assertThat(support.entries(1).first(10)).hasSize(2);
    }

    @Test
    void aServiceCannotGiveAnImportFiguresOfItsOwn() throws IOException {
        run(true, OnRevision.REFUSE, 5);
        for (String forgery : List.of(
                "SELECT plumbline.record_import(1)",
                "UPDATE plumbline.import_total SET amount = 0",
                "INSERT INTO plumbline.import_restatement VALUES ('r0', 1, NULL, NULL)",
                "INSERT INTO plumbline.import_account VALUES (1, 'x', now(), now(), 1, 1, 1, '{}')",
                "INSERT INTO plumbline.ledger_entry (id, account_id, currency, used_at, amount, import_id) VALUES ('x', 'acme', 'USD', now(), 1, 1)")) {
            assertThatThrownBy(() -> service.execute(handle -> handle.execute(forgery)), forgery)
                    .isInstanceOf(Problem.class);
        }
        assertThat(imports.find(1).change().amounts()).containsExactly(Money.of("5", "USD"));
    }
}
