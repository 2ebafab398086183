package dev.plumbline.app.outside;

import dev.plumbline.app.tables.Keyset;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.db.Database;
import dev.plumbline.internal.Row;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.Account;
import dev.plumbline.ledger.DayRange;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jdbi.v3.core.Handle;

/**
 * A source's accounts. Its ledger seldom has an index on the account and may have no table of them, so the ledger is
 * searched only within a period or among its newest rows.
 */
final class OutsideAccounts {
    static final int NEWEST_ENTRIES = 20_000;
    private static final int NEWEST_SUMMARY_ROWS = 200_000;

    private static final String NAMED = """
            SELECT id, coalesce(nullif(n.name, ''), nullif(n.email, ''), nullif(id, ''), '(no account)') COLLATE "default" AS name,
                   nullif(n.email, '') COLLATE "default" AS email
            FROM (%s) ids LEFT JOIN (%s) n USING (id)""";

    private final Database database;
    private final CheckedMapping source;

    /** Accounts that a comparison has shown, and that can therefore be opened however old their rows are. */
    private final Set<String> shown = ConcurrentHashMap.newKeySet();

    private final Map<String, String> latestCurrencies = new ConcurrentHashMap<>();

    OutsideAccounts(Database database, CheckedMapping source) {
        this.database = database;
        this.source = source;
    }

    Rows<Account> search(String text) {
        String ids = newestIds(source.accountSummary().side(), NEWEST_SUMMARY_ROWS) + " UNION "
                + newestIds(source.ledger(), NEWEST_ENTRIES)
                + source.names()
                        .map(names -> " UNION SELECT " + names.id().key() + " FROM "
                                + names.table().from())
                        .orElse("");
        return new Keyset<>(
                database,
                Sql.of(NAMED.formatted(ids, names("true")))
                        .within("SELECT *, lower(name) AS sort_name FROM (", ") named")
                        .then("WHERE name ILIKE :text OR email ILIKE :text OR id COLLATE \"default\" ILIKE :text")
                        .with("text", Sql.containing(text)),
                List.of(new Keyset.Key("sort_name", "text"), new Keyset.Key("id", "text")),
                false,
                this::read);
    }

    Optional<Account> find(String id) {
        Side ledger = source.ledger();
        return database.read(handle -> {
            boolean known = shown.contains(id)
                    || source.names()
                            .filter(names -> exists(
                                    handle,
                                    "FROM " + names.table().from() + " WHERE "
                                            + names.id().is("account", id),
                                    id))
                            .isPresent()
                    || exists(handle, source.accountSummary().side().rows(DayRange.ALL_TIME, id), id)
                    || exists(handle, ledgerRows(ledger, id), id);
            return known ? Optional.ofNullable(named(handle, List.of(id)).get(id)) : Optional.empty();
        });
    }

    Optional<Account> find(String id, DayRange period) {
        return database.read(handle -> find(id).or(
                        () -> exists(handle, source.ledger().rows(period, id), id)
                                ? Optional.ofNullable(named(handle, List.of(id)).get(id))
                                : Optional.empty()));
    }

    /** FROM and WHERE for those of an account's ledger rows that can be found without reading them all. */
    static String ledgerRows(Side ledger, String id) {
        if (ledger.account().indexed() && !id.isEmpty()) {
            return ledger.rows(DayRange.ALL_TIME, id);
        }
        String columns = ledger.account().sql() + ", " + ledger.times().column().sql();
        return "FROM " + ledger.newest(columns, NEWEST_ENTRIES) + " WHERE " + ledger.belongingTo(id);
    }

    Map<String, Account> named(Handle handle, List<String> ids) {
        var accounts = new HashMap<String, Account>();
        if (!ids.isEmpty()) {
            String wanted = source.names()
                    .map(names -> names.id().sql() + "::text = ANY (CAST(:ids AS text[]))")
                    .orElse("false");
            Sql.of(NAMED.formatted("SELECT unnest(CAST(:ids AS text[])) COLLATE \"C\" AS id", names(wanted)))
                    .with("ids", ids)
                    .list(handle, this::read)
                    .forEach(account -> accounts.put(account.id(), account));
            shown.addAll(ids);
        }
        return accounts;
    }

    static Account in(String currency, Account account) {
        return new Account(account.id(), account.name(), account.email(), null, currency, null, false);
    }

    /** The currency of each account's newest ledger row. That can take a scan, so the answer is kept. */
    Map<String, String> latestCurrencies(Handle handle, List<String> ids) {
        List<String> unknown = ids.stream()
                .filter(id -> !latestCurrencies.containsKey(id))
                .distinct()
                .toList();
        if (!unknown.isEmpty()) {
            Side ledger = source.ledger();
            Sql.of("SELECT DISTINCT ON (1) " + ledger.account().key() + " AS id, " + ledger.currency() + " AS currency "
                            + ledger.rows(DayRange.ALL_TIME, null) + " AND "
                            + ledger.account().key() + " = ANY (CAST(:ids AS text[]))"
                            + " ORDER BY 1, t." + ledger.times().column().sql() + " DESC")
                    .with("ids", unknown)
                    .stream(handle, row -> latestCurrencies.put(row.text("id"), row.text("currency")));
            unknown.forEach(id -> latestCurrencies.putIfAbsent(id, ledger.usualCurrency()));
        }
        return latestCurrencies;
    }

    /** One row per id, even if the table has several. */
    private String names(String condition) {
        return source.names()
                .map(names -> "SELECT " + names.id().key() + " AS id, min(" + text(names.name()) + ") AS name, min("
                        + text(names.email()) + ") AS email FROM "
                        + names.table().from() + " WHERE " + condition
                        + " GROUP BY 1")
                .orElse("SELECT ''::text AS id, ''::text AS name, ''::text AS email WHERE false");
    }

    private static String text(Optional<SourceColumn> column) {
        return column.map(SourceColumn::key).orElse("''::text");
    }

    private static String newestIds(Side side, int limit) {
        return "SELECT " + side.account().key() + " AS id FROM "
                + side.newest(side.account().sql(), limit) + " WHERE " + side.belongingTo(null);
    }

    private static boolean exists(Handle handle, String rows, String id) {
        return Sql.of("SELECT EXISTS (SELECT " + rows + ") AS found")
                .with("account", id)
                .one(handle, row -> row.flag("found"));
    }

    private Account read(Row row) {
        return new Account(
                row.text("id"),
                row.text("name"),
                row.textOrNull("email"),
                null,
                source.ledger().usualCurrency(),
                null,
                false);
    }
}
