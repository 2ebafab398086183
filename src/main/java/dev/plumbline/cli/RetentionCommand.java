package dev.plumbline.cli;

import dev.plumbline.app.messages.GroupChanges;
import dev.plumbline.app.messages.Retention;
import dev.plumbline.app.tables.Column;
import java.util.List;
import picocli.CommandLine;

@CommandLine.Command(
        name = "retention",
        description = "Show or set how long finished messages are kept.",
        subcommands = ChangeCommand.SetRetention.class)
final class RetentionCommand implements Command {

    private static final List<Column<Retention>> COLUMNS = List.of(
            Column.count("days", "Whole days", retention -> retention.time().toDays()),
            Column.count("seconds", "Seconds", retention -> retention.time().toSeconds()));

    @Override
    public int run(Context context) {
        Retention retention = context.session().get(GroupChanges.class).retention();
        context.output().one(COLUMNS, retention, "Finished messages are kept for " + retention.inWords() + ".");
        return Plumbline.FINE;
    }
}
