package dev.plumbline.cli;

import dev.plumbline.app.messages.OwnMessages;
import dev.plumbline.app.messages.Topic;
import dev.plumbline.app.tables.Sheet;
import java.util.List;
import picocli.CommandLine;

@CommandLine.Command(
        name = "topics",
        description = "List the Kafka topics that workers read, or forget one.",
        subcommands = {TopicsCommand.Listing.class, ChangeCommand.ForgetTopic.class})
final class TopicsCommand {

    @CommandLine.Command(name = "list", description = "List them, with their lag as a worker last measured it.")
    static final class Listing implements Command {
        @Override
        public int run(Context context) {
            List<Topic> topics =
                    context.session().get(OwnMessages.class).queues().topics();
            context.output().rows(Sheet.of("Kafka topics", Topic.COLUMNS, topics));
            return Plumbline.FINE;
        }
    }
}
