package dev.plumbline.importer;

import dev.plumbline.db.Row;
import dev.plumbline.db.Sql;
import dev.plumbline.importer.BadFile.Remedy;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/** Sees to it that each id of a staged file names one thing, within the file and between the file and the ledger. */
final class GivenIds {

    /** What no correction can change, with the columns that hold it. */
    private static final Map<Field, String> IDENTITY = Map.of(
            Field.ACCOUNT, "account_id",
            Field.TIME, "used_at",
            Field.KIND, "kind",
            Field.MODEL, "model",
            Field.FEATURE, "feature",
            Field.API_KEY, "api_key");

    private GivenIds() {}

    /** Keeps the first row of each id, and returns how many others there were. */
    static long dropRepeats(Handle handle, Mapping mapping) {
        long repeats =
                Sql.of("SELECT count(*) - count(DISTINCT key) FROM import_row").number(handle);
        if (repeats == 0) {
            return 0;
        }
        Sql.of("""
                CREATE TEMPORARY TABLE import_repeat ON COMMIT DROP AS
                SELECT * FROM (
                    SELECT key, line, first_value(line) OVER same_id AS first_line,
                           content = first_value(content) OVER same_id AS agrees
                    FROM (SELECT key, line, ROW(account_id, used_at, kind, model, feature, api_key, amount,
                                                input_tokens, output_tokens)::text AS content FROM import_row) staged
                    WINDOW same_id AS (PARTITION BY key ORDER BY line)) numbered
                WHERE line <> first_line""").run(handle);
        BadFile.throwIfAny(
                handle,
                Sql.of("SELECT * FROM import_repeat WHERE NOT agrees ORDER BY line LIMIT 1"),
                row -> BadFile.at(
                        row.number("line"),
                        mapping.columnNames().get(Field.ID),
                        Cell.quoted(row.text("key")) + " is also the id of line " + row.number("first_line")
                                + ", which has another amount or other content.",
                        Remedy.NO_IDS));
        Sql.of("DELETE FROM import_row r USING import_repeat d WHERE d.line = r.line")
                .run(handle);
        return repeats;
    }

    /** Compares only the fields that the file has, since an export may leave some out. */
    static void requireSameIdentity(Handle handle, Mapping mapping) {
        String differences = Stream.of(Field.values())
                .filter(field -> IDENTITY.containsKey(field) && mapping.has(field))
                .map(field -> "WHEN r.%1$s <> e.%1$s THEN '%2$s'".formatted(IDENTITY.get(field), field.key()))
                .collect(Collectors.joining(" "));
        BadFile.throwIfAny(
                handle,
                Sql.of("SELECT * FROM (SELECT r.line, e.*, CASE " + differences + " END AS field")
                        .then("FROM import_row r JOIN plumbline.ledger_entry e ON e.id = r.key) compared")
                        .then("WHERE field IS NOT NULL ORDER BY line LIMIT 1"),
                row -> taken(row, row.constant("field", Field.class), mapping));
    }

    private static BadFile taken(Row row, Field field, Mapping mapping) {
        String held = field == Field.TIME
                ? row.instant("used_at").toString()
                : Cell.quoted(row.text(String.valueOf(IDENTITY.get(field))));
        return BadFile.at(
                row.number("line"),
                mapping.columnNames().get(field),
                "the ledger already has an entry " + Cell.quoted(row.text("id")) + " with another " + field.key() + ", "
                        + held + ".",
                Remedy.ID_TAKEN);
    }
}
