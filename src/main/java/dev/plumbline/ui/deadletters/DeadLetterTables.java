package dev.plumbline.ui.deadletters;

import static java.util.Objects.requireNonNull;

import dev.plumbline.app.deadletters.DeadLetter;
import dev.plumbline.app.deadletters.DeadLetterColumns;
import dev.plumbline.app.deadletters.DeadLetterGroup;
import dev.plumbline.app.text.Words;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.display.Formats;
import dev.plumbline.ui.kit.navigation.Place;
import dev.plumbline.ui.kit.table.DataTable;
import java.util.List;

/** How the groups and the messages are laid out. */
final class DeadLetterTables {

    private static final Words WORDS = Words.beside(DeadLetterTables.class);

    private DeadLetterTables() {}

    static void groups(DataTable<DeadLetterGroup> table, Kit kit) {
        table.setUp(kit, WORDS.get("groups"), DeadLettersModel.GroupKey::of);
        table.fitRows(5);
        table.column(DeadLetterColumns.CAUSE)
                .width(330)
                .text(group -> withoutClassName(group.errorOrCause()))
                .hover(group -> group.error() == null ? group.cause() : group.cause() + " " + group.error());
        table.column(DeadLetterColumns.GROUP).width(150);
        table.column(DeadLetterColumns.MESSAGES).width(80);
        table.column(DeadLetterColumns.ACCOUNTS).width(78).optional();
        table.column(DeadLetterColumns.HELD_BACK)
                .width(225)
                .rightAligned()
                .text(group -> Formats.money(group.heldBack()))
                .optional();
        table.column(DeadLetterColumns.FIRST_SEEN)
                .width(116)
                .text(group -> Formats.shortTime(group.firstSeen()))
                .optional();
        table.column(DeadLetterColumns.LAST_SEEN)
                .width(116)
                .text(group -> Formats.shortTime(group.lastSeen()))
                .optional();
        table.exportAlso(DeadLetterColumns.GROUPS);
    }

    /** The exception's class would crowd out what went wrong. Hovering shows it, and exports hold it. */
    private static String withoutClassName(String error) {
        return error.replaceFirst("^\\w*(Exception|Error): ", "");
    }

    static void letters(DataTable<DeadLetter> table, Kit kit) {
        table.setUp(kit, WORDS.get("title"), letter -> List.of(letter.group(), letter.key()));
        table.column(DeadLetterColumns.KEY).width(195);
        table.column(DeadLetterColumns.ACCOUNT)
                .width(120)
                .link(letter ->
                        kit.go(new Place.Account(requireNonNull(letter.accountId()), null, letter.day(), null)));
        table.column(DeadLetterColumns.LETTER_GROUP).width(140);
        table.column(DeadLetterColumns.AMOUNT).optional();
        table.column(DeadLetterColumns.ATTEMPTS).width(80).optional();
        table.column(DeadLetterColumns.DIED).optional();
        table.column(DeadLetterColumns.COVERED_BY).width(145).optional();
        table.exportAlso(DeadLetterColumns.LETTERS);
    }
}
