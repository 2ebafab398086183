package dev.plumbline.cli;

import dev.plumbline.app.Operations;
import dev.plumbline.app.Session;
import dev.plumbline.app.drift.CellColumns;
import dev.plumbline.app.drift.Rebuild;
import dev.plumbline.app.drift.RebuildColumns;
import dev.plumbline.app.drift.RebuildScope;
import dev.plumbline.app.drift.SummaryCell;
import dev.plumbline.app.tables.Column;
import dev.plumbline.app.tables.Json;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.app.tables.Sheet;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(name = "rebuild", description = "Set a period's daily summaries right, while the workers go on.")
final class RebuildCommand implements Command {

    private static final String SHOWN = "projection account day dimension currency before after change";

    /** Named as a finished rebuild's cells are. */
    private static final List<Column<SummaryCell>> PREVIEW = List.of(
            CellColumns.PROJECTION,
            CellColumns.ACCOUNT,
            CellColumns.ACCOUNT_NAME,
            CellColumns.DAY,
            CellColumns.DIMENSION,
            CellColumns.CURRENCY,
            Column.money("before", "Before", cell -> cell.summary().amount(), SummaryCell::currency),
            Column.money("after", "After", cell -> cell.ledger().amount(), SummaryCell::currency),
            Column.money("change", "Change", cell -> cell.difference().amount().negate(), SummaryCell::currency),
            Column.count(
                    "entriesBefore", "Entries before", cell -> cell.summary().entries()),
            Column.count("entriesAfter", "Entries after", cell -> cell.ledger().entries()),
            Column.count("tokensBefore", "Tokens before", cell -> cell.summary().tokens()),
            Column.count("tokensAfter", "Tokens after", cell -> cell.ledger().tokens()));

    @Mixin
    private Period period;

    @Option(names = "--account", paramLabel = "ID", description = "Rebuild this account alone.")
    private @Nullable String accountId;

    @Option(
            names = "--remove-uncovered",
            description = "Instead, remove what was loaded into the period's summaries before the ledger covered it.")
    private boolean removeUncovered;

    @Mixin
    private ReasonOrDryRun intent;

    @Override
    public int run(Context context) {
        intent.check();
        var scope = removeUncovered
                ? RebuildScope.ofUncovered(period.days(), accountId)
                : RebuildScope.of(period.days(), accountId);
        try (Session session = context.session()) {
            Operations operations = session.requireOperations();
            if (!removeUncovered) {
                session.books()
                        .notCovered(scope.period(), accountId)
                        .ifPresent(days -> context.tell("Summaries from before the ledger stay (" + days
                                + "); --remove-uncovered removes them."));
            }
            if (intent.dryRun && removeUncovered) {
                List<SummaryCell> cells = operations.repairs().preview(scope);
                preview(Rows.of(cells), cells::size, context.output());
            } else if (intent.dryRun) {
                var scan = new DriftScan(session, scope.period(), accountId, cell -> true);
                preview(scan, scan::listed, context.output());
            } else {
                session.login().require(scope.permission());
                Rebuild done = operations.repairs().rebuild(scope, intent.reason, context.progress("Rebuilding"));
                report(
                        done,
                        new Sheet<>(
                                "Changed cells",
                                RebuildColumns.CELLS,
                                operations.rebuilds().cells(done.id())),
                        context.output());
            }
            return Plumbline.FINE;
        }
    }

    private static void preview(Rows<SummaryCell> rows, LongSupplier listed, Output output) {
        var cells = new Sheet<>("Cells that would change", PREVIEW, rows);
        switch (output.format()) {
            case CSV -> output.rows(cells);
            case JSON ->
                output.object(json -> {
                    json.writeBooleanField("dryRun", true);
                    Output.field(json, "rows", cells);
                });
            case TABLE -> {
                output.section(cells, SHOWN);
                output.line("A rebuild would change " + Output.count(listed.getAsLong(), "cell")
                        + ". Nothing was changed.");
            }
        }
    }

    private static void report(Rebuild done, Sheet<?> cells, Output output) {
        switch (output.format()) {
            case CSV -> output.rows(cells);
            case JSON ->
                output.object(json -> {
                    json.writeBooleanField("dryRun", false);
                    Json.writeFields(RebuildColumns.RUNS, done, json);
                    Output.field(json, "rows", cells);
                });
            case TABLE -> {
                output.section(cells, SHOWN);
                output.line("Rebuild " + done.id() + " changed " + Output.count(done.cellsChanged(), "cell")
                        + " and settled " + Output.count(done.messagesSettled(), "message") + ".");
            }
        }
    }
}
