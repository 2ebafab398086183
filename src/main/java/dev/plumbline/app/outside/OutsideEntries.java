package dev.plumbline.app.outside;

import static java.util.stream.Collectors.joining;

import dev.plumbline.app.accounts.EntryFilter;
import dev.plumbline.app.accounts.EntryOrder;
import dev.plumbline.app.accounts.EntryTotals;
import dev.plumbline.app.accounts.LedgerLine;
import dev.plumbline.app.tables.Keyset;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.db.Database;
import dev.plumbline.internal.Row;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Dimension;
import dev.plumbline.ledger.Entry;
import dev.plumbline.ledger.Kind;
import dev.plumbline.ledger.Money;
import dev.plumbline.ledger.Quantity;
import dev.plumbline.ledger.TokenClass;
import dev.plumbline.ledger.Usage;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** A source's ledger rows as entries. All are usage, and none has a price. */
final class OutsideEntries {
    private final Database database;
    private final CheckedMapping source;
    private final Side ledger;

    OutsideEntries(Database database, CheckedMapping source) {
        this.database = database;
        this.source = source;
        this.ledger = source.ledger();
    }

    Optional<LedgerLine> find(String id) {
        if (id.isEmpty()) {
            return Optional.empty();
        }
        SourceColumn entryId = source.entryId();
        TimeColumn times = ledger.times();
        String rows = ledger.rows(DayRange.ALL_TIME, null);
        if (!entryId.indexed()) {
            String time = times.column().sql();
            rows += " AND " + time + " >= (SELECT min(" + time + ") FROM "
                    + ledger.newest(time, OutsideAccounts.NEWEST_ENTRIES) + ")";
        }
        String lower = id.toLowerCase(Locale.ROOT);
        Sql query = Sql.of("SELECT " + columns() + " " + rows)
                .then("AND (" + entryId.is("id", id) + " OR " + entryId.is("lower", lower) + ")")
                .then("ORDER BY " + entryId.key() + " = :id DESC LIMIT 1")
                .with("id", id)
                .with("lower", lower);
        return database.read(handle -> query.map(handle, this::line).findOne());
    }

    Rows<LedgerLine> list(EntryFilter filter, EntryOrder order) {
        // Ordered by the time as it is stored, a page reads the index only as far as it needs.
        List<Keyset.Key> keys = order.by() == EntryOrder.By.TIME
                ? List.of(new Keyset.Key("stored_time", ledger.times().column().type()), new Keyset.Key("id", "text"))
                : order.keys();
        return new Keyset<>(database, select(columns(), filter), keys, order.descending(), this::line);
    }

    EntryTotals totals(EntryFilter filter) {
        Sql query = select(
                "count(*) AS entries, " + ledger.amounts().sum() + " AS amount, coalesce(sum("
                        + ledger.tokens().inputValue() + "), 0) + coalesce(sum("
                        + ledger.tokens().outputValue() + "), 0) AS tokens, coalesce(array_agg(DISTINCT "
                        + ledger.currency() + "), '{}') AS currencies",
                filter);
        return database.read(
                handle -> query.one(handle, row -> EntryTotals.read(row).in(row.texts("currencies"))));
    }

    private Sql select(String columns, EntryFilter filter) {
        Sql sql = Sql.of("SELECT " + columns + " " + ledger.rows(filter.period(), filter.accountId()))
                .with("account", filter.accountId());
        if (filter.suspicion() != null
                || filter.importId() != null
                || (filter.kind() != null && filter.kind() != Kind.USAGE)) {
            return sql.then("AND false");
        }
        for (var label : filter.labels().entrySet()) {
            String name = Side.setting(label.getKey());
            sql = sql.and(ledger.label(label.getKey()) + " = :" + name, name, label.getValue());
        }
        String searched = Stream.concat(Stream.of(source.entryId()), ledger.labels().values().stream())
                .map(SourceColumn::key)
                .collect(joining(", "));
        return sql.and(
                "concat_ws(chr(10), " + searched + ") COLLATE \"default\" ILIKE :text",
                "text",
                filter.text().isEmpty() ? null : Sql.containing(filter.text()));
    }

    private String columns() {
        String time = ledger.times().column().sql();
        return String.join(
                ", ",
                source.entryId().key() + " AS id",
                ledger.account().key() + " AS account_id",
                time + " AS stored_time",
                ledger.times().instantOf(time) + " AS used_at",
                ledger.times().day() + " AS day",
                ledger.amounts().value() + " AS amount",
                ledger.currency() + " AS currency",
                ledger.label(Dimension.MODEL) + " AS model",
                ledger.label(Dimension.FEATURE) + " AS feature",
                ledger.label(Dimension.API_KEY) + " AS api_key",
                ledger.tokens().inputValue() + " AS input_tokens",
                ledger.tokens().outputValue() + " AS output_tokens");
    }

    private LedgerLine line(Row row) {
        var usage = Usage.of(row.text("model"), row.text("feature"), row.text("api_key"))
                .with(Quantity.of(TokenClass.INPUT, row.number("input_tokens"), null))
                .with(Quantity.of(TokenClass.OUTPUT, row.number("output_tokens"), null));
        var amount = new Money(row.decimal("amount"), row.text("currency"));
        return new LedgerLine(
                new Entry(
                        row.text("id"),
                        row.text("account_id"),
                        Kind.USAGE,
                        amount,
                        row.instant("used_at"),
                        usage,
                        null),
                row.day("day"),
                null,
                null,
                false);
    }
}
