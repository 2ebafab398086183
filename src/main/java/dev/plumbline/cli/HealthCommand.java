package dev.plumbline.cli;

import dev.plumbline.app.Session;
import dev.plumbline.app.health.Finding;
import dev.plumbline.app.health.Health;
import dev.plumbline.app.health.SourceHealth;
import dev.plumbline.app.health.SourceReport;
import dev.plumbline.app.tables.Sheet;
import dev.plumbline.db.Problem;
import dev.plumbline.ledger.DayRange;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

@CommandLine.Command(name = "health", description = "Look for faults that raise no error. Exits with 1 on a finding.")
final class HealthCommand implements Command {

    private static final int LONGEST = 3_660;

    @Option(names = "--days", paramLabel = "N", description = "Check only the last N days of the ledger. Default: all.")
    private @Nullable Integer days;

    @Option(names = "--quick", description = "Leave the ledger out: check messages, workers and rebuilds only.")
    private boolean quick;

    @Override
    public int run(Context context) {
        if (days != null && (days < 1 || days > LONGEST)) {
            throw Problem.badInput("--days must be from 1 to " + LONGEST + ".");
        }
        Session session = context.session();

        DayRange period = quick ? null : days == null ? DayRange.ALL_TIME : session.recent(days, null);
        if (session.offers(SourceHealth.class)) {
            SourceHealth source = session.get(SourceHealth.class);
            return report(period == null ? source.quick() : source.all(period, soFar -> {}), context);
        }
        Health health = session.get(Health.class);
        List<Finding> findings = period == null ? health.quick() : health.all(period);
        Output output = context.output();
        Sheet<Finding> sheet = Sheet.of("Findings", Health.COLUMNS, findings);
        output.parts(
                sheet,
                json -> {
                    json.writeBooleanField("healthy", findings.isEmpty());
                    Output.field(json, "findings", sheet);
                },
                () -> print(findings, period, output));
        return findings.isEmpty() ? Plumbline.FINE : Plumbline.NEEDS_ATTENTION;
    }

    private static int report(SourceReport report, Context context) {
        List<Finding> findings = report.findings();
        Output output = context.output();
        Sheet<Finding> sheet = Sheet.of("Findings", Health.COLUMNS, findings);
        output.parts(
                sheet,
                json -> {
                    json.writeBooleanField("healthy", findings.isEmpty() && !report.checkedNothing());
                    Output.field(json, "findings", sheet);
                    Output.texts(json, "checked", report.checked());
                    Output.texts(json, "notChecked", report.unchecked());
                },
                () -> {
                    print(findings, output);
                    report.checked().forEach(what -> output.line("Checked:      " + what));
                    report.unchecked().forEach(what -> output.line("Not checked:  " + what));
                    if (!report.checkedNothing()) {
                        output.line(counted(findings) + ".");
                    }
                });
        if (report.checkedNothing()) {
            context.tell("Nothing could be checked.");
            return Plumbline.ERROR;
        }
        return findings.isEmpty() ? Plumbline.FINE : Plumbline.NEEDS_ATTENTION;
    }

    private static String counted(List<Finding> findings) {
        return findings.isEmpty() ? "No findings" : Output.count(findings.size(), "finding");
    }

    private static void print(List<Finding> findings, Output output) {
        for (Finding finding : findings) {
            output.line((finding.critical() ? "CRITICAL  " : "WARNING   ") + finding.title());
            output.line("  Seen:   " + finding.seen());
            output.line("  Why:    " + finding.whyItMatters());
            output.line("  To do:  " + finding.whatToDo());
            output.line("");
        }
    }

    private static void print(List<Finding> findings, @Nullable DayRange period, Output output) {
        print(findings, output);
        output.line(counted(findings)
                + (period == null
                        ? ". The ledger was not checked."
                        : period.equals(DayRange.ALL_TIME)
                                ? ". The whole ledger was checked."
                                : ". The ledger was checked for " + period + "."));
    }
}
