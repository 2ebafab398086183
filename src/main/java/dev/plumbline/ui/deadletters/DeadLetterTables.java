package dev.plumbline.ui.deadletters;

import static java.util.Objects.requireNonNull;

import dev.plumbline.app.deadletters.DeadLetter;
import dev.plumbline.app.deadletters.DeadLetterColumns;
import dev.plumbline.app.deadletters.DeadLetterGroup;
import dev.plumbline.app.messages.Messages;
import dev.plumbline.app.text.Words;
import dev.plumbline.ledger.Money;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.display.Callout;
import dev.plumbline.ui.kit.display.FieldList;
import dev.plumbline.ui.kit.display.Formats;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.display.Tone;
import dev.plumbline.ui.kit.navigation.Place;
import dev.plumbline.ui.kit.table.DataColumn;
import dev.plumbline.ui.kit.table.DataTable;
import java.util.List;
import java.util.Locale;
import javafx.scene.Node;

/** How the groups and the messages are laid out. */
final class DeadLetterTables {

    private static final Words WORDS = Words.beside(DeadLetterTables.class);

    private DeadLetterTables() {}

    static void groups(DataTable<DeadLetterGroup> table, Kit kit, Messages.Parts parts) {
        table.setUp(kit, WORDS.get("groups"), DeadLettersModel.GroupKey::of);
        table.fitRows(5);
        table.column(DeadLetterColumns.CAUSE)
                .width(440)
                .text(DeadLetterGroup::errorOrCause)
                .hover(group -> group.error() == null ? group.cause() : group.cause() + " " + group.error());
        table.column(DeadLetterColumns.GROUP).width(150);
        table.column(DeadLetterColumns.MESSAGES).width(80);
        table.column(DeadLetterColumns.ACCOUNTS).width(78).optional().visible(parts.namesEntries());
        table.column(DeadLetterColumns.HELD_BACK)
                .width(225)
                .rightAligned()
                .text(DeadLetterTables::money)
                .hover(DeadLetterTables::money)
                .optional()
                .visible(parts.namesEntries());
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

    private static String money(DeadLetterGroup group) {
        if (!group.isUnbilled()) {
            return Formats.money(group.heldBack());
        }
        return group.notBilled().isEmpty()
                ? WORDS.get("unbilled.badge")
                : WORDS.get("unbilled.sum", Formats.money(group.notBilled()));
    }

    static void letters(DataTable<DeadLetter> table, Kit kit, DeadLettersModel model) {
        table.setUp(kit, WORDS.get("title"), letter -> List.of(letter.group(), letter.key()));
        table.column(DeadLetterColumns.KEY).width(195);
        table.column(DeadLetterColumns.ACCOUNT)
                .width(120)
                .visible(model.parts().namesEntries())
                .link(letter ->
                        kit.go(new Place.Account(requireNonNull(letter.accountId()), null, letter.day(), null)));
        table.column(DeadLetterColumns.AMOUNT).visible(model.parts().namesEntries());
        DataColumn<DeadLetter> billed = table.column(DeadLetterColumns.NOT_BILLED)
                .header(WORDS.get("unbilled.column"))
                .width(135)
                .text(letter -> "")
                .hover(letter -> "")
                .cell(letter -> letter.isUnbilled() ? unbilledBadge(letter) : null);
        List<DataColumn<DeadLetter>> discard = List.of(
                table.column(DeadLetterColumns.DISCARDED_BY).width(140).optional(),
                table.column(DeadLetterColumns.DISCARD_REASON).width(220).optional());
        table.column(DeadLetterColumns.LETTER_GROUP).width(165).optional();
        model.listsUnbilled.subscribe(some -> billed.visible(some));
        model.discarded.subscribe(gone -> discard.forEach(column -> column.visible(gone)));
        table.column(DeadLetterColumns.ATTEMPTS).width(80).optional();
        table.column(DeadLetterColumns.DIED).optional();
        table.column(DeadLetterColumns.COVERED_BY)
                .width(145)
                .optional()
                .visible(model.parts().hasWorkers());
        table.exportAlso(DeadLetterColumns.LETTERS);
    }

    private static Node unbilledBadge(DeadLetter letter) {
        return letter.discardedBy() == null
                ? Nodes.badge(Tone.WARNING, WORDS.get("unbilled.badge"))
                : Nodes.badge(Tone.NEUTRAL, WORDS.get("unbilled.badge.discarded"));
    }

    /** What goes above the history of a usage record that the ledger refused. */
    static Node unbilled(DeadLetter letter, Kit kit) {
        String account = letter.accountId();
        Money amount = letter.amount();
        var facts = new FieldList();
        if (account == null) {
            facts.add(WORDS.get("account"), WORDS.get("unbilled.unreadable"));
        } else {
            facts.add(WORDS.get("account"), Nodes.link(account, () -> kit.go(new Place.Account(account))));
        }
        facts.add(
                        WORDS.get("unbilled.amount"),
                        amount == null
                                ? WORDS.get("unbilled.unreadable")
                                : amount.exact(Locale.ENGLISH).strip())
                .add(
                        WORDS.get("unbilled.place"),
                        WORDS.get(
                                "unbilled.place.text",
                                String.valueOf(letter.topic()),
                                String.valueOf(letter.partition()),
                                String.valueOf(letter.offset())));
        var callout = letter.discardedBy() == null
                ? new Callout(Tone.WARNING, WORDS.get("unbilled.title"), "")
                : new Callout(Tone.NEUTRAL, WORDS.get("unbilled.title.discarded"), "");
        callout.getExtras().add(facts);
        return callout;
    }
}
