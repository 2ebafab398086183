package dev.plumbline.cli;

import dev.plumbline.app.deadletters.DeadLetterColumns;
import dev.plumbline.app.deadletters.DeadLetterFilter;
import dev.plumbline.app.deadletters.DeadLetterGroup;
import dev.plumbline.app.deadletters.DeadLetters;
import dev.plumbline.app.tables.Sheet;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(
        name = "dead-letters",
        description = "List, requeue, edit or discard the messages that a consumer gave up on.",
        subcommands = {
            DeadLettersCommand.Groups.class,
            DeadLettersCommand.Each.class,
            DeadLetterDetail.class,
            DeadLetterAction.Requeue.class,
            DeadLetterEdit.class,
            DeadLetterAction.Discard.class,
            DeadLetterAction.Restore.class
        })
final class DeadLettersCommand {

    static Sheet<DeadLetterGroup> sheet(List<DeadLetterGroup> groups) {
        return Sheet.of("Dead letters", DeadLetterColumns.GROUPS, groups);
    }

    abstract static class Listing implements Command {

        @Mixin
        private DeadLetterOptions options;

        @Option(names = "--discarded", description = "The discarded ones instead.")
        private boolean discarded;

        abstract Sheet<?> rows(DeadLetters deadLetters, DeadLetterFilter filter);

        @Override
        public int run(Context context) {
            DeadLetters deadLetters = context.session().get(DeadLetters.class);
            context.output().rows(rows(deadLetters, options.filter(deadLetters).discarded(discarded)));
            return Plumbline.FINE;
        }
    }

    @CommandLine.Command(name = "groups", description = "Count them by consumer group and cause.")
    static final class Groups extends Listing {
        @Override
        Sheet<?> rows(DeadLetters deadLetters, DeadLetterFilter filter) {
            return sheet(deadLetters.groups(filter));
        }
    }

    @CommandLine.Command(name = "list", description = "List each one, latest first.")
    static final class Each extends Listing {
        @Override
        Sheet<?> rows(DeadLetters deadLetters, DeadLetterFilter filter) {
            return new Sheet<>("Dead letters", DeadLetterColumns.LETTERS, deadLetters.list(filter));
        }
    }
}
