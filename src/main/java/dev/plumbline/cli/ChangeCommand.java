package dev.plumbline.cli;

import dev.plumbline.app.messages.GroupChange;
import dev.plumbline.app.messages.GroupChanges;
import dev.plumbline.app.tables.Column;
import dev.plumbline.db.Problem;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Previews a change to a consumer group, a Kafka topic or the retention and, given a reason, makes it. */
abstract class ChangeCommand<C extends GroupChange> implements Command {

    private static final String GROUP = "A consumer group, as `groups list` names it.";

    private static final List<Column<GroupChanges.Outcome>> RESULT = List.of(
            Column.flag("dryRun", "Dry run", outcome -> false),
            Column.count("auditId", "Audit id", GroupChanges.Outcome::auditId),
            Column.count("messages", "Messages", GroupChanges.Outcome::messages));

    private static final List<Column<GroupChange.Removal>> REMOVAL = List.of(
            Column.count("open", "Open", GroupChange.Removal::open),
            Column.count("dead", "Dead", GroupChange.Removal::dead),
            Column.count("discarded", "Discarded", GroupChange.Removal::discarded),
            Column.count("outside", "From outside brokers", GroupChange.Removal::outside));

    private final List<Column<C>> figures;

    @Mixin
    private ReasonOrDryRun intent;

    /** The figures are those of a dry run, beside its count of messages. */
    ChangeCommand(List<Column<C>> figures) {

        this.figures = figures;
    }

    abstract C preview(GroupChanges changes);

    @Override
    public int run(Context context) {
        intent.check();
        GroupChanges changes = context.session().get(GroupChanges.class);
        C change = preview(changes);
        String obstacle = change.obstacle();
        if (obstacle != null) {
            throw Problem.badInput(obstacle);
        }
        if (intent.dryRun) {
            print(change, context.output());
        } else {
            GroupChanges.Outcome outcome = changes.make(change, intent.reason);
            context.output().one(RESULT, outcome, outcome.sentence());
        }
        return Plumbline.FINE;
    }

    private void print(C change, Output output) {
        if (output.format() == Output.Format.TABLE) {
            output.line(change.headline() + ".");
            change.effects().forEach(output::line);
        }
        Stream<Column<C>> common = Stream.of(
                Column.flag("dryRun", "Dry run", any -> true),
                Column.count("messages", "Messages", GroupChange::messages));
        output.one(Stream.concat(common, figures.stream()).toList(), change, "Nothing was changed.");
    }

    @CommandLine.Command(
            name = "retire",
            description = "Remove a group whose consumer is gone, and drop its unfinished messages.")
    static final class Retire extends ChangeCommand<GroupChange.Removal> {

        @Parameters(paramLabel = "NAME", description = GROUP)
        private String group = "";

        Retire() {
            super(REMOVAL);
        }

        @Override
        GroupChange.Removal preview(GroupChanges changes) {
            return changes.removal(group, null);
        }
    }

    @CommandLine.Command(
            name = "unsubscribe",
            description = "Take a topic from a group, and drop its unfinished messages of that topic.")
    static final class Unsubscribe extends ChangeCommand<GroupChange.Removal> {

        @Parameters(index = "0", paramLabel = "NAME", description = GROUP)
        private String group = "";

        @Parameters(index = "1", paramLabel = "TOPIC", description = "One of its topics.")
        private String topic = "";

        Unsubscribe() {
            super(REMOVAL);
        }

        @Override
        GroupChange.Removal preview(GroupChanges changes) {
            return changes.removal(group, topic);
        }
    }

    @CommandLine.Command(
            name = "backfill",
            description = "Give a group the retained messages of its topics that it never got.")
    static final class Backfill extends ChangeCommand<GroupChange.Backfill> {

        @Parameters(paramLabel = "NAME", description = GROUP)
        private String group = "";

        Backfill() {
            super(List.of(Column.time("prunedBefore", "Pruned before (UTC)", GroupChange.Backfill::prunedBefore)));
        }

        @Override
        GroupChange.Backfill preview(GroupChanges changes) {
            return changes.backfill(group);
        }
    }

    @CommandLine.Command(
            name = "forget",
            description = "Stop warning that nobody reads a topic that is no longer used.")
    static final class ForgetTopic extends ChangeCommand<GroupChange.ForgetTopic> {
        @Parameters(paramLabel = "TOPIC", description = "As `topics list` names it.")
        private String topic = "";

        ForgetTopic() {
            super(List.of());
        }

        @Override
        GroupChange.ForgetTopic preview(GroupChanges changes) {
            return changes.forget(topic);
        }
    }

    @CommandLine.Command(name = "set", description = "Change it, for all workers.")
    static final class SetRetention extends ChangeCommand<GroupChange.NewRetention> {

        @Parameters(paramLabel = "DAYS", description = "From 1 to " + GroupChanges.LONGEST_RETENTION_DAYS + ".")
        private int days;

        SetRetention() {
            super(List.of(Column.count("days", "Days", GroupChange.NewRetention::days)));
        }

        @Override
        GroupChange.NewRetention preview(GroupChanges changes) {
            return changes.retention(days);
        }
    }
}
