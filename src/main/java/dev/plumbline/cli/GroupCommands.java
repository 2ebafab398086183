package dev.plumbline.cli;

import dev.plumbline.app.messages.GroupChanges;
import dev.plumbline.app.messages.MessageColumns;
import dev.plumbline.app.messages.Messages;
import dev.plumbline.app.messages.OwnMessages;
import dev.plumbline.app.messages.Queues;
import dev.plumbline.app.tables.Column;
import dev.plumbline.app.tables.Sheet;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands on consumer groups. {@code queues}, {@code pause} and {@code resume} stand outside {@code groups}. */
@CommandLine.Command(
        name = "groups",
        description = "List, retire or backfill consumer groups.",
        subcommands = {
            GroupCommands.Listing.class,
            ChangeCommand.Retire.class,
            ChangeCommand.Unsubscribe.class,
            ChangeCommand.Backfill.class
        })
final class GroupCommands {

    @CommandLine.Command(
            name = "list",
            description = "List them, with their topics and whether a live worker serves them.")
    static final class Listing implements Command {
        @Override
        public int run(Context context) {
            Sheet<Queues.Group> groups = Sheet.of(
                    "Consumer groups",
                    MessageColumns.GROUPS,
                    context.session().get(OwnMessages.class).queues().groups());
            Output output = context.output();
            if (output.format() == Output.Format.TABLE) {
                output.section(groups, "group state served waiting retrying dead discarded topics");
            } else {
                output.rows(groups);
            }
            return Plumbline.FINE;
        }
    }

    @CommandLine.Command(name = "queues", description = "Show the outbox, each consumer group's inbox and the workers.")
    static final class Show implements Command {

        @Override
        public int run(Context context) {
            Messages messages = context.session().get(Messages.class);
            Queues queues = messages.queues();
            if (!messages.parts().hasWorkers()) {
                printCounts(queues, messages.parts().tracksRelay(), context.output());
                return Plumbline.FINE;
            }
            Sheet<Queues.Group> groups = Sheet.of("Inboxes", MessageColumns.GROUPS, queues.groups());
            Sheet<Queues.Heartbeat> workers = Sheet.of("Workers", MessageColumns.WORKERS, queues.workers());
            Output output = context.output();
            output.parts(
                    groups,
                    json -> {
                        json.writeNumberField("unrelayed", queues.unrelayed());
                        json.writeNumberField("liveWorkers", queues.liveWorkers());
                        Output.field(json, "groups", groups);
                        Output.field(json, "workers", workers);
                    },
                    () -> {
                        output.section(groups, "group paused waiting retrying dead discarded oldestOpen");
                        output.section(workers, "name live seenAt groups");
                        output.line(Output.count(queues.unrelayed(), "message") + " in the outbox, "
                                + Output.count(queues.liveWorkers(), "live worker") + ".");
                    });
            return Plumbline.FINE;
        }

        private static void printCounts(Queues queues, boolean tracksRelay, Output output) {
            Sheet<Queues.Group> groups = Sheet.of("Inboxes", MessageColumns.COUNTS, queues.groups());
            output.parts(
                    groups,
                    json -> {
                        if (tracksRelay) {
                            json.writeNumberField("unrelayed", queues.unrelayed());
                        }
                        Output.field(json, "groups", groups);
                    },
                    () -> {
                        output.section(groups, "group waiting retrying dead discarded oldestOpen");
                        output.line(Output.count(queues.deadLetters(), "dead letter") + " and "
                                + Output.count(queues.backlog(), "open message")
                                + (tracksRelay ? ", " + queues.unrelayed() + " of them in the outbox." : "."));
                    });
        }
    }

    abstract static class Switch implements Command {

        private final boolean paused;

        @Parameters(paramLabel = "GROUP", description = "A consumer group, as `queues` names it.")
        private String group = "";

        @Option(names = "--reason", paramLabel = "TEXT", required = true, description = "Why, for the audit log.")
        private String reason = "";

        Switch(boolean paused) {
            this.paused = paused;
        }

        @Override
        public int run(Context context) {
            context.session().get(GroupChanges.class).setPaused(group, paused, reason);
            context.output()
                    .one(
                            List.of(
                                    Column.<String>text("group", "Consumer group", name -> name),
                                    Column.<String>flag("paused", "Paused", name -> paused)),
                            group,
                            paused ? "Paused " + group + ". Its messages wait." : "Resumed " + group + ".");
            return Plumbline.FINE;
        }
    }

    @CommandLine.Command(name = "pause", description = "Stop deliveries to a consumer group.")
    static final class Pause extends Switch {
        Pause() {
            super(true);
        }
    }

    @CommandLine.Command(name = "resume", description = "Start deliveries to a paused consumer group again.")
    static final class Resume extends Switch {
        Resume() {
            super(false);
        }
    }
}
