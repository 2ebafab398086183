package dev.plumbline.app.accounts;

import static java.util.stream.Collectors.joining;

import dev.plumbline.app.accounts.EntryFilter.Suspicion;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Dimension;
import dev.plumbline.ledger.Money;
import dev.plumbline.ledger.TokenClass;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns an entry filter into SQL. The verdict counts suspect entries by the conditions that list them. */
final class OwnEntries {

    private static final String CORRECTED = "EXISTS (SELECT FROM plumbline.ledger_entry fix WHERE fix.corrects = e.id)";

    /** Corrections are left out of the price check, as their amounts are differences. */
    private static final String CALL = "e.kind = 'usage' AND e.corrects IS NULL";

    /** It has a cost, and no correction has replaced the amount. */
    private static final String PRICED = "plumbline.excess_of(e) IS NOT NULL AND NOT " + CORRECTED;

    private static final String DECIMALS = Money.UNUSUAL_DECIMALS.entrySet().stream()
            .map(iso -> "WHEN '" + iso.getKey() + "' THEN " + iso.getValue())
            .collect(joining(" ", "CASE e.currency ", " ELSE 2 END"));

    /** An amount that is the exact cost rounded to its own last digit, the currency's at the coarsest, is not wrong. */
    private static final String MISPRICED =
            CALL + " AND plumbline.exceeds_rounding(plumbline.excess_of(e), greatest(min_scale(e.amount), " + DECIMALS
                    + ")) AND NOT " + CORRECTED;

    /** Until corrections have taken the charge back. */
    private static final String WRONG_SIGN = """
            e.kind <> 'usage' AND plumbline.has_wrong_sign(e)
            AND e.amount + (SELECT coalesce(sum(amount), 0) FROM plumbline.ledger_entry fix WHERE fix.corrects = e.id) > 0""";

    /** A call whose prices can be held against those of other calls. */
    static final String COMPARABLE = CALL + " AND e.model <> '' AND NOT " + CORRECTED;

    static final String PRICE_COLUMNS = eachClass("e.%2$s", ", ") + ", e.units, e.unit_prices";

    private static final String UNITS_AND_PRICES = "ARRAY[%s] || e.units, ARRAY[%s] || e.unit_prices"
            .formatted(eachClass("'%1$s'", ", "), eachClass("e.%2$s", ", "));

    /** The entry's prices, a row for each unit. */
    static final String PRICES = "unnest(" + UNITS_AND_PRICES + ") q (unit, price)";

    /** What the filter's odd prices added to the entry. NULL if it has none of them. */
    private static final String ODD_EXCESS = """
            (SELECT sum(q.count * (q.price - r.usual))
             FROM unnest(%s, ARRAY[%s] || e.unit_counts) q (unit, price, count)
             JOIN unnest(:odd_models::text[], :odd_units::text[], :odd_prices::numeric[], :usual_prices::numeric[],
                         :odd_from::timestamptz[], :odd_to::timestamptz[]) r (model, unit, price, usual, first_at, last_at)
                 USING (unit, price)
             WHERE r.model = e.model AND e.used_at BETWEEN r.first_at AND r.last_at AND q.count <> 0)""".formatted(UNITS_AND_PRICES, eachClass("e.%1$s * 0.000001", ", "));

    /** Of a row of charge_group. */
    static final String MAY_BE_MISPRICED = "mispriced OR plumbline.exceeds_rounding(rounding, " + DECIMALS + ")";

    private static final String GROUPS = "plumbline.charge_groups(:from, :to, nullif(ARRAY[:account::text], '{NULL}'))";

    private OwnEntries() {}

    static Sql select(String columns, EntryFilter filter) {
        // An earlier twin may lie just before the period.
        String start = filter.suspicion() == Suspicion.REPEATED
                ? ":start::timestamptz - plumbline.longest_gap_of_twins()"
                : ":start";
        Sql sql = bind(
                        Sql.of("SELECT " + columns + " FROM plumbline.ledger_entry e"),
                        filter.accountId(),
                        filter.period())
                .then("WHERE e.account_id = :account AND e.used_at >= " + start + " AND e.used_at < :end")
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
        List<OddPrice.Rate> odd = filter.oddRates();
        return sql.then("AND " + condition(filter.suspicion()))
                .with("odd_models", each(odd, OddPrice.Rate::model))
                .with("odd_units", each(odd, OddPrice.Rate::unit))
                .with("odd_prices", each(odd, OddPrice.Rate::charged))
                .with("usual_prices", each(odd, OddPrice.Rate::usual))
                .with("odd_from", each(odd, OddPrice.Rate::from))
                .with("odd_to", each(odd, OddPrice.Rate::to));
    }

