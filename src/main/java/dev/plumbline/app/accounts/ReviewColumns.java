package dev.plumbline.app.accounts;

import dev.plumbline.app.tables.Column;
import dev.plumbline.ledger.Money;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;

/** A review's figures, as commands and files name them. */
public final class ReviewColumns {

    public static final List<Column<Review>> ACCOUNT = List.of(
            Column.text("account", "Account id", review -> review.account().id()),
            Column.text("accountName", "Account", review -> review.account().name()),
            Column.text("tenant", "Tenant", review -> review.account().tenant()),
            Column.text("currency", "Currency", Review::currency),
            Column.day("from", "From (UTC)", review -> review.period().from()),
            Column.day("to", "To (UTC)", review -> review.period().to()),
            Column.time("asOf", "As of (UTC)", Review::asOf));

    public static final List<Column<Review>> FIGURES = List.of(
            money("ledger", "Usage charged", Review::ledger),
            money("summary", "Usage page", Review::shown),
            money("overstated", "Overstated", Review::overstated),
            money("understated", "Understated", Review::understated),
            money("inFlight", "In flight", Review::inFlight),
            ofCharges("wallet", "Wallet", Charges::wallet),
            Column.money("cap", "Monthly cap", review -> review.account().monthlyCap(), Review::currency),
            ofCharges(
                    "counter",
                    "Counted this month",
                    charges -> charges.thisMonth().counted()));

    /** The figures of an outside source, where neither side is known to be right. */
    public static final List<Column<Review>> SIDES = List.of(
            money("ledger", "Ledger", Review::ledger),
            money("summary", "Summary", Review::shown),
            money("overstated", "Summary higher by", Review::overstated),
            money("understated", "Log higher by", Review::understated));

    public static final List<Column<Charges.Counter>> COUNTERS = List.of(
            Column.text("month", "Month", counter -> counter.month().toString()),
            Column.amount("counter", "Counter", Charges.Counter::counted),
            Column.amount("ledger", "Ledger", Charges.Counter::ledger));

    public static final List<Column<Verdict.Statement>> STATEMENTS = List.of(
            Column.text("text", "Statement", Verdict.Statement::text),
            Column.flag("inference", "Inference", Verdict.Statement::inference));

    private ReviewColumns() {}

    private static Column<Review> money(String key, String header, Function<Review, Money> figure) {
        return Column.money(key, header, review -> figure.apply(review).amount(), Review::currency);
    }

    private static Column<Review> ofCharges(String key, String header, Function<Charges, BigDecimal> amount) {
        return Column.money(key, header, review -> review.charges().map(amount).orElse(null), Review::currency);
    }
}
