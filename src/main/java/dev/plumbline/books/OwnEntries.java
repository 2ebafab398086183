package dev.plumbline.books;

import dev.plumbline.db.Sql;
import dev.plumbline.projection.Dimension;

/** Turns an entry filter into SQL. The verdict counts doubtful entries by the conditions that list them. */
final class OwnEntries {

    static final String DUE = """
            ((e.input_tokens * coalesce(e.input_price, 0) + e.output_tokens * coalesce(e.output_price, 0)) * 0.000001)""";

    /** Corrections are left out, as their amounts are differences, and so are the entries that they have put right. */
    static final String PRICED = """
            e.kind = 'usage' AND e.corrects IS NULL AND e.input_tokens + e.output_tokens <> 0
            AND NOT EXISTS (SELECT FROM plumbline.ledger_entry fix WHERE fix.corrects = e.id)
            AND (e.input_price IS NOT NULL OR e.input_tokens = 0) AND (e.output_price IS NOT NULL OR e.output_tokens = 0)""";

    /** An amount that is the exact cost rounded to its own last digit, cents at the coarsest, is not wrong. */
    private static final String MISPRICED = PRICED + " AND e.amount <> " + DUE + " AND abs(e.amount - " + DUE
            + ") * 2 * 10::numeric ^ greatest(min_scale(e.amount), 2) > 1";

    /**
     * The later of two entries with the same labels, tokens and amount, less than a second apart. Busy accounts make
     * such twins by chance, and so do times given to the day, so they count only with no other call around them: none
     * within ten seconds or, for twins at one instant, none at that instant. The array makes the server
     * find them once, whatever its statistics say.
     */
    private static final String REPEATED = """
            e.id = ANY (ARRAY(
                SELECT id FROM (
                    SELECT id, used_at, input_tokens, output_tokens, used_at - lag(used_at) OVER (
                        PARTITION BY input_tokens, output_tokens, amount, model, feature, api_key ORDER BY used_at, id) AS since
                    FROM plumbline.ledger_entry
                    WHERE account_id = :account AND used_at >= :start AND used_at < :end
                      AND kind = 'usage' AND amount > 0 AND input_tokens + output_tokens > 0 AND corrects IS NULL
                      AND NOT EXISTS (SELECT FROM plumbline.ledger_entry fix WHERE fix.corrects = ledger_entry.id)) calls
                WHERE since < interval '1 second' AND NOT EXISTS (
                    SELECT FROM plumbline.ledger_entry other, (SELECT (since > '0')::int * interval '10 seconds') _ (around)
                    WHERE other.account_id = :account AND other.kind = 'usage'
                      AND other.used_at BETWEEN calls.used_at - around AND calls.used_at + around
                      AND (other.input_tokens, other.output_tokens) <> (calls.input_tokens, calls.output_tokens)
                    OFFSET 0)))""";

    private OwnEntries() {}

    static Sql select(String columns, EntryFilter filter) {
        Sql sql = Sql.of("SELECT " + columns + " FROM plumbline.ledger_entry e")
                .then("WHERE e.account_id = :account AND e.used_at >= :start AND e.used_at < :end")
                .with("account", filter.accountId())
                .with("start", filter.period().start())
                .with("end", filter.period().end())
                .and("e.kind = :kind::plumbline.entry_kind", "kind", filter.kind())
                .and("e.model = :model", "model", filter.labels().get(Dimension.MODEL))
                .and("e.feature = :feature", "feature", filter.labels().get(Dimension.FEATURE))
                .and("e.api_key = :api_key", "api_key", filter.labels().get(Dimension.API_KEY))
                .and(
                        "concat_ws(chr(10), e.id, e.model, e.feature, e.api_key) COLLATE \"default\" ILIKE :text",
                        "text",
                        filter.text().isEmpty() ? null : Sql.containing(filter.text()));
        if (filter.doubt() == null) {
            return sql;
        }
        return sql.then("AND " + (filter.doubt() == EntryFilter.Doubt.MISPRICED ? MISPRICED : REPEATED));
    }
}
