package dev.plumbline.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.plumbline.app.Session;
import dev.plumbline.app.accounts.Charges;
import dev.plumbline.app.accounts.Reply;
import dev.plumbline.app.accounts.Review;
import dev.plumbline.app.accounts.Verdict;
import dev.plumbline.app.drift.CellColumns;
import dev.plumbline.app.tables.Column;
import dev.plumbline.app.tables.Json;
import dev.plumbline.app.tables.Sheet;
import dev.plumbline.ledger.DayRange;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@CommandLine.Command(name = "account", description = "Tell whether an account's usage page and charges are right.")
final class AccountCommand implements Command {

    private static final List<Column<Review>> ACCOUNT = List.of(
            Column.text("account", "Account id", review -> review.account().id()),
            Column.text("accountName", "Account", review -> review.account().name()),
            Column.text("tenant", "Tenant", review -> review.account().tenant()),
            Column.text("currency", "Currency", review -> review.account().currency()),
            Column.day("from", "From (UTC)", review -> review.period().from()),
            Column.day("to", "To (UTC)", review -> review.period().to()),
            Column.time("asOf", "As of (UTC)", Review::asOf));

    private static final List<Column<Review>> FIGURES = List.of(
            Column.money("ledger", "Usage charged", review -> review.ledger().amount(), Review::currency),
            Column.money("summary", "Usage page", review -> review.shown().amount(), Review::currency),
            Column.money(
                    "overstated", "Overstated", review -> review.overstated().amount(), Review::currency),
            Column.money(
                    "understated", "Understated", review -> review.understated().amount(), Review::currency),
            Column.money("inFlight", "In flight", review -> review.inFlight().amount(), Review::currency),
            ofCharges("wallet", "Wallet", Charges::wallet),
            Column.money("cap", "Monthly cap", review -> review.account().monthlyCap(), Review::currency),
            ofCharges(
                    "counter",
                    "Counted this month",
                    charges -> charges.thisMonth().counted()));

    /** Where neither side is known to be right. */
    private static final List<Column<Review>> SIDES = List.of(
            Column.money("ledger", "Ledger", review -> review.ledger().amount(), Review::currency),
            Column.money("summary", "Summary", review -> review.shown().amount(), Review::currency),
            Column.money(
                    "overstated",
                    "Summary higher by",
                    review -> review.overstated().amount(),
                    Review::currency),
            Column.money(
                    "understated",
                    "Log higher by",
                    review -> review.understated().amount(),
                    Review::currency));

    private static final List<Column<Charges.Counter>> COUNTERS = List.of(
            Column.text("month", "Month", counter -> counter.month().toString()),
            Column.amount("counter", "Counter", Charges.Counter::counted),
            Column.amount("ledger", "Ledger", Charges.Counter::ledger));

    private static final List<Column<Verdict.Statement>> STATEMENTS = List.of(
            Column.text("text", "Statement", Verdict.Statement::text),
            Column.flag("inference", "Inference", Verdict.Statement::inference));

    @Parameters(paramLabel = "ID", description = "The account's id.")
    private String id = "";

    @Mixin
    private Period period;

    @Option(
            names = "--reply",
            paramLabel = "LANGUAGE",
            description = "Print a reply for the customer instead: english, spanish, italian, dutch or croatian.")
    private @Nullable Reply reply;

    @Option(names = "--evidence", paramLabel = "FILE", description = "Also write verdict, days and entries, as .xlsx.")
    private @Nullable Path evidence;

    private static Column<Review> ofCharges(String key, String header, Function<Charges, BigDecimal> amount) {
        return Column.money(
                key,
                header,
                review -> review.charges() == null ? null : amount.apply(review.charges()),
                Review::currency);
    }

    @Override
    public int run(Context context) {
        DayRange days = period.days();
        try (Session session = context.session()) {
            Review review = session.disputes().review(id, days);
            if (evidence != null) {
                session.disputes().exportEvidence(id, days, Output.workbook(evidence), rows -> {});
                context.tell("Wrote the evidence to " + evidence + ".");
            }
            Output output = context.output();
            switch (output.format()) {
                case CSV -> output.rows(days(review));
                case JSON -> output.object(json -> write(review, json));
                case TABLE -> {
                    if (reply == null) {
                        print(review, output);
                    } else {
                        reply.write(review).lines().forEach(output::line);
                    }
                }
            }
            return Plumbline.FINE;
        }
    }

    private static Sheet<?> days(Review review) {
        return Sheet.of("Days", CellColumns.ALL, review.cellsOf(review.page()))
                .withDaysIn(review.basis().dayZone());
    }

    private static void print(Review review, Output output) {
        output.line(review.account().name() + " (" + review.account().id() + "), " + review.period());
        output.line("");
        Verdict verdict = review.verdict();
        output.line(verdict.headline());
        verdict.statements().forEach(statement -> output.line("- " + statement.marked()));
        review.idsInOtherCase()
                .forEach(
                        other -> output.line(
                                "Account " + other
                                        + " is a separate account, whose id differs only in letter case. Run `plumbline account` on it too."));
        output.line("");
        output.section(Sheet.of(
                "Figures, in " + review.account().currency(),
                review.charges() == null ? SIDES : FIGURES,
                List.of(review)));
        output.section(days(review), "day entries ledger summary difference outlookText");
    }

    private void write(Review review, JsonGenerator json) throws IOException {
        Json.writeFields(ACCOUNT, review, json);
        Verdict verdict = review.verdict();
        json.writeObjectFieldStart("verdict");
        json.writeStringField("kind", verdict.kind().name().toLowerCase(Locale.ROOT));
        json.writeStringField("headline", verdict.headline());
        Output.field(json, "statements", Sheet.of("Statements", STATEMENTS, verdict.statements()));
        json.writeEndObject();
        Json.writeFields(FIGURES, review, json);
        if (review.charges() != null) {
            Output.field(
                    json,
                    "counters",
                    Sheet.of("Counters", COUNTERS, review.charges().counters()));
        }
        json.writeArrayFieldStart("idsInOtherCase");
        for (String other : review.idsInOtherCase()) {
            json.writeString(other);
        }
        json.writeEndArray();
        Output.field(json, "days", days(review));
        if (reply != null) {
            json.writeStringField("reply", reply.write(review));
        }
    }
}
