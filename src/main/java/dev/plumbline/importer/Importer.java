package dev.plumbline.importer;

import dev.plumbline.db.Database;
import dev.plumbline.db.Sql;
import dev.plumbline.importer.ImportPlan.OnRevision;
import dev.plumbline.importer.ImportProgress.Step;
import dev.plumbline.ledger.DayRange;
import java.sql.SQLException;
import java.util.function.Consumer;
import org.jdbi.v3.core.Handle;

/**
 * Appends a file's new rows to the ledger, all of them or none. The file streams into a temporary table and is
 * compared with the ledger there, so memory does not grow with it. Stop an import through {@code Cancellation}.
 */
public final class Importer {

    private final Database database;

    public Importer(Database database) {
        this.database = database;
    }

    /** Throws a {@link BadFile} with the line, column and cause, if the file or any row of it cannot be taken */
    public ImportResult run(ImportPlan plan, Consumer<ImportProgress> progress) {
        return run(plan, progress, true);
    }

    /** Gives the counts and the errors of {@link #run}, and writes nothing. */
    public ImportResult dryRun(ImportPlan plan, Consumer<ImportProgress> progress) {
        return run(plan, progress, false);
    }

    private ImportResult run(ImportPlan plan, Consumer<ImportProgress> progress, boolean write) {
        Header header = Header.find(plan);
        var mapping = new Mapping(header, plan);
        try (var file = new UsageFile(plan, header, mapping)) {
            return database.write(handle -> {
                prepare(handle);
                Staging staged = Staging.load(handle, file, progress);
                progress.accept(new ImportProgress(Step.COMPARING, staged.rows(), 1));
                ImportResult result = compare(handle, plan, mapping, staged, file.totalRows());
                if (write) {
                    progress.accept(new ImportProgress(Step.WRITING, staged.rows(), 1));
                    append(handle, plan, mapping, result);
                }
                return result;
            });
        }
    }

    private static void prepare(Handle handle) throws SQLException {
        try (var statement = handle.getConnection().createStatement()) {
            // An import has progress and a way to cancel, so it needs no timeout. The empty INSERT refuses a login
            // that may not append, in a dry run too, and before its file is read.
            statement.execute("""
                    SET LOCAL statement_timeout = 0; SET LOCAL work_mem = '128MB';
                    INSERT INTO plumbline.ledger_entry (id) SELECT '' WHERE false""");
        }
    }

    private static ImportResult compare(Handle handle, ImportPlan plan, Mapping mapping, Staging staged, long sums) {
        long repeats = mapping.has(Field.ID) ? GivenIds.dropRepeats(handle, mapping) : 0;
        // Imports take turns from here to their commit, so that each one sees the rows of the one before.
        Sql.of("SELECT 1 FROM pg_advisory_xact_lock(7101, 0)").number(handle);
        long newAccounts = StagedAccounts.check(handle, mapping);
        OnRevision choice = plan.onRevision();
        Pairing pairs = Pairing.of(handle, mapping, choice, staged.rows() - repeats);
        if (pairs.revised() > 0 && (choice == OnRevision.REFUSE || choice == OnRevision.SEPARATE)) {
            throw Revisions.refusal(handle, mapping, pairs.revised());
        }
        long duplicates = repeats + pairs.same();
        long unpaired = staged.rows() - duplicates - pairs.revised();
        DayRange period = staged.period();
        long lookalikes = unpaired == 0 || period == null
                ? 0
                : Lookalikes.leaveOut(handle, mapping, choice, period, staged.precision());
        return new ImportResult(
                staged.rows(),
                unpaired - lookalikes,
                duplicates + lookalikes,
                choice == OnRevision.KEEP ? 0 : pairs.revised(),
                choice == OnRevision.KEEP ? pairs.revised() : 0,
                pairs.outdated(),
                sums,
                newAccounts,
                staged.totals(),
                period);
    }

    private static void append(Handle handle, ImportPlan plan, Mapping mapping, ImportResult result) {
        StagedAccounts.create(handle);
        if (result.added() + result.corrected() > 0) {
            // One statement, so that the budget counters are locked once, in order, and only just before the commit.
            Sql.of("""
                            INSERT INTO plumbline.ledger_entry (id, corrects, account_id, kind, currency, used_at, model,
                                feature, api_key, amount, input_tokens, output_tokens, input_price, output_price)""")
                    .then(newRows(mapping))
                    .then(result.corrected() > 0 ? "UNION ALL " + Revisions.corrections(mapping) : "")
                    .run(handle);
        }
        Sql.of("SELECT plumbline.record_import(:file, :read, :added)")
                .with("file", String.valueOf(plan.file().getFileName()))
                .with("read", result.read())
                .with("added", result.added() + result.corrected())
                .number(handle);
    }

    private static String newRows(Mapping mapping) {
        String columns = "NULL, account_id, kind, currency, used_at, model, feature, api_key, amount, input_tokens,"
                + " output_tokens, input_price, output_price";
        String unpaired = " WHERE NOT EXISTS (SELECT FROM import_pair p WHERE p.line = r.line)";
        if (mapping.has(Field.ID)) {
            return "SELECT key, " + columns + " FROM import_row r" + unpaired;
        }
        // A key has one time, and times sort much faster than keys that all start alike.
        return "SELECT CASE WHEN nth = 1 THEN key ELSE key || '-' || nth END, " + columns + """

                FROM (SELECT r.*, coalesce(k.entries, 0) + row_number() OVER same_key AS nth
                      FROM import_row r
                      LEFT JOIN (SELECT key, count(*) AS entries FROM import_known GROUP BY key) k USING (key)
                """ + unpaired
                + " WINDOW same_key AS (PARTITION BY used_at, key ORDER BY line)) numbered";
    }
}
