package dev.plumbline.app.accounts;

import dev.plumbline.app.drift.OwnSummaries;
import dev.plumbline.app.drift.OwnTotals;
import dev.plumbline.app.drift.SummaryTotals;
import dev.plumbline.app.tables.Column;
import dev.plumbline.app.tables.Keyset;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.db.Database;
import dev.plumbline.internal.Row;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.Account;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Entry;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The accounts and entries in Plumbline's own schema. */
public final class OwnSource extends OwnSummaries implements BillingSource {

    private static final String ACCOUNTS =
            "SELECT a.*, id AS account_id, left(lower(name), 200) AS sort_name FROM plumbline.account a";

    /** What {@link #line} reads of a ledger entry {@code e}. With EXISTS, the server may hash the whole ledger for one page. */
    public static final String LINE =
            "e.*, (SELECT true FROM plumbline.ledger_entry WHERE corrects = e.id LIMIT 1) IS NOT NULL AS corrected";

    private final Database database;

    public OwnSource(Database database) {
        super(database);
        this.database = database;
    }

    @Override
    public SummaryTotals summaryTotals() {
        return new OwnTotals(database);
    }

    @Override
    public Rows<Account> matching(String text) {
        return byName(accounts(text), Account::read);
    }

    @Override
    public List<Column<AccountLine>> columns() {
        return List.of(NAME, ID, EMAIL, TENANT, CURRENCY, BALANCE, MONTH_USAGE, CAP, INTERNAL);
    }

    @Override
    public Rows<AccountLine> lines(String text) {
        Sql lines = linesOf(text);
        Function<String, Sql> withSum =
                name -> lines.within("SELECT l.*, coalesce(s.sum, 0) AS sum FROM (", ") l LEFT JOIN (")
                        .then(Sql.file(OwnSource.class, name).text())
                        .then(") s USING (account_id)");
        return byName(lines, AccountLine::read)
                .sortable("balance", "sum", "numeric", withSum.apply("balances"))
                .sortable("month_usage", "sum", "numeric", withSum.apply("month-usage"))
                .sortable("name", "sort_name", "text")
                .sortable("account", "id", "text")
                .sortable("email", "lower(coalesce(email, ''))", "text")
                .sortable("tenant", "coalesce(tenant, '')", "text")
                .sortable("currency", "currency", "text")
                .sortable("monthly_cap", "coalesce(monthly_cap, -1)", "numeric")
                .sortable("internal", "internal", "boolean");
    }

    /** The accounts that match, each with its balance and this month's usage. */
    public static Sql linesOf(String text) {
        return accounts(text).within(Sql.file(OwnSource.class, "lines").text() + " FROM (", ") a");
    }

    /** The default collation knows the letter case of more than ASCII. OFFSET 0 keeps a search from going name by name. */
    private static Sql accounts(String text) {
        return text.isEmpty()
                ? Sql.of(ACCOUNTS)
                : Sql.of(ACCOUNTS)
                        .then(
                                "WHERE lower(concat_ws(chr(10), name, email, id) COLLATE \"default\") LIKE lower(:text) OFFSET 0")
                        .with("text", Sql.containing(text));
    }

    private <T> Keyset<T> byName(Sql accounts, Function<Row, T> mapping) {
        return new Keyset<>(
                database,
                accounts,
                List.of(new Keyset.Key("sort_name", "text"), new Keyset.Key("id", "text")),
                false,
                mapping);
    }

    @Override
    public List<String> idsInOtherCase(String id) {
        return database.read(handle -> Sql.of("""
                SELECT id FROM plumbline.account WHERE lower(id COLLATE "default") = lower(:id) AND id <> :id ORDER BY id""").with("id", id).texts(handle));
    }

    @Override
    public Optional<LedgerLine> entry(String id) {
        // Ids are mostly in one letter case. Trying these keeps the lookup on the index.
        return database.read(handle -> Sql.of(
                        "SELECT " + LINE
                                + " FROM plumbline.ledger_entry e WHERE id IN (:id, lower(:id), upper(:id)) ORDER BY id = :id DESC")
                .with("id", id)
                .map(handle, OwnSource::line)
                .findFirst());
    }

    @Override
    public Rows<LedgerLine> entries(EntryFilter filter, EntryOrder order) {
        return new Keyset<>(
                database, OwnEntries.select(LINE, filter), order.keys(), order.descending(), OwnSource::line);
    }

    @Override
    public EntryTotals totals(EntryFilter filter) {
        return database.read(
                handle -> OwnEntries.select(EntryTotals.COLUMNS, filter).one(handle, EntryTotals::read));
    }

    @Override
    public Optional<Charges> charges(String accountId, DayRange period, List<LocalDate> differingDays) {
        return Optional.of(database.read(handle -> new OwnCharges(handle, accountId, period).check(differingDays)));
    }

    public static LedgerLine line(Row row) {
        return new LedgerLine(
                Entry.read(row),
                row.day("day"),
                row.instant("recorded_at"),
                row.numberOrNull("import_id"),
                row.flag("corrected"));
    }
}
