package dev.plumbline.app.imports;

import dev.plumbline.app.imports.BadFile.Remedy;
import dev.plumbline.app.imports.ImportPlan.OnRevision;
import dev.plumbline.app.imports.ImportResult.Note;
import dev.plumbline.internal.Sql;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/** The accounts that the staged rows name. An import creates those that are missing, and changes no other. */
final class StagedAccounts {

    private StagedAccounts() {}

    /** Returns how many are new. */
    static long check(Handle handle, Staged staged) {
        Sql.file(StagedAccounts.class, "create").run(handle);
        BadFile.throwIfAny(
                handle,
                Sql.file(StagedAccounts.class, "wrong-currency"),
                row -> staged.refusal(
                        row,
                        Field.CURRENCY,
                        "the row is in " + row.text("currency") + ", but account "
                                + FileValue.quoted(row.text("account_id")) + " is kept in "
                                + row.text("ledger_currency")
                                + ". An account has one currency for good, so these rows need another account id.",
                        Remedy.NONE.about(null, "")));
        requireKnownCurrencies(handle, staged);
        if (staged.plan().onRevision() != OnRevision.SEPARATE) {
            requireWholeIds(handle, staged);
        }
        return Sql.of("SELECT count(*) FROM staged_account WHERE ledger_currency IS NULL")
                .number(handle);
    }

    /** A spreadsheet drops a number's leading zeros, and the same charges would then open a second account. */
    private static void requireWholeIds(Handle handle, Staged staged) {
        BadFile.throwIfAny(
                handle,
                Sql.of("""
                        SELECT s.account_id, a.id, r.file, r.line FROM staged_account s JOIN staged_row r USING (n)
                        JOIN plumbline.account a ON ltrim(a.id, '0') = ltrim(s.account_id, '0') AND a.id ~ '^[0-9]+$'
                        WHERE s.ledger_currency IS NULL AND s.account_id ~ '^[0-9]+$' ORDER BY n LIMIT 1"""),
                row -> staged.refusal(
                        row,
                        Field.ACCOUNT,
                        row.text("account_id") + " may be the account " + row.text("id")
                                + ", as a spreadsheet drops leading zeros.",
                        Remedy.ZEROS.about(Field.ACCOUNT, row.text("account_id"))));
    }

    /** An account's currency never changes, so a slip such as UDS would stay for good. */
    private static void requireKnownCurrencies(Handle handle, Staged staged) {
        List<String> known = Stream.concat(
                        Currency.getAvailableCurrencies().stream().map(Currency::getCurrencyCode),
                        staged.plan().confirmed().currencies().stream().map(code -> code.toUpperCase(Locale.ROOT)))
                .toList();
        BadFile.throwIfAny(
                handle,
                Sql.file(StagedAccounts.class, "unknown-currency").with("known", known),
                row -> staged.refusal(
                        row,
                        Field.CURRENCY,
                        row.text("currency") + " is no ISO 4217 currency, and no account is kept in it.",
                        Remedy.CURRENCY.about(Field.CURRENCY, row.text("currency"))));
    }

    /** Ids are case-sensitive, so a new account may be an existing one in another letter case. */
    static Optional<Note> lookalikes(Handle handle) {
        return Sql.of("""
                SELECT min(id) AS one, max(id) AS other, count(*) OVER () - 1 AS more
                FROM (SELECT account_id AS id, true AS new FROM staged_account WHERE ledger_currency IS NULL
                      UNION ALL SELECT id, false FROM plumbline.account) ids
                GROUP BY lower(id COLLATE "default") HAVING count(*) > 1 AND bool_or(new) ORDER BY 1 LIMIT 1""")
                .map(
                        handle,
                        row -> Note.of(
                                "letterCase",
                                FileValue.quoted(row.text("one")),
                                FileValue.quoted(row.text("other")),
                                row.number("more")))
                .findOne();
    }

    static void create(Handle handle) {
        Sql.of("""
                INSERT INTO plumbline.account (id, name, email, tenant, currency)
                SELECT account_id, name, email, tenant, currency FROM staged_account WHERE ledger_currency IS NULL
                ORDER BY account_id ON CONFLICT (id) DO NOTHING""").run(handle);
    }
}
