package dev.plumbline.cli;

import dev.plumbline.app.accounts.Reply;
import dev.plumbline.app.answers.Affected;
import dev.plumbline.app.answers.Incidents;
import dev.plumbline.app.tables.Export;
import dev.plumbline.app.tables.Sheet;
import dev.plumbline.ledger.DayRange;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(
        name = "incident",
        description = "List everyone whose usage page had a wrong figure, each with a reply.")
final class IncidentCommand implements Command {
    @Mixin
    private Period period;

    @Option(
            names = "--reply",
            paramLabel = "LANGUAGE",
            description = "The language of the replies: english (default), spanish, italian, dutch or croatian.")
    private Reply language = Reply.ENGLISH;

    @Option(
            names = "--export",
            paramLabel = "FILE",
            description = "Also write the list with its replies, as .csv or .xlsx.")
    private @Nullable Path export;

    @Mixin
    private Overwriting overwriting;

    @Override
    public int run(Context context) {
        DayRange days = period.days();
        if (export != null) {
            overwriting.check(export, Affected.columns(days, language));
        }
        Incidents.Report report = context.session().get(Incidents.class).report(days, context.progress("Comparing"));
        Sheet<Affected> accounts = report.sheet(language);
        if (export != null) {
            Export.toFile(export, accounts, rows -> {});
            context.tell("Wrote " + export + ".");
        }
        Output output = context.output();
        output.parts(
                accounts,
                json -> {
                    json.writeStringField("headline", report.headline());
                    Output.field(json, "rows", accounts);
                },
                () -> {
                    output.line(report.headline());
                    output.line(report.limit());
                    output.line("");
                    output.section(accounts, "account email currency days overstated understated status");
                });
        return Plumbline.FINE;
    }
}
