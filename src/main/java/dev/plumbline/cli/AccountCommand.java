package dev.plumbline.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.plumbline.app.Session;
import dev.plumbline.app.accounts.Reply;
import dev.plumbline.app.accounts.Review;
import dev.plumbline.app.accounts.ReviewColumns;
import dev.plumbline.app.accounts.Verdict;
import dev.plumbline.app.drift.CellColumns;
import dev.plumbline.app.tables.Json;
import dev.plumbline.app.tables.Sheet;
import dev.plumbline.ledger.DayRange;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@CommandLine.Command(name = "account", description = "Tell whether an account's usage page and charges are right.")
final class AccountCommand implements Command {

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

    @Mixin
    private Overwriting overwriting;

    @Override
    public int run(Context context) {
        DayRange days = period.days();
        Session session = context.session();
        Review review = evidence == null
                ? session.disputes().review(id, days)
                : exportEvidence(session, days, evidence, context);
        Output output = context.output();
        output.parts(days(review), json -> write(review, json), () -> {
            if (reply == null) {
                print(review, output);
            } else {
                reply.write(review).lines().forEach(output::line);
            }
        });
        return Plumbline.FINE;
    }

    private Review exportEvidence(Session session, DayRange days, Path file, Context context) {
        Review review = session.disputes()
                .exportEvidence(id, days, overwriting.workbook(file), rows -> {})
                .review();
        context.tell("Wrote the evidence to " + file + ".");
        return review;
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
                review.basis().isOutside() ? ReviewColumns.SIDES : ReviewColumns.FIGURES,
                List.of(review)));
        output.section(days(review), "day entries ledger summary difference outlookText");
    }

    private void write(Review review, JsonGenerator json) throws IOException {
        Json.writeFields(ReviewColumns.ACCOUNT, review, json);
        Verdict verdict = review.verdict();
        json.writeObjectFieldStart("verdict");
        json.writeStringField("kind", verdict.kind().name().toLowerCase(Locale.ROOT));
        json.writeStringField("headline", verdict.headline());
        Output.field(json, "statements", Sheet.of("Statements", ReviewColumns.STATEMENTS, verdict.statements()));
        json.writeEndObject();
        Json.writeFields(ReviewColumns.FIGURES, review, json);
        if (review.charges().isPresent()) {
            Output.field(
                    json,
                    "counters",
                    Sheet.of(
                            "Counters",
                            ReviewColumns.COUNTERS,
                            review.charges().get().counters()));
        }
        Output.texts(json, "idsInOtherCase", review.idsInOtherCase());
        Output.field(json, "days", days(review));
        if (reply != null) {
            json.writeStringField("reply", reply.write(review));
        }
    }
}
