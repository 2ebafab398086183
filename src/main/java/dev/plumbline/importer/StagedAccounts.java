package dev.plumbline.importer;

import dev.plumbline.db.Sql;
import dev.plumbline.importer.BadFile.Remedy;
import org.jdbi.v3.core.Handle;

/** The accounts that a staged file names. An import creates those that are missing, and changes no other. */
final class StagedAccounts {

    private StagedAccounts() {}

    /** Returns how many are new. */
    static long check(Handle handle, Mapping mapping) {
        Sql.of("""
                CREATE TEMPORARY TABLE import_account ON COMMIT DROP AS
                SELECT account_id, currency, min(line) AS line, min(email) AS email, min(tenant) AS tenant,
                       coalesce(min(nullif(account_name, account_id)), account_id) AS name
                FROM import_row WHERE account_name IS NOT NULL GROUP BY 1, 2""").run(handle);
        BadFile.throwIfAny(
                handle,
                Sql.of("""
                        SELECT * FROM (
                            SELECT i.account_id, i.line, i.currency,
                                   coalesce(a.currency, first_value(i.currency) OVER same_account) AS kept_in
                            FROM import_account i LEFT JOIN plumbline.account a ON a.id = i.account_id
                            WINDOW same_account AS (PARTITION BY i.account_id ORDER BY i.line)) named
                        WHERE currency <> kept_in ORDER BY line LIMIT 1"""),
                row -> BadFile.at(
                        row.number("line"),
                        mapping.columnNames().get(Field.CURRENCY),
                        "the row is in " + row.text("currency") + ", but account "
                                + Cell.quoted(row.text("account_id")) + " is kept in " + row.text("kept_in")
                                + ". An account has one currency.",
                        Remedy.NONE));
        return Sql.of("""
                SELECT count(*) FROM import_account i
                WHERE NOT EXISTS (SELECT FROM plumbline.account a WHERE a.id = i.account_id)""").number(handle);
    }

    static void create(Handle handle) {
        Sql.of("""
                INSERT INTO plumbline.account (id, name, email, tenant, currency)
                SELECT account_id, name, email, tenant, currency FROM import_account ORDER BY account_id
                ON CONFLICT (id) DO NOTHING""").run(handle);
    }
}
