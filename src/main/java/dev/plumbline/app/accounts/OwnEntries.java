package dev.plumbline.app.accounts;

import static java.util.stream.Collectors.joining;

import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.Dimension;
import dev.plumbline.ledger.Money;
import dev.plumbline.ledger.TokenClass;
import java.util.stream.Stream;

/** Turns an entry filter into SQL. The verdict counts suspect entries by the conditions that list them. */
final class OwnEntries {

    private static final String UNITS_COST =
            "CASE WHEN e.units IS NULL THEN 0 ELSE plumbline.units_cost(e.unit_counts, e.unit_prices) END";

    static final String DUE = "((" + eachClass("CASE WHEN e.%1$s = 0 THEN 0 ELSE e.%1$s * e.%2$s END", " + ")
            + ") * 0.000001 + " + UNITS_COST + ")";

    private static final String CORRECTED = "EXISTS (SELECT FROM plumbline.ledger_entry fix WHERE fix.corrects = e.id)";
    private static final String UNUSABLE = "plumbline.any_unusable(" + eachClass("e.%2$s", ", ") + ")";

    /** Corrections are left out of the price check, as their amounts are differences. */
    static final String CALL = "e.kind = 'usage' AND e.corrects IS NULL";

    /** Something was counted, all that was counted has a price, and no correction has replaced the amount. */
    static final String PRICED =
            "(%s OR coalesce(0 <> ANY (e.unit_counts), false)) AND %s AND %s IS NOT NULL AND NOT %s AND NOT %s"
                    .formatted(
                            eachClass("e.%1$s <> 0", " OR "),
                            eachClass("(e.%1$s = 0 OR e.%2$s IS NOT NULL)", " AND "),
                            UNITS_COST,
                            UNUSABLE,
                            CORRECTED);

    private static final String DECIMALS = Money.UNUSUAL_DECIMALS.entrySet().stream()
            .map(iso -> "WHEN '" + iso.getKey() + "' THEN " + iso.getValue())
            .collect(joining(" ", "CASE e.currency ", " ELSE 2 END"));

    /** An amount that is the exact cost rounded to its own last digit, the currency's at the coarsest, is not wrong. */
    private static final String MISPRICED =
            CALL + " AND " + PRICED + " AND CASE WHEN e.amount <> " + DUE + " THEN abs(e.amount - " + DUE
                    + ") * 2 * 10::numeric ^ greatest(min_scale(e.amount), " + DECIMALS + ") > 1 END";

    /** Until corrections have taken the charge back. */
    private static final String WRONG_SIGN = """
            e.kind <> 'usage' AND plumbline.has_wrong_sign(e)
            AND e.amount + (SELECT coalesce(sum(amount), 0) FROM plumbline.ledger_entry fix WHERE fix.corrects = e.id) > 0""";

    private OwnEntries() {}

    static Sql select(String columns, EntryFilter filter) {
        Sql sql = Sql.of("SELECT " + columns + " FROM plumbline.ledger_entry e")
                .then("WHERE e.account_id = :account AND e.used_at >= :start AND e.used_at < :end")
                .with("account", filter.accountId())
                .with("start", filter.period().start())
                .with("end", filter.period().end())
                .and("e.kind = :kind::plumbline.entry_kind", "kind", filter.kind())
                .and("e.import_id = :import", "import", filter.importId())
                .and("e.model = :model", "model", filter.labels().get(Dimension.MODEL))
                .and("e.feature = :feature", "feature", filter.labels().get(Dimension.FEATURE))
                .and("e.api_key = :api_key", "api_key", filter.labels().get(Dimension.API_KEY))
                .and(
                        "concat_ws(chr(10), e.id, e.model, e.feature, e.api_key) COLLATE \"default\" ILIKE :text",
                        "text",
                        filter.text().isEmpty() ? null : Sql.containing(filter.text()));
        if (filter.suspicion() == null) {
            return sql;
        }
        return sql.then("AND " + condition(filter.suspicion()));
    }

    private static String condition(EntryFilter.Suspicion suspicion) {
        return switch (suspicion) {
            case MISPRICED -> MISPRICED;
            case REPEATED -> Sql.file(OwnEntries.class, "repeated").text();
            case UNCHECKED -> CALL + " AND NOT (" + PRICED + ")";
            case WRONG_SIGN -> WRONG_SIGN;
            case UNUSABLE_PRICE -> UNUSABLE + " AND NOT " + CORRECTED;
        };
    }

    /** Fills the pattern with each token class's count column and price column. */
    private static String eachClass(String pattern, String separator) {
        return Stream.of(TokenClass.values())
                .map(each -> pattern.formatted(each.unit(), each.priceColumn()))
                .collect(joining(separator));
    }
}
