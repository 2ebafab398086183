package dev.plumbline.books;

import dev.plumbline.db.Database;
import dev.plumbline.db.Keyset;
import dev.plumbline.db.Row;
import dev.plumbline.db.Rows;
import dev.plumbline.db.Sql;
import dev.plumbline.ledger.Account;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Entry;
import dev.plumbline.projection.Projection;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The books in Plumbline's own schema. */
public final class OwnBooks implements Books {

    private static final String ACCOUNTS =
            "SELECT a.*, id AS account_id, lower(name) AS sort_name FROM plumbline.account a";

    private final Database database;
    private final OwnCells cells;

    public OwnBooks(Database database) {
        this.database = database;
        this.cells = new OwnCells(database);
    }

    @Override
    public List<Projection> projections() {
        return Projection.OWN;
    }

    @Override
    public Rows<Account> accounts(String text) {
        return new Keyset<>(
                        database,
                        // The default collation knows the letter case of more than ASCII.
                        Sql.of(
                                        ACCOUNTS
                                                + " WHERE name ILIKE :text OR email ILIKE :text OR id COLLATE \"default\" ILIKE :text")
                                .with("text", Sql.containing(text)),
                        List.of(new Keyset.Key("sort_name", "text"), new Keyset.Key("id", "text")),
                        false,
                        Account::read)
                .sortable("name", "sort_name", "text")
                .sortable("account", "id", "text")
                .sortable("email", "lower(coalesce(email, ''))", "text")
                .sortable("tenant", "coalesce(tenant, '')", "text")
                .sortable("currency", "currency", "text")
                .sortable("monthly_cap", "coalesce(monthly_cap, -1)", "numeric")
                .sortable("internal", "internal", "boolean");
    }

    @Override
    public Optional<Account> account(String id) {
        return database.read(handle -> Sql.of(ACCOUNTS + " WHERE id = :id")
                .with("id", id)
                .map(handle, Account::read)
                .findOne());
    }

    @Override
    public List<String> idsInOtherCase(String id) {
        return database.read(handle -> Sql.of("""
                SELECT id FROM plumbline.account WHERE lower(id COLLATE "default") = lower(:id) AND id <> :id ORDER BY id""").with("id", id).texts(handle));
    }

    @Override
    public Optional<LedgerLine> entry(String id) {
        // Ids are mostly in one letter case. Trying these keeps the lookup on the index.
        return database.read(
                handle -> Sql.of("""
                        SELECT * FROM plumbline.ledger_entry WHERE id IN (:id, lower(:id), upper(:id))
                        ORDER BY id = :id DESC""").with("id", id).map(handle, OwnBooks::line).findFirst());
    }

    @Override
    public Rows<LedgerLine> entries(EntryFilter filter, EntryOrder order) {
        return new Keyset<>(
                database, OwnEntries.select("e.*", filter), order.keys(), order.descending(), OwnBooks::line);
    }

    @Override
    public EntryTotals totals(EntryFilter filter) {
        return database.read(
                handle -> OwnEntries.select(EntryTotals.COLUMNS, filter).one(handle, EntryTotals::read));
    }

    @Override
    public Optional<DayRange> extent(@Nullable String accountId) {
        Sql query = accountId == null ? Sql.of("""
                        SELECT least(l.first, s.first) AS first, greatest(l.last, s.last) AS last
                        FROM (SELECT min(day) AS first, max(day) AS last FROM plumbline.ledger_entry) l,
                             (SELECT min(day) AS first, max(day) AS last FROM plumbline.daily_summary) s""") : Sql.of("""
                        SELECT (min(used_at) AT TIME ZONE 'UTC')::date AS first, (max(used_at) AT TIME ZONE 'UTC')::date AS last
                        FROM plumbline.ledger_entry WHERE account_id = :account""").with("account", accountId);
        return database.read(handle -> query.within("SELECT * FROM (", ") extent WHERE first IS NOT NULL")
                .map(handle, row -> new DayRange(row.day("first"), row.day("last")))
                .findOne());
    }

    @Override
    public Optional<DayRange> notCovered(DayRange period, @Nullable String accountId) {
        return database.read(handle -> Sql.of("""
                SELECT min(day) AS first, max(day) AS last FROM plumbline.loaded_summary
                WHERE day = ANY (plumbline.days_with_data(:from, :to)) AND (:account::text IS NULL OR account_id = :account)
                HAVING min(day) IS NOT NULL""")
                .with("from", period.from())
                .with("to", period.to())
                .with("account", accountId)
                .map(handle, row -> new DayRange(row.day("first"), row.day("last")))
                .findOne());
    }

    /** What was loaded into the period's summaries before the ledger covered it, which {@link #compare} leaves out. */
    public void uncovered(DayRange period, @Nullable String accountId, Consumer<Cell> visitor) {
        DayByDay.run(
                daysWithData(period),
                day -> cells.uncovered(DayRange.of(day), accountId),
                (found, progress) -> found.forEach(visitor));
    }

    @Override
    public List<Cell> cells(String accountId, DayRange period) {
        return cells.all(accountId, period);
    }

    @Override
    public void compare(DayRange period, @Nullable String accountId, Consumer<Comparison> pieces) {
        if (accountId != null) {
            pieces.accept(cells.compare(period, accountId));
            return;
        }
        DayByDay.run(
                daysWithData(period),
                day -> cells.compare(DayRange.of(day), null),
                (piece, progress) -> pieces.accept(new Comparison(piece.ledger(), piece.differences(), progress)));
    }

    @Override
    public Optional<Charges> charges(String accountId, DayRange period, List<LocalDate> differingDays) {
        return Optional.of(database.read(handle -> new OwnCharges(handle, accountId, period).check(differingDays)));
    }

    public List<LocalDate> daysWithData(DayRange period) {
        return database.read(handle -> Sql.of("SELECT unnest(plumbline.days_with_data(:from, :to)) AS day")
                .with("from", period.from())
                .with("to", period.to())
                .list(handle, row -> row.day("day")));
    }

    public static LedgerLine line(Row row) {
        return new LedgerLine(
                Entry.read(row), row.day("day"), row.instant("recorded_at"), row.numberOrNull("import_id"));
    }
}
