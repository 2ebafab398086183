package dev.plumbline.app.deadletters;

import dev.plumbline.app.tables.Column;
import dev.plumbline.app.tables.Keyset;
import dev.plumbline.ledger.Money;
import java.util.List;
import java.util.stream.Collectors;

/** Dead letters and their groups, as screens, commands and files name them. */
public final class DeadLetterColumns {

    public static final Column<DeadLetterGroup> GROUP = Column.text("group", "Consumer group", DeadLetterGroup::group);
    public static final Column<DeadLetterGroup> MESSAGES =
            Column.count("messages", "Messages", DeadLetterGroup::messages);
    public static final Column<DeadLetterGroup> ACCOUNTS =
            Column.count("accounts", "Accounts", DeadLetterGroup::accounts);
    public static final Column<DeadLetterGroup> HELD_BACK =
            Column.text("heldBack", "Held back", group -> listed(group.heldBack()));
    public static final Column<DeadLetterGroup> FIRST_SEEN =
            Column.time("firstSeen", "First seen (UTC)", DeadLetterGroup::firstSeen);
    public static final Column<DeadLetterGroup> LAST_SEEN =
            Column.time("lastSeen", "Last seen (UTC)", DeadLetterGroup::lastSeen);
    public static final Column<DeadLetterGroup> CAUSE = Column.text("cause", "Cause", DeadLetterGroup::cause);

    public static final List<Column<DeadLetterGroup>> GROUPS = List.of(
            GROUP,
            MESSAGES,
            Column.count("covered", "Covered", DeadLetterGroup::covered),
            ACCOUNTS,
            HELD_BACK,
            FIRST_SEEN,
            LAST_SEEN,
            CAUSE,
            Column.text("error", "Error (for admins)", DeadLetterGroup::error),
            Column.text("notBilled", "Not billed", group -> listed(group.notBilled())));

    public static final Column<DeadLetter> LETTER_GROUP = Column.text("group", "Consumer group", DeadLetter::group);
    public static final Column<DeadLetter> KEY =
            Column.text("key", "Message", letter -> letter.key().value());
    public static final Column<DeadLetter> ACCOUNT = Column.text("account", "Account id", DeadLetter::accountId);
    public static final Column<DeadLetter> AMOUNT =
            Column.money("amount", "Amount", Money::amount, Money::currency).of(DeadLetter::amount);
    public static final Column<DeadLetter> ATTEMPTS = Column.count("attempts", "Attempts", DeadLetter::attempts);
    public static final Column<DeadLetter> DIED = Column.time("diedAt", "Died (UTC)", DeadLetter::diedAt);
    public static final Column<DeadLetter> COVERED_BY =
            Column.count("coveredBy", "Counted by rebuild", DeadLetter::coveredBy);

    public static final Column<DeadLetter> NOT_BILLED = Column.flag("notBilled", "Not billed", DeadLetter::isUnbilled);
    public static final Column<DeadLetter> DISCARDED_BY =
            Column.text("discardedBy", "Discarded by", DeadLetter::discardedBy);
    public static final Column<DeadLetter> DISCARD_REASON =
            Column.text("discardReason", "Reason", DeadLetter::discardReason);
    public static final List<Column<DeadLetter>> LETTERS = List.of(
            LETTER_GROUP,
            KEY,
            ACCOUNT,
            Column.text("tenant", "Tenant", DeadLetter::tenant),
            Column.day("day", "Day (UTC)", DeadLetter::day),
            AMOUNT,
            Column.text("currency", "Currency", Money::currency).of(DeadLetter::amount),
            ATTEMPTS,
            DIED,
            COVERED_BY,
            Column.text("cause", "Cause", DeadLetter::cause),
            NOT_BILLED,
            Column.text("topic", "Topic", DeadLetter::topic),
            Column.count("partition", "Partition", DeadLetter::partition),
            Column.count("offset", "Offset", DeadLetter::offset),
            DISCARDED_BY,
            DISCARD_REASON);

    private DeadLetterColumns() {}

    /** Adds the sorts that every source of dead letters has. */
    public static Keyset<DeadLetter> sortable(Keyset<DeadLetter> letters) {
        return letters.sortable("key", "message_key", "text")
                .sortable("account", "coalesce(account_id, '')", "text")
                .sortable("group", "consumer_group", "text")
                .sortable("amount", "coalesce(amount, 0)", "numeric")
                .sortable("attempts", "attempts", "int")
                .sortable("diedAt", "died_at", "timestamptz");
    }

    private static String listed(List<Money> amounts) {
        return amounts.stream().map(money -> money.toString().strip()).collect(Collectors.joining(", "));
    }
}
