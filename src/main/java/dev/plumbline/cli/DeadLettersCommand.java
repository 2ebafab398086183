package dev.plumbline.cli;

import dev.plumbline.app.Operations;
import dev.plumbline.app.Session;
import dev.plumbline.app.deadletters.DeadLetter;
import dev.plumbline.app.deadletters.DeadLetterFilter;
import dev.plumbline.app.deadletters.DeadLetterGroup;
import dev.plumbline.app.deadletters.DeadLetters;
import dev.plumbline.app.tables.Column;
import dev.plumbline.app.tables.Sheet;
import dev.plumbline.ledger.Money;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(
        name = "dead-letters",
        description = "List, requeue or discard the messages that a consumer gave up on.",
        subcommands = {
            DeadLettersCommand.Groups.class,
            DeadLettersCommand.Each.class,
            DeadLetterDetail.class,
            DeadLetterAction.Requeue.class,
            DeadLetterAction.Discard.class,
            DeadLetterAction.Restore.class
        })
final class DeadLettersCommand {

    private static final List<Column<DeadLetterGroup>> GROUPS = List.of(
            Column.text("group", "Consumer group", DeadLetterGroup::group),
            Column.count("messages", "Messages", DeadLetterGroup::messages),
            Column.count("covered", "Covered", DeadLetterGroup::covered),
            Column.count("accounts", "Accounts", DeadLetterGroup::accounts),
            Column.text(
                    "heldBack",
                    "Held back",
                    group -> group.heldBack().stream().map(Money::toString).collect(Collectors.joining(", "))),
            Column.time("firstSeen", "First seen (UTC)", DeadLetterGroup::firstSeen),
            Column.time("lastSeen", "Last seen (UTC)", DeadLetterGroup::lastSeen),
            Column.text("cause", "Cause", DeadLetterGroup::cause),
            Column.text("error", "Error (for admins)", DeadLetterGroup::error));

    private static final List<Column<DeadLetter>> LETTERS = List.of(
            Column.text("group", "Consumer group", DeadLetter::group),
            Column.text("key", "Message", letter -> letter.key().value()),
            Column.text("account", "Account id", DeadLetter::accountId),
            Column.text("tenant", "Tenant", DeadLetter::tenant),
            Column.day("day", "Day (UTC)", DeadLetter::day),
            Column.money(
                    "amount",
                    "Amount",
                    letter -> letter.amount() == null ? null : letter.amount().amount(),
                    letter -> letter.amount() == null ? "" : letter.amount().currency()),
            Column.text(
                    "currency",
                    "Currency",
                    letter -> letter.amount() == null ? null : letter.amount().currency()),
            Column.count("attempts", "Attempts", DeadLetter::attempts),
            Column.time("diedAt", "Died (UTC)", DeadLetter::diedAt),
            Column.count("coveredBy", "Covered by", DeadLetter::coveredBy),
            Column.text("cause", "Cause", DeadLetter::cause));

    static Sheet<DeadLetterGroup> sheet(List<DeadLetterGroup> groups) {
        return Sheet.of("Dead letters", GROUPS, groups);
    }

    abstract static class Listing implements Command {

        @Mixin
        private DeadLetterOptions options;

        @Option(names = "--discarded", description = "The discarded ones instead.")
        private boolean discarded;

        abstract Sheet<?> rows(DeadLetters deadLetters, DeadLetterFilter filter);

        @Override
        public int run(Context context) {
            try (Session session = context.session()) {
                Operations operations = session.requireOperations();
                context.output()
                        .rows(rows(
                                operations.deadLetters(),
                                options.filter(operations).discarded(discarded)));
                return Plumbline.FINE;
            }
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
            return new Sheet<>("Dead letters", LETTERS, deadLetters.list(filter));
        }
    }
}
