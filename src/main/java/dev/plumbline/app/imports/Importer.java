package dev.plumbline.app.imports;

import dev.plumbline.app.audit.AuditedAction;
import dev.plumbline.app.audit.UseCase;
import dev.plumbline.app.imports.BadFile.Remedy;
import dev.plumbline.app.imports.ImportPlan.OnRevision;
import dev.plumbline.app.imports.ImportProgress.Step;
import dev.plumbline.app.imports.ImportResult.Counts;
import dev.plumbline.app.imports.ImportResult.Note;
import dev.plumbline.app.imports.Option.Flip;
import dev.plumbline.db.Database;
import dev.plumbline.internal.Sql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.HandleCallback;
import org.jspecify.annotations.Nullable;

/**
 * Appends the new rows of some files to the ledger, all of them or none. The files stream into a temporary table and
 * are compared with the ledger there, so memory does not grow with them. Stop an import through {@code Cancellation}.
 */
public final class Importer implements UseCase {

    private final Database database;

    public Importer(Database database) {
        this.database = database;
    }

    /** Throws a {@link BadFile} with the line, column and cause, if the files or any row of them cannot be imported. */
    public ImportResult run(ImportPlan plan, Consumer<ImportProgress> progress) {
        return run(plan, progress, true, null);
    }

    /** The same, but only if it does to the ledger what a review has shown. */
    public ImportResult run(ImportPlan plan, LedgerChange reviewed, Consumer<ImportProgress> progress) {
        return run(plan, progress, true, reviewed);
    }

    /** Gives the result and the errors of {@link #run}, and writes nothing. */
    public ImportResult dryRun(ImportPlan plan, Consumer<ImportProgress> progress) {
        return run(plan, progress, false, null);
    }

    private ImportResult run(
            ImportPlan plan, Consumer<ImportProgress> progress, boolean write, @Nullable LedgerChange reviewed) {
        List<FileMapping> mappings = mappings(plan);
        HandleCallback<ImportResult, SQLException> work = handle -> {
            prepare(handle);
            Staged staged = Staging.load(handle, plan, mappings, progress);
            progress.accept(new ImportProgress(Step.COMPARING, staged.rows(), 1));
            long repeats = checkRows(handle, staged);
            Sql.of("SELECT 1 FROM plumbline.await_other_imports()").number(handle);
            long newAccounts = StagedAccounts.check(handle, staged);
            var matching = Matching.start(handle, staged);
            Matching.Same same = matching.findSame();
            Decision decision = decide(matching, plan.onRevision());
            Counts counts = decision.counts();
            List<Note> notes = new Notes(matching).about(repeats, same, decision, counts, newAccounts);
            Long id = null;
            if (write) {
                progress.accept(new ImportProgress(Step.WRITING, staged.rows(), 1));
                id = append(handle, staged, decision);
            }
            LedgerChange change = id == null ? decision.foresee() : Imports.changeBy(handle, id);
            Imports.requireAsReviewed(change, reviewed);
            FileMapping mapping = staged.mapping();
            return new ImportResult(
                    id, mapping.preset().title(), counts, change, newAccounts, mapping.unusedNames(), notes);
        };
        return write ? AuditedAction.run(database, work) : database.write(work);
    }

    /** Files given together are parts of one export, so each must have the same columns. */
    private static List<FileMapping> mappings(ImportPlan plan) {
        List<FileMapping> mappings = new ArrayList<>();
        for (int file = 0; file < plan.files().size(); file++) {
            try {
                mappings.add(FileMapping.of(plan.files().get(file), plan));
                if (!mappings.get(file).hasColumnsOf(mappings.get(0))) {
                    throw new BadFile(
                            "Its columns are not those of " + plan.fileNames().get(0)
                                    + ", so the two are not parts of one export. Import them one at a time.",
                            Remedy.NONE);
                }
            } catch (BadFile bad) {
                throw bad.in(plan, file);
            }
        }
        return mappings;
    }

    private static void prepare(Handle handle) throws SQLException {
        try (var statement = handle.getConnection().createStatement()) {
            // An import has progress and a way to cancel, so it needs no timeout. The empty INSERT refuses a login
            // that may not append, in a dry run too, and before its file is read.
            statement.execute("""
                    SET LOCAL statement_timeout = 0; SET LOCAL work_mem = '128MB'; SET LOCAL timezone = 'UTC';
                    INSERT INTO plumbline.ledger_entry (id) SELECT '' WHERE false""");
        }
    }

    /** What can be checked without the ledger. Returns the number of rows that repeat an id. */
    private static long checkRows(Handle handle, Staged staged) {
        ImportPlan plan = staged.plan();
        long repeats = staged.hasIds() ? Repeats.dropIds(handle, staged) : 0;
        if (plan.files().size() > 1 && !plan.confirmed().parts() && plan.onRevision() != OnRevision.SEPARATE) {
            Repeats.requireParts(handle, staged);
        }
        if (staged.mapping().options().get(Option.FLIP, Flip.class).isPresent()) {
            BadFile.throwIfAny(
                    handle,
                    Sql.of("SELECT FROM staged_row WHERE kind = 'usage' HAVING max(amount) <= 0 AND min(amount) < 0"),
                    row -> new BadFile(
                            "With these signs flipped, all usage in the file is negative, so it would pay the customer.",
                            Remedy.SIGN));
        }
        return repeats;
    }

    private static Decision decide(Matching matching, OnRevision choice) {
        Handle handle = matching.handle();
        handle.savepoint("same");
        matching.findConflicts(choice);
        handle.savepoint("paired");
        var decision = new Decision(matching, choice);
        if (!decision.isComplete()) {
            handle.rollbackToSavepoint("paired");
            if (choice == OnRevision.SEPARATE) {
                matching.findConflicts(OnRevision.REFUSE);
            }
            throw Conflicts.describe(matching, () -> handle.rollbackToSavepoint("same"));
        }
        // Entries written inside a savepoint would each cost their readers a lookup of its parent transaction.
        handle.releaseSavepoint("same");
        return decision;
    }

    private static long append(Handle handle, Staged staged, Decision decision) {
        OnRevision choice = staged.plan().onRevision();
        StagedAccounts.create(handle);
        long id = staged.describedIn(Sql.of("""
                        SELECT plumbline.begin_import(:files, :rows, :mapping, :choice, :provider, :has_ids, :signs_defined,
                            :unit, :zone, :content, :account, :time,
                            ARRAY(SELECT source FROM matched WHERE source <> 0 UNION SELECT import_id FROM restatement))"""))
                .with("choice", choice == OnRevision.REFUSE ? "" : choice.key())
                .number(handle);
        decision.append(id);
        Sql.of("SELECT 1 FROM plumbline.record_import(:id)").with("id", id).number(handle);
        return id;
    }
}
