package dev.plumbline.app.imports;

import dev.plumbline.app.text.Words;
import dev.plumbline.internal.Row;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Money;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * What an import or an undo does to the ledger.
 *
 * @param corrections entries that revise or reverse earlier ones
 * @param amounts one for each currency; positive is charged to customers
 * @param days null if there is no entry
 */
public record LedgerChange(
        long added,
        long corrections,
        List<Money> amounts,
        long accounts,
        @Nullable DayRange days) {

    /** Sums rows that have the columns of import_total into the one row that {@link #read} takes. */
    static final String SUMS = """
            SELECT coalesce(sum(added), 0) AS added, coalesce(sum(corrected), 0) AS corrected,
                   coalesce(sum(accounts), 0) AS accounts, min(first_at) AS first_at, max(last_at) AS last_at,
                   coalesce(array_agg(currency || ' ' || amount ORDER BY currency), '{}') AS amounts""";

    private static final Words WORDS = Words.of(ImportResult.class);

    /** Of a query for entries that are not in the ledger yet. */
    static LedgerChange foreseen(Handle handle, Sql entries) {
        return entries.within(SUMS + """

                        FROM (SELECT currency, 1 AS accounts, min(used_at) AS first_at, max(used_at) AS last_at,
                                     count(*) - count(corrects) AS added, count(corrects) AS corrected, sum(amount) AS amount
                              FROM (""", ") entries GROUP BY account_id, currency) totals")
                .one(handle, LedgerChange::read);
    }

    static LedgerChange read(Row row) {
        Map<String, Money> amounts = new TreeMap<>();
        for (String total : row.texts("amounts")) {
            String[] parts = total.split(" ", 2);
            amounts.merge(parts[0], Money.of(parts[1], parts[0]), Money::plus);
        }
        Instant first = row.instantOrNull("first_at");
        return new LedgerChange(
                row.number("added"),
                row.number("corrected"),
                List.copyOf(amounts.values()),
                row.number("accounts"),
                first == null ? null : new DayRange(DayRange.dayOf(first), DayRange.dayOf(row.instant("last_at"))));
    }

    public long entries() {
        return added + corrections;
    }

    /** Every digit, with its sign, as in "+8.20 USD and -1.00 EUR". */
    public String amountsInWords() {
        return amounts.stream()
                .map(money -> (money.amount().signum() > 0 ? "+" : "") + money.exact(Locale.ENGLISH))
                .collect(Collectors.joining(" and "));
    }

    /** As in "+8.20 USD in 4 entries on 1 account, 2025-03-01 to 2025-03-02 (UTC)". */
    public String inWords() {
        return days == null ? WORDS.get("unchanged") : WORDS.get("change", amountsInWords(), entries(), accounts, days);
    }
}
