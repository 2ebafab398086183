package dev.plumbline.cli;

import dev.plumbline.app.deadletters.DeadLetterGroup;
import dev.plumbline.app.deadletters.DeadLetterPlan;
import dev.plumbline.app.deadletters.DeadLetters;
import dev.plumbline.app.tables.Column;
import dev.plumbline.app.tables.Json;
import dev.plumbline.db.Problem;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Previews an action on dead letters and, given a reason, carries it out on exactly those. */
abstract class DeadLetterAction implements Command {

    /**
     * What was done.
     *
     * @param auditId null if nothing matched
     * @param left how many of the matching ones were not taken
     * @param progress null unless a requeue was waited for
     */
    private record Result(
            @Nullable Long auditId,
            long messages,
            long covered,
            long left,
            long refused,
            String remarks,
            DeadLetters.@Nullable Progress progress) {}

    private static final List<Column<Result>> RESULT = List.of(
            Column.flag("dryRun", "Dry run", result -> false),
            Column.count("auditId", "Audit id", Result::auditId),
            Column.count("messages", "Messages", Result::messages),
            Column.count("covered", "Covered", Result::covered),
            Column.count("left", "Left", Result::left),
            Column.count("succeeded", "Succeeded", DeadLetters.Progress::succeeded)
                    .of(Result::progress),
            Column.count("failedAgain", "Failed again", DeadLetters.Progress::failedAgain)
                    .of(Result::progress),
            Column.count("waiting", "Waiting", DeadLetters.Progress::waiting).of(Result::progress),
            Column.text("remarks", "Remarks", Result::remarks));

    private static final List<Column<DeadLetterPlan>> PLAN = List.of(
            Column.flag("dryRun", "Dry run", plan -> true),
            Column.count("messages", "Messages", DeadLetterPlan::messages),
            Column.count("covered", "Covered", DeadLetterPlan::covered));

    private final DeadLetterPlan.Action action;
    private final String done;

    @Mixin
    private DeadLetterOptions options;

    @Mixin
    private ReasonOrDryRun intent;

    @Option(names = "--limit", paramLabel = "N", description = "Take only the N oldest, to try a few first.")
    private @Nullable Long limit;

    DeadLetterAction(DeadLetterPlan.Action action, String done) {
        this.action = action;
        this.done = done;
    }

    /** How the messages fared, for an action that can be waited for. */
    DeadLetters.@Nullable Progress follow(DeadLetters deadLetters, long auditId) {
        return null;
    }

    @Override
    public int run(Context context) {
        options.requireAChoice();
        intent.check();
        if (limit != null && limit < 1) {
            throw Problem.badInput("--limit must be at least 1.");
        }
        DeadLetters deadLetters = context.session().get(DeadLetters.class);
        DeadLetterPlan plan = deadLetters.preview(action, options.filter(deadLetters));
        Optional<String> denial = deadLetters.denial();
        if (!intent.dryRun && denial.isPresent()) {
            throw Problem.badInput(denial.get());
        }
        if (intent.dryRun) {
            preview(plan, context.output());
            return Plumbline.FINE;
        }
        Result result = carryOut(deadLetters, plan);
        context.output().one(RESULT, result, sentence(result));
        return result.refused > 0 ? Plumbline.NEEDS_ATTENTION : Plumbline.FINE;
    }

    private Result carryOut(DeadLetters deadLetters, DeadLetterPlan plan) {
        if (plan.messages() == 0) {
            return new Result(null, 0, 0, 0, 0, "", null);
        }
        DeadLetters.Outcome outcome = deadLetters.carryOut(plan, intent.reason, limit);
        return new Result(
                outcome.auditId(),
                outcome.messages(),
                outcome.covered(),
                outcome.left(),
                outcome.refused(),
                outcome.remarks(),
                follow(deadLetters, outcome.auditId()));
    }

    private String sentence(Result result) {
        if (result.auditId == null) {
            return "No dead letter matches. Nothing was changed.";
        }
        String sentence = done + " " + Output.count(result.messages, "message")
                + (result.left > 0 ? " and left " + result.left + "." : ".");
        if (result.covered > 0) {
            sentence += " A rebuild had already counted " + result.covered + " of them.";
        }
        if (result.progress != null) {
            sentence += " Succeeded: " + result.progress.succeeded() + ". Failed again: "
                    + result.progress.failedAgain() + ". Waiting: " + result.progress.waiting() + ".";
        }
        return (sentence + " " + result.remarks).strip();
    }

    private void preview(DeadLetterPlan plan, Output output) {
        var groups = DeadLettersCommand.sheet(plan.groups());
        output.parts(
                groups,
                json -> {
                    Json.writeFields(PLAN, plan, json);
                    Output.field(json, "groups", groups);
                },
                () -> {
                    boolean unbilled = plan.groups().stream().anyMatch(DeadLetterGroup::isUnbilled);
                    output.section(
                            groups,
                            "group messages covered accounts heldBack" + (unbilled ? " notBilled" : "")
                                    + " cause error");
                    boolean few = limit != null && limit < plan.messages();
                    if (few) {
                        output.line("For all " + Output.count(plan.messages(), "message") + ", not only the oldest:");
                    }
                    if (plan.messages() > 0) {
                        plan.effects().forEach(output::line);
                    }
                    String some = few ? "the oldest " + limit + " of these " : "";
                    output.line("This would " + action.name().toLowerCase(Locale.ROOT) + " " + some
                            + Output.count(plan.messages(), "message") + ". Nothing was changed.");
                });
    }

    @CommandLine.Command(name = "requeue", description = "Have them delivered again.")
    static final class Requeue extends DeadLetterAction {

        @Option(
                names = "--wait",
                paramLabel = "SECONDS",
                description = "Wait up to this long for a worker to try each, and tell how they fared.")
        private int seconds;

        Requeue() {
            super(DeadLetterPlan.Action.REQUEUE, "Requeued");
        }

        @Override
        DeadLetters.@Nullable Progress follow(DeadLetters deadLetters, long auditId) {
            return seconds > 0 ? deadLetters.awaitFirstAttempts(auditId, Duration.ofSeconds(seconds)) : null;
        }
    }

    @CommandLine.Command(name = "discard", description = "Set them aside. The record stays, and `restore` undoes it.")
    static final class Discard extends DeadLetterAction {
        Discard() {
            super(DeadLetterPlan.Action.DISCARD, "Discarded");
        }
    }

    @CommandLine.Command(name = "restore", description = "Make discarded ones dead letters again.")
    static final class Restore extends DeadLetterAction {
        Restore() {
            super(DeadLetterPlan.Action.RESTORE, "Restored");
        }
    }
}