    /** The suspected repeats of an account, or of all accounts. */
    static Sql repeats(@Nullable String accountId, DayRange period) {
        return bind(Sql.file(OwnEntries.class, "repeats"), accountId, period);
    }

    /** The id, account_id, day and amount at stake of each entry that is suspect. Of twins, that is the later one. */
    static Sql suspects(EntryFilter filter) {
        Suspicion suspicion = Objects.requireNonNull(filter.suspicion());
        if (suspicion == Suspicion.REPEATED) {
            return laterTwins(filter.accountId(), filter.period());
        }
        String amount =
                switch (suspicion) {
                    case MISPRICED -> "plumbline.excess_of(e)";
                    case ODD_PRICE -> ODD_EXCESS;
                    default -> "e.amount";
                };
        return select("e.id, e.account_id, e.day, " + amount + " AS amount", filter);
    }

    /**
     * The account_id and day of all that may be suspect, in one account or in all. It reads few entries, or none.
     * {@link OddPrices} finds those of its own check.
     */
    static Sql candidates(Suspicion suspicion, @Nullable String accountId, DayRange period) {
        String groups = "SELECT account_id, day FROM " + GROUPS + " e WHERE ";
        return switch (suspicion) {
            case REPEATED -> laterTwins(accountId, period);
            case MISPRICED -> bind(Sql.of(groups + MAY_BE_MISPRICED), accountId, period);
            case UNUSABLE_PRICE -> bind(Sql.of(groups + "unusable"), accountId, period);
            case WRONG_SIGN ->
                bind(Sql.of("SELECT account_id, day FROM plumbline.ledger_entry e"), accountId, period)
                        .then("WHERE used_at >= :start AND used_at < :end AND " + WRONG_SIGN)
                        .and("account_id = :account", "account", accountId);
            default -> throw new IllegalArgumentException("No query finds " + suspicion);
        };
    }

    private static Sql laterTwins(@Nullable String accountId, DayRange period) {
        return repeats(accountId, period).within("SELECT later_id AS id, account_id, day, amount FROM (", ") repeats");
    }

    private static Sql bind(Sql sql, @Nullable String accountId, DayRange period) {
        return sql.with("account", accountId)
                .with("from", period.from())
                .with("to", period.to())
                .with("start", period.start())
                .with("end", period.end());
    }

    private static String condition(Suspicion suspicion) {
        String open =
                " AND NOT EXISTS (SELECT FROM plumbline.dismissed_suspicion d WHERE d.entry_id = e.id AND d.kind = '"
                        + suspicion.name().toLowerCase(Locale.ROOT) + "')";
        return switch (suspicion) {
            case MISPRICED -> MISPRICED + open;
            // An amount that disagrees with its own prices was not charged at them, odd or not.
            case ODD_PRICE ->
                COMPARABLE + " AND e.model = ANY (:odd_models::text[]) AND " + ODD_EXCESS + " IS NOT NULL AND ("
                        + MISPRICED + ") IS NOT TRUE" + open;
            // Whatever its statistics say, ARRAY makes the server find the pairs once, and IS TRUE makes it hash them.
            case REPEATED ->
                "(e.id IN (SELECT unnest(ARRAY(SELECT unnest(ARRAY[earlier_id, later_id]) FROM ("
                        + Sql.file(OwnEntries.class, "repeats").text() + ") repeats)))) IS TRUE";
            case WRONG_SIGN -> WRONG_SIGN + open;
            case UNUSABLE_PRICE -> "plumbline.has_unusable_price(e) AND NOT " + CORRECTED + open;
            case UNCHECKED -> CALL + " AND NOT (" + PRICED + ")";
            case UNCHECKED_FOR_REPEATS -> CALL + " AND e.amount > 0 AND NOT plumbline.is_distinctive(e)";
            case DISMISSED -> "EXISTS (SELECT FROM plumbline.dismissed_suspicion d WHERE d.entry_id = e.id)";
        };
    }

    private static List<Object> each(List<OddPrice.Rate> rates, Function<OddPrice.Rate, Object> part) {
        return rates.stream().map(part).toList();
    }

    /** Fills the pattern with each token class's count column and price column. */
    private static String eachClass(String pattern, String separator) {
        return Stream.of(TokenClass.values())
                .map(each -> pattern.formatted(each.unit(), each.priceColumn()))
                .collect(joining(separator));
    }
}
