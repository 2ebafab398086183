package dev.plumbline.cli;

import dev.plumbline.app.Session;
import dev.plumbline.app.months.AccountCodes;
import dev.plumbline.app.months.Check;
import dev.plumbline.app.months.Closing;
import dev.plumbline.app.months.Closings;
import dev.plumbline.app.months.LateEntries;
import dev.plumbline.app.months.Month;
import dev.plumbline.app.months.MonthColumns;
import dev.plumbline.app.months.Total;
import dev.plumbline.app.requests.Request;
import dev.plumbline.app.requests.RequestColumns;
import dev.plumbline.app.requests.Requests;
import dev.plumbline.app.tables.Column;
import dev.plumbline.app.tables.Json;
import dev.plumbline.app.tables.Sheet;
import java.time.YearMonth;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The commands under {@code month} that change something. */
final class MonthChanges {
    private MonthChanges() {}

    /** The preview of a close, for its requester and for its approver. */
    static void preview(Output output, Closing closing, Check suspects, boolean needsApproval, String ending) {
        List<Check> checks =
                Stream.concat(closing.checklist().stream(), Stream.of(suspects)).toList();
        Sheet<Check> checklist = Sheet.of("Checklist", MonthColumns.OF_CHECKS, checks);
        Sheet<Total> totals = Sheet.of("Totals", MonthColumns.OF_TOTALS, closing.own());
        Sheet<Total> adjustments = Sheet.of("Prior-period adjustments", MonthColumns.OF_TOTALS, closing.adjustments());
        output.parts(
                Sheet.of("Totals", MonthColumns.OF_TOTALS, closing.totals()),
                json -> {
                    json.writeBooleanField("dryRun", true);
                    json.writeStringField("month", closing.month().toString());
                    json.writeBooleanField("blocked", closing.obstacle().isPresent());
                    json.writeBooleanField("needsApproval", needsApproval);
                    Output.field(json, "checklist", checklist);
                    Output.field(json, "totals", totals);
                    Output.field(json, "adjustments", adjustments);
                },
                () -> {
                    output.section(checklist, "result text");
                    output.section(totals);
                    output.section(adjustments);
                    output.line(closing.headline());
                    output.line((closing.obstacle().isPresent() ? "It cannot be closed yet." : ending)
                            + " Nothing was changed.");
                });
    }

    /** A command that is given a reason shows no preview, so the totals and the checklist's notes come with the result. */
    static void result(Output output, Request request, Closing closing) {
        List<String> cautions = closing.texts(Check.Result.NOTE);
        Sheet<Total> totals = Sheet.of("Totals", MonthColumns.OF_TOTALS, closing.own());
        Sheet<Total> adjustments = Sheet.of("Prior-period adjustments", MonthColumns.OF_TOTALS, closing.adjustments());
        output.parts(
                Sheet.of("Request", RequestColumns.OF_REQUESTS, List.of(request)),
                json -> {
                    Json.writeFields(RequestColumns.OF_REQUESTS, request, json);
                    Output.texts(json, "cautions", cautions);
                    Output.field(json, "totals", totals);
                    Output.field(json, "adjustments", adjustments);
                },
                () -> {
                    output.section(totals);
                    output.section(adjustments);
                    output.line(request.outcome());
                    cautions.forEach(output::line);
                });
    }

    private abstract static class OfMonth implements Command {
        @Parameters(paramLabel = "YYYY-MM", description = MonthCommands.MONTH)
        private String month = "";

        @Mixin
        ReasonOrDryRun intent;

        abstract int run(YearMonth wanted, Context context);

        @Override
        public int run(Context context) {
            intent.check();
            return run(Month.parse(month), context);
        }
    }

    @CommandLine.Command(
            name = "close",
            description = "Ask to close a month. A dry run shows the checklist, and exits with 1 if it blocks.")
    static final class CloseMonth extends OfMonth {
        @Override
        int run(YearMonth month, Context context) {
            Closings closings = context.session().get(Closings.class);
            Closings.Draft draft = closings.preview(month, context.progress("Comparing the summaries with the ledger"));
            if (intent.dryRun) {
                preview(
                        context.output(),
                        draft.closing(),
                        closings.suspects(month),
                        draft.needsApproval(),
                        draft.approval());
                return draft.closing().obstacle().isPresent() ? Plumbline.NEEDS_ATTENTION : Plumbline.FINE;
            }
            result(context.output(), closings.submit(draft, intent.reason), draft.closing());
            return Plumbline.FINE;
        }
    }

    @CommandLine.Command(
            name = "reopen",
            description = "Ask to reopen the latest closed month. Its close stays on record.")
    static final class Reopen extends OfMonth {
        @Override
        int run(YearMonth month, Context context) {
            Session session = context.session();
            Requests requests = session.get(Requests.class);
            Requests.Draft draft = requests.preview(session.get(Closings.class).reopening(month));
            if (intent.dryRun) {
                PlanOutput.preview(context.output(), draft.plan(), draft.needsApproval(), draft.approval());
            } else {
                PlanOutput.result(
                        context.output(),
                        requests.submit(draft, "", intent.reason),
                        draft.plan().cautions());
            }
            return Plumbline.FINE;
        }
    }

    @CommandLine.Command(
            name = "mark-seen",
            description = "Record that a month's late entries have been seen. Later ones are reported again.")
    static final class MarkSeen extends OfMonth {
        @Override
        int run(YearMonth month, Context context) {
            LateEntries late = context.session().get(LateEntries.class);
            LateEntries.Sighting sighting = late.preview(month);
            if (!intent.dryRun) {
                late.markSeen(sighting, intent.reason);
            }
            context.output()
                    .one(
                            List.of(
                                    Column.flag("dryRun", "Dry run", any -> intent.dryRun),
                                    Column.count("entries", "Entries", LateEntries.Count::unseen)),
                            sighting.count(),
                            intent.dryRun
                                    ? sighting.inWords() + " Nothing was changed."
                                    : "The late entries of " + Month.name(month)
                                            + " are marked as seen. A later close reports them all the same.");
            return Plumbline.FINE;
        }
    }

    @CommandLine.Command(
            name = "set-codes",
            description = "Set the journal's account codes, for months that close from now on.")
    static final class SetCodes implements Command {
        private static final List<Column<AccountCodes.Change>> COLUMNS = List.of(
                Column.text("line", "Line", AccountCodes.Change::purpose),
                Column.text("before", "Before", AccountCodes.Change::before),
                Column.text("after", "After", AccountCodes.Change::after));

        @Parameters(
                paramLabel = "LINE=CODE",
                arity = "1..*",
                description = "As usage=4000. `month codes` lists the lines. An empty code removes it.")
        private Map<String, String> wanted = new LinkedHashMap<>();

        @Mixin
        private ReasonOrDryRun intent;

        @Override
        public int run(Context context) {
            intent.check();
            AccountCodes codes = context.session().get(AccountCodes.class);
            List<AccountCodes.Change> changes = codes.preview(wanted);
            if (!intent.dryRun) {
                codes.set(changes, intent.reason);
            }
            Output output = context.output();
            Sheet<AccountCodes.Change> sheet = Sheet.of("Changes", COLUMNS, changes);
            output.parts(
                    sheet,
                    json -> {
                        json.writeBooleanField("dryRun", intent.dryRun);
                        Output.field(json, "changes", sheet);
                    },
                    () -> {
                        changes.forEach(change -> output.line(change.inWords()));
                        output.line(
                                intent.dryRun
                                        ? "Nothing was changed."
                                        : "The codes are set. Closed months keep theirs.");
                    });
            return Plumbline.FINE;
        }
    }
}
