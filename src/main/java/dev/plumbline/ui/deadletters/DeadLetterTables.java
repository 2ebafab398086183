package dev.plumbline.ui.deadletters;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.plumbline.app.deadletters.DeadLetter;
import dev.plumbline.app.deadletters.DeadLetterGroup;
import dev.plumbline.app.tables.Column;
import dev.plumbline.app.text.Words;
import dev.plumbline.ledger.Money;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.display.Formats;
import dev.plumbline.ui.kit.navigation.Place;
import dev.plumbline.ui.kit.table.DataTable;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The columns of the groups and of the messages. */
final class DeadLetterTables {

    private static final Words WORDS = Words.beside(DeadLetterTables.class);

    private DeadLetterTables() {}

    static void groups(DataTable<DeadLetterGroup> table, Kit kit) {
        table.setUp(kit, WORDS.get("groups"), DeadLettersModel.GroupKey::of);
        table.fitRows(5);
        table.column(Column.text("cause", WORDS.get("cause"), DeadLetterTables::causeAndError))
                .width(330)
                .text(group -> withoutClassName(group.errorOrCause()));
        table.column(Column.text("consumer_group", WORDS.get("group"), DeadLetterGroup::group))
                .width(150);
        table.column(Column.count("messages", WORDS.get("messages"), DeadLetterGroup::messages))
                .width(80);
        table.column(Column.count("accounts", WORDS.get("accounts"), DeadLetterGroup::accounts))
                .width(78)
                .optional();
        table.column(Column.text("held_back", WORDS.get("heldBack"), group -> exact(group.heldBack())))
                .width(225)
                .rightAligned()
                .text(group -> Formats.money(group.heldBack()))
                .optional();
        table.column(Column.time("first_seen", WORDS.get("firstSeen"), DeadLetterGroup::firstSeen))
                .width(116)
                .text(group -> Formats.shortTime(group.firstSeen()))
                .optional();
        table.column(Column.time("last_seen", WORDS.get("lastSeen"), DeadLetterGroup::lastSeen))
                .width(116)
                .text(group -> Formats.shortTime(group.lastSeen()))
                .optional();
    }

    /** With the cause that a colleague or a log would quote. */
    private static String causeAndError(DeadLetterGroup group) {
        return group.error() == null ? group.cause() : group.cause() + " " + group.error();
    }

    /** The exception's class would crowd out what went wrong. Hovering shows it, and exports hold it. */
    private static String withoutClassName(String error) {
        return error.replaceFirst("^\\w*(Exception|Error): ", "");
    }

    private static String exact(List<Money> amounts) {
        return amounts.stream().map(Money::toString).collect(joining(", "));
    }

    static void letters(DataTable<DeadLetter> table, Kit kit) {
        table.setUp(kit, WORDS.get("title"), letter -> List.of(letter.group(), letter.key()));
        table.column(Column.text(
                        "message_key", WORDS.get("key"), letter -> letter.key().value()))
                .width(195);
        table.column(Column.text("account", WORDS.get("account"), DeadLetter::accountId))
                .width(120)
                .link(letter ->
                        kit.go(new Place.Account(requireNonNull(letter.accountId()), null, letter.day(), null)));
        table.column(Column.text("consumer_group", WORDS.get("group"), DeadLetter::group))
                .width(140);
        table.column(Column.amount("amount", WORDS.get("amount"), letter -> part(letter, Money::amount)))
                .money(letter -> requireNonNullElse(part(letter, Money::currency), ""))
                .optional();
        table.column(Column.count("attempts", WORDS.get("attempts"), DeadLetter::attempts))
                .width(80)
                .optional();
        table.column(Column.time("died_at", WORDS.get("since"), DeadLetter::diedAt))
                .optional();
        table.column(Column.flag("covered", WORDS.get("covered"), letter -> letter.coveredBy() != null))
                .width(145)
                .optional();
        table.exportOnly(Column.text("currency", WORDS.get("currency"), letter -> part(letter, Money::currency)));
        table.exportOnly(Column.day("day", WORDS.get("day"), DeadLetter::day));
        table.exportOnly(Column.text("tenant", WORDS.get("tenant"), DeadLetter::tenant));
        table.exportOnly(Column.text("cause", WORDS.get("cause"), DeadLetter::cause));
    }

    private static <T> @Nullable T part(DeadLetter letter, Function<Money, T> part) {
        return letter.amount() == null ? null : part.apply(letter.amount());
    }
}
