package dev.plumbline.cli;

import dev.plumbline.app.deadletters.DeadLetterEdits;
import dev.plumbline.app.deadletters.DeadLetters;
import dev.plumbline.app.deadletters.EditPlan;
import dev.plumbline.app.tables.Column;
import dev.plumbline.app.tables.Json;
import dev.plumbline.app.tables.Sheet;
import dev.plumbline.app.workspace.SystemText;
import dev.plumbline.db.Problem;
import dev.plumbline.ledger.Money;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@CommandLine.Command(name = "edit", description = "Give one that came from outside another payload, and requeue it.")
final class DeadLetterEdit implements Command {

    /** With no audit id, a dry run. */
    private record Result(EditPlan plan, @Nullable Long auditId, DeadLetters.@Nullable Progress progress) {

        EditPlan.@Nullable Billing billing() {
            return plan.billing();
        }
    }

    private static final List<Column<Result>> RESULT = List.of(
            Column.flag("dryRun", "Dry run", result -> result.auditId == null),
            Column.count("auditId", "Audit id", Result::auditId),
            Column.text(
                    "group", "Consumer group", result -> result.plan.letter().group()),
            Column.text("key", "Message", result -> result.plan.letter().key()),
            Column.text("before", "Before", result -> result.plan.letter().payload()),
            Column.text("after", "After", result -> result.plan.payload()),
            Column.text("obstacle", "Obstacle", result -> result.plan.obstacle()),
            Column.text("entry", "Entry", EditPlan.Billing::entryId).of(Result::billing),
            Column.flag("newEntry", "New entry", EditPlan.Billing::isNew).of(Result::billing),
            Column.text("account", "Account id", EditPlan.Billing::accountId).of(Result::billing),
            Column.money("amount", "Amount", Money::amount, Money::currency)
                    .of(EditPlan.Billing::amount)
                    .of(Result::billing),
            Column.text("currency", "Currency", Money::currency)
                    .of(EditPlan.Billing::amount)
                    .of(Result::billing),
            Column.count("succeeded", "Succeeded", DeadLetters.Progress::succeeded)
                    .of(Result::progress),
            Column.count("failedAgain", "Failed again", DeadLetters.Progress::failedAgain)
                    .of(Result::progress),
            Column.count("waiting", "Waiting", DeadLetters.Progress::waiting).of(Result::progress));

    @Parameters(paramLabel = "KEY", description = "A message key, as `list` prints it.")
    private String key = "";

    @Option(names = "--group", paramLabel = "GROUP", description = "Needed if it is a dead letter of several groups.")
    private @Nullable String group;

    @Option(names = "--payload", paramLabel = "TEXT", description = "The whole new payload.")
    private @Nullable String payload;

    @Option(names = "--file", paramLabel = "FILE", description = "A file in UTF-8 that holds the new payload.")
    private @Nullable Path file;

    @Option(names = "--wait", paramLabel = "SECONDS", description = "Wait up to this long for a worker to try it.")
    private int seconds;

    @Mixin
    private ReasonOrDryRun intent;

    @Override
    public int run(Context context) {
        String edited = edited();
        intent.check();
        var session = context.session();
        DeadLetterEdits edits = session.get(DeadLetterEdits.class);
        EditPlan plan = edits.preview(edits.open(group == null ? edits.groupOf(key) : group, key), edited);
        if (intent.dryRun) {
            print(new Result(plan, null, null), context.output());
            return plan.obstacle() == null ? Plumbline.FINE : Plumbline.NEEDS_ATTENTION;
        }
        long id = edits.carryOut(plan, intent.reason).auditId();
        DeadLetters.Progress progress =
                seconds > 0 ? session.get(DeadLetters.class).awaitFirstAttempts(id, Duration.ofSeconds(seconds)) : null;
        print(new Result(plan, id, progress), context.output());
        return progress != null && progress.failedAgain() > 0 ? Plumbline.NEEDS_ATTENTION : Plumbline.FINE;
    }

    private String edited() {
        if ((payload == null) == (file == null)) {
            throw Problem.badInput("Give the new payload with either --payload or --file.");
        }
        if (payload != null) {
            return SystemText.requireWhole("--payload", payload);
        }
        try {
            // Some editors put a byte order mark first, which no JSON reader takes.
            return Files.readString(Objects.requireNonNull(file)).replaceFirst("^\uFEFF", "");
        } catch (CharacterCodingException other) {
            throw Problem.badInput(file + " is not in UTF-8.");
        } catch (IOException unreadable) {
            throw Problem.badInput("Cannot read the file " + file + ".");
        }
    }

    private static void print(Result result, Output output) {
        EditPlan plan = result.plan;
        output.parts(
                Sheet.of("Result", RESULT, List.of(result)), json -> Json.writeFields(RESULT, result, json), () -> {
                    if (result.auditId == null) {
                        DeadLetterDetail.printPayload(
                                "Before",
                                Objects.requireNonNullElse(plan.letter().payload(), ""),
                                output);
                        DeadLetterDetail.printPayload("After", plan.payload(), output);
                        output.line(plan.headline() + ".");
                        plan.effects().forEach(output::line);
                        output.line("Nothing was changed.");
                    } else {
                        if (plan.billing() != null) {
                            plan.billing().warnings().forEach(output::line);
                        }
                        output.line("Edited and requeued " + plan.letter().key() + "." + fate(result.progress)
                                + " `plumbline audit --id " + result.auditId + "` shows both payloads.");
                    }
                });
    }

    private static String fate(DeadLetters.@Nullable Progress progress) {
        if (progress == null) {
            return "";
        }
        return progress.succeeded() > 0
                ? " It succeeded."
                : progress.failedAgain() > 0 ? " It failed again." : " No worker has tried it yet.";
    }
}
