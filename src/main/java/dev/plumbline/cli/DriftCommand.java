package dev.plumbline.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.plumbline.app.Session;
import dev.plumbline.app.drift.CellColumns;
import dev.plumbline.app.drift.ComparisonBasis;
import dev.plumbline.app.drift.Drift;
import dev.plumbline.app.drift.DriftFilter;
import dev.plumbline.app.drift.DriftRecord;
import dev.plumbline.app.drift.DriftReport;
import dev.plumbline.app.drift.DriftScan;
import dev.plumbline.app.drift.DriftTotal;
import dev.plumbline.app.drift.Reconciliation;
import dev.plumbline.app.drift.SummaryCell;
import dev.plumbline.app.drift.TotalColumns;
import dev.plumbline.app.tables.Export;
import dev.plumbline.app.tables.Sheet;
import dev.plumbline.db.Problem;
import dev.plumbline.ledger.DayRange;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(
        name = "drift",
        description = {
            "Compare the daily summaries with the ledger.",
            "Exits with 1 if a difference is unexplained or dead-lettered and nobody has accepted it,"
                    + " or if a source has rows with no readable day. Exits with 2 if nothing could be compared."
                    + " Filters narrow the rows, never the totals or the exit code."
        })
final class DriftCommand implements Command {

    @Mixin
    private Period period;

    @Option(names = "--account", paramLabel = "ID", description = "Compare this account alone.")
    private @Nullable String accountId;

    @Mixin
    private DifferenceOptions differences;

    @Option(names = "--full", description = "Recompute from the entries, using nothing remembered.")
    private boolean full;

    @Option(
            names = "--trend",
            description =
                    "Show instead how many of the period's differences the recorded checks saw on each of the last 28 days.")
    private boolean trend;

    @Option(names = "--export", paramLabel = "FILE", description = "Write the rows to a .csv or .xlsx file instead.")
    private @Nullable Path export;

    @Option(names = "--report", paramLabel = "FILE", description = "Also write the reconciliation report, as .xlsx.")
    private @Nullable Path reportFile;

    @Mixin
    private Overwriting overwriting;

    @Override
    public int run(Context context) {
        DayRange days = period.days();
        if (trend) {
            if (full
                    || accountId != null
                    || export != null
                    || reportFile != null
                    || !differences.filter(context.session().drift()).equals(DriftFilter.ALL)) {
                throw Problem.badInput("--trend takes only the period.");
            }
            context.output()
                    .rows(Sheet.of(
                            "Trend",
                            DriftRecord.TREND,
                            context.session().get(DriftRecord.class).trend(days)));
            return Plumbline.FINE;
        }
        if (export != null) {
            overwriting.check(export, CellColumns.WITH_ACCEPTANCE);
        }
        Session session = context.session();
        DriftScan scan = compare(session, days, context);
        var rows = new Sheet<>("Differences", CellColumns.WITH_ACCEPTANCE, scan).withDaysIn(session.dayZone());
        if (export != null) {
            context.tell(
                    "Wrote " + Output.count(Export.toFile(export, rows, done -> {}), "row") + " to " + export + ".");
        }
        print(
                context.output(),
                export == null ? rows : null,
                scan,
                session.drift().knowsCauses());
        DriftReport report = scan.report();
        boolean incomplete =
                report.comparedNothing() || !report.basis().unreadable().isEmpty();
        if (incomplete && context.output().format() != Output.Format.TABLE) {
            context.tell(Reconciliation.conclusion(report));
        }
        if (report.comparedNothing()) {
            return Plumbline.ERROR;
        }
        return report.alarms() ? Plumbline.NEEDS_ATTENTION : Plumbline.FINE;
    }

    /** A reconciliation report needs every difference in memory, and the printed rows then come from the same comparison. */
    private DriftScan compare(Session session, DayRange days, Context context) {
        Drift drift = full ? session.drift().full() : session.drift();
        DriftFilter filter = differences.filter(drift);
        if (reportFile == null) {
            return drift.differences(days, accountId, filter);
        }
        Path workbook = overwriting.workbook(reportFile);
        DriftReport report = drift.report(days, accountId);
        session.reconciliation().export(report, workbook, rows -> {});
        context.tell("Wrote the reconciliation report to " + workbook + ".");
        return DriftScan.of(report, filter);
    }

    /** The totals come last, because the rows are printed as they are found. */
    private static void print(Output output, @Nullable Sheet<SummaryCell> rows, DriftScan scan, boolean causesKnown) {
        switch (output.format()) {
            case CSV -> output.rows(rows == null ? totals(scan) : rows);
            case JSON ->
                output.object(json -> {
                    if (rows != null) {
                        Output.field(json, "rows", rows);
                    }
                    Output.field(json, "totals", totals(scan));
                    if (scan.report().basis().isOutside()) {
                        write(scan.report().basis(), json);
                    }
                    if (scan.report().notCovered() != null) {
                        json.writeObjectFieldStart("notCovered");
                        json.writeStringField(
                                "from", scan.report().notCovered().from().toString());
                        json.writeStringField(
                                "to", scan.report().notCovered().to().toString());
                        json.writeEndObject();
                    }
                });
            case TABLE -> {
                if (rows != null) {
                    output.section(
                            rows, "projection account day dimension currency ledger summary difference outlookText");
                }
                output.section(
                        totals(scan),
                        "projection currency entries ledger " + (causesKnown ? "inFlight deadLettered " : "")
                                + "unexplained summary"
                                + (scan.report().basis().authoritative() ? " overstated understated" : ""));
                DriftReport report = scan.report();
                output.line(Reconciliation.whatTotalsHold(report));
                List<DriftTotal> apart = report.totals().stream()
                        .filter(total ->
                                total.internal().cells() + total.accepted().cells() > 0)
                        .toList();
                output.section(
                        Sheet.of("Counted apart", TotalColumns.ALL, apart),
                        "projection currency internalOverstated internalUnderstated acceptedOverstated acceptedUnderstated");
                if (report.notCovered() != null) {
                    output.line(report.basis().notCovered() + ", and so in no total: " + report.notCovered() + ".");
                }
                output.line(Reconciliation.conclusion(report));
            }
        }
    }

    private static void write(ComparisonBasis basis, JsonGenerator json) throws IOException {
        json.writeStringField("dayZone", basis.dayZone().getId());
        Output.texts(json, "compared", basis.summaryTables());
        Output.texts(json, "notCompared", basis.otherTables());
        json.writeObjectFieldStart("unreadable");
        for (var table : new TreeMap<>(basis.unreadable()).entrySet()) {
            json.writeNumberField(table.getKey(), table.getValue());
        }
        json.writeEndObject();
    }

    private static Sheet<?> totals(DriftScan scan) {
        return Sheet.of("Totals", TotalColumns.ALL, scan.report().totals());
    }
}
