package dev.plumbline.cli;

import dev.plumbline.app.outside.CounterLine;
import dev.plumbline.app.outside.Counters;
import dev.plumbline.app.tables.Sheet;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.Option;

@CommandLine.Command(
        name = "counters",
        description = {
            "Compare an outside source's running totals with their log.",
            "Exits with 1 on a difference, and with 2 if no counter could be compared."
        })
final class CountersCommand implements Command {
    @Option(names = "--all", description = "Also list the counters that agree.")
    private boolean all;

    @Option(
            names = "--read-anew",
            paramLabel = "COUNTER:ID",
            description =
                    "From now on, compare only the change of this one, such as team:core. For one that was set by hand.")
    private List<String> anew = new ArrayList<>();

    @Override
    public int run(Context context) {
        Counters.Report report = context.session().get(Counters.class).readAnew(Set.copyOf(anew));
        Sheet<CounterLine> rows =
                Sheet.of("Counters", CounterLine.COLUMNS, all ? report.lines() : report.notAgreeing());
        Output output = context.output();
        output.parts(
                rows,
                json -> {
                    Output.field(json, "rows", rows);
                    Output.texts(json, "compared", report.compared());
                    Output.texts(json, "notChecked", report.unchecked());
                },
                () -> {
                    output.section(rows, "counter id name basisText counted log difference statusText");
                    output.line(report.conclusion());
                });
        if (output.format() != Output.Format.TABLE
                && (report.comparedNothing() || !report.unchecked().isEmpty())) {
            context.tell(report.conclusion());
        }
        if (report.comparedNothing()) {
            return Plumbline.ERROR;
        }
        return report.alarming().isEmpty() ? Plumbline.FINE : Plumbline.NEEDS_ATTENTION;
    }
}
