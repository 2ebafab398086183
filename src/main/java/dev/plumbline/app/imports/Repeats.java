package dev.plumbline.app.imports;

import dev.plumbline.app.imports.BadFile.Remedy;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.TokenClass;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jdbi.v3.core.Handle;

/** Looks for a charge that appears twice in the files of one import. */
final class Repeats {

    private Repeats() {}

    /** Keeps the first row of each id, and returns how many others there were. */
    static long dropIds(Handle handle, Staged staged) {
        if (Sql.of("SELECT count(*) - count(DISTINCT key) FROM staged_row").number(handle) == 0) {
            return 0;
        }
        Sql.file(Repeats.class, "repeated-ids")
                .define("tokens", Staging.each(TokenClass::unit))
                .run(handle);
        BadFile.throwIfAny(handle, Sql.of("SELECT * FROM repeated WHERE NOT agrees ORDER BY n LIMIT 1"), row -> {
            boolean oneFile = row.integer("file") == row.integer("first_file");
            return staged.refusal(
                    row,
                    Field.ID,
                    FileValue.quoted(row.text("key")) + " is also the id of line " + row.number("first_line")
                            + (oneFile ? "" : " of " + staged.plan().fileNames().get(row.integer("first_file")))
                            + ", which has another amount, currency or other content."
                            + (oneFile ? "" : " Import exports that revise each other one at a time, oldest first."),
                    (oneFile ? Remedy.NO_IDS : Remedy.NONE).about(Field.ID, ""));
        });
        return Sql.of("DELETE FROM staged_row r USING repeated d WHERE d.n = r.n")
                .run(handle);
    }

    /** Files given together must be parts of one export. A row that is in two of them suggests that they overlap. */
    static void requireParts(Handle handle, Staged staged) {
        // One file may be a copy of another, saved by a spreadsheet that cut its times short and rounded its amounts.
        boolean resaved = Set.copyOf(staged.precisions()).size() > 1;
        List<String> units = staged.precisions().stream().map(Staged::sqlName).toList();
        String equal = staged.hasIds() ? "key" : "row_digest";
        String alike = "account_id, date_trunc(:coarsest, used_at, :zone), round(amount, 4)";
        Sql query = Sql.of("""
                SELECT min(n) AS n, min(file) AS first_file, max(file) AS file FROM staged_row GROUP BY %s
                HAVING min(file) <> max(file)""".formatted(equal));
        if (resaved) {
            query = query.then("""
                    UNION ALL SELECT min(n), min(file), max(file) FROM staged_row GROUP BY %s
                    HAVING min((:units::text[])[file + 1]) <> max((:units::text[])[file + 1])""".formatted(alike));
        }
        List<String> names = staged.plan().fileNames();
        BadFile.throwIfAny(
                handle,
                staged.describedIn(query)
                        .with("units", units)
                        .with("coarsest", Staged.sqlName(Collections.max(staged.precisions())))
                        .within(
                                "SELECT shared.*, r.line FROM (",
                                ") shared JOIN staged_row r USING (n) ORDER BY n LIMIT 1"),
                row -> new BadFile(
                        "Line " + row.number("line") + " of " + names.get(row.integer("first_file")) + " is also in "
                                + names.get(row.integer("file"))
                                + ", so it may be billed twice. If the files are exports"
                                + " that overlap, import them one at a time, oldest first.",
                        Remedy.PARTS));
    }
}
