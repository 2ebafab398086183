package dev.plumbline.app.accounts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.tables.Column;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.testing.TestDatabase;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class AccountListTest {

    @AutoClose
    final TestDatabase test = TestDatabase.migrated();

    @Test
    void everyOrderPagesThroughAllAccountsWithTheLedgersOwnSums() {
        test.sql("""
                INSERT INTO plumbline.account (id, name, currency, monthly_cap)
                SELECT 'a' || n, 'Name ' || n * 7 % 23, 'USD', nullif(n % 5, 0) * 10 FROM generate_series(1, 40) n;
                INSERT INTO plumbline.ledger_entry (id, account_id, currency, kind, amount, used_at)
                SELECT n, 'a' || 1 + n % 37, 'USD', kind, CASE WHEN kind IN ('top_up', 'credit', 'refund') THEN -3 ELSE 1.000001 END * (n % 11),
                       date_trunc('month', now(), 'UTC') + (n % 3 - 1) * interval '1 microsecond' + (n % 5 / 4) * interval '40 days'
                FROM generate_series(1, 900) n, LATERAL (
                    SELECT coalesce((enum_range(NULL::plumbline.entry_kind))[n % 13], 'usage') AS kind) k;
                INSERT INTO plumbline.ledger_entry (id, account_id, currency, amount, used_at, corrects)
                SELECT id || '-back', account_id, currency, -amount, used_at, id FROM plumbline.ledger_entry
                WHERE kind = 'usage' AND id LIKE '%7'""");
        Rows<AccountLine> lines = new OwnSource(test.as("plumbline_support")).lines("");

        for (Column<AccountLine> column : List.of(Accounts.BALANCE, Accounts.MONTH_USAGE, Accounts.CAP)) {
            for (boolean descending : List.of(false, true)) {
                List<String> expected = test.column("""
                        SELECT concat_ws(' ', id, trim_scale(balance), trim_scale(month_usage)) FROM (
                            SELECT a.id, name, coalesce(monthly_cap, -1) AS monthly_cap, coalesce(-sum(amount), 0) AS balance,
                                   coalesce(sum(amount) FILTER (WHERE kind = 'usage'
                                       AND date_trunc('month', used_at, 'UTC') = date_trunc('month', now(), 'UTC')), 0) AS month_usage
                            FROM plumbline.account a LEFT JOIN plumbline.ledger_entry e ON e.account_id = a.id GROUP BY a.id) sums
                        ORDER BY %s %2$s, lower(name) %2$s, id %2$s""".formatted(column.key(), descending ? "DESC" : ""));
                assertThat(paged(lines.orderedBy(column.key(), column.order(), descending)
                                .orElseThrow()))
                        .as(column.key())
                        .hasSize(40)
                        .isEqualTo(expected);
            }
        }
    }

    private static List<String> paged(Rows<AccountLine> lines) {
        var all = new ArrayList<String>();
        Rows.Cursor next = null;
        do {
            Rows.Page<AccountLine> page = lines.page(next, 7);
            page.rows()
                    .forEach(line -> all.add(String.join(
                            " ", line.account().id(), Accounts.BALANCE.plain(line), Accounts.MONTH_USAGE.plain(line))));
            next = page.next();
        } while (next != null);
        return all;
    }
}
