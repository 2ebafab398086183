package dev.plumbline.ui.messages;

import dev.plumbline.app.messages.Claim;
import dev.plumbline.app.messages.OutboxMessage;
import dev.plumbline.app.messages.Queues;
import dev.plumbline.app.tables.Column;
import dev.plumbline.app.text.Words;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.display.Formats;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.display.Tone;
import dev.plumbline.ui.kit.navigation.Place;
import dev.plumbline.ui.kit.table.DataColumn;
import dev.plumbline.ui.kit.table.DataTable;
import dev.plumbline.ui.trail.TrailView;
import java.util.List;

/** The columns of the screen's three tables. */
final class MessageTables {

    private static final Words WORDS = Words.beside(MessageTables.class);

    private MessageTables() {}

    static void queues(DataTable<QueueLine> table, Kit kit) {
        table.setUp(kit, WORDS.get("queues"), QueueLine::name);
        table.fitRows(7);
        table.column(Column.text(
                        "queue", WORDS.get("queue"), line -> line.group() == null ? WORDS.get("outbox") : line.name()))
                .width(170);
        table.column(Column.text("state", WORDS.get("state"), line -> WORDS.name("state", line.state())))
                .width(140)
                .badge(line -> switch (line.state()) {
                    case NO_WORKER -> Tone.DANGER;
                    case PAUSED, DEAD_LETTERS -> Tone.WARNING;
                    case BUSY -> Tone.INFO;
                    case IDLE -> Tone.NEUTRAL;
                });
        table.column(Column.text(
                        "topics", WORDS.get("topics"), line -> line.of(group -> String.join(", ", group.topics()))))
                .width(200)
                .optional();
        table.column(Column.count("waiting", WORDS.get("waiting"), QueueLine::waiting))
                .width(80);
        table.column(Column.count("retrying", WORDS.get("retrying"), line -> line.of(Queues.Group::retrying)))
                .width(80);
        table.column(Column.count("dead", WORDS.get("dead"), line -> line.of(Queues.Group::dead)))
                .width(80)
                .cell(line -> line.group() == null || line.group().dead() == 0
                        ? null
                        : Nodes.link(
                                Formats.count(line.group().dead()),
                                () -> kit.go(new Place.DeadLetters(line.name(), null, null))));
        table.column(Column.count("discarded", WORDS.get("discarded"), line -> line.of(Queues.Group::discarded)))
                .optional();
        table.column(Column.count(
                        "oldest_seconds",
                        WORDS.get("oldest.seconds"),
                        line -> line.oldest() == null ? null : line.oldest().toSeconds()))
                .header(WORDS.get("oldest"))
                .width(110)
                .text(line -> line.oldest() == null ? Formats.NONE : Formats.age(line.oldest()));
    }

    static void outbox(DataTable<OutboxMessage> table, Kit kit) {
        table.setUp(kit, WORDS.get("outbox"), OutboxMessage::key);
        table.column(Column.text(
                        "message_key",
                        WORDS.get("key"),
                        message -> message.key().value()))
                .width(260);
        table.column(Column.text("topic", WORDS.get("topic"), OutboxMessage::topic))
                .width(130);
        table.column(Column.text("tenant", WORDS.get("tenant"), OutboxMessage::tenant))
                .width(110)
                .optional();
        table.column(Column.time("created_at", WORDS.get("written"), OutboxMessage::createdAt));
        table.column(Column.time("relayed_at", WORDS.get("relayed"), OutboxMessage::relayedAt))
                .optional();
    }

    /** Returns the column of the consumer group, which a list of one group does without. */
    static DataColumn<Claim> claims(DataTable<Claim> table, Kit kit) {
        table.setUp(kit, WORDS.get("inbox"), claim -> List.of(claim.group(), claim.key()));
        table.column(Column.text(
                        "message_key", WORDS.get("key"), claim -> claim.key().value()))
                .width(200);
        DataColumn<Claim> group = table.column(Column.text("consumer_group", WORDS.get("group"), Claim::group))
                .width(150);
        table.column(Column.text("state", WORDS.get("state"), claim -> TrailView.name(claim.state())))
                .width(115)
                .cell(claim -> TrailView.badge(claim.state()));
        table.column(Column.count("attempts", WORDS.get("attempts"), Claim::attempts))
                .width(116);
        table.column(Column.count("deliveries", WORDS.get("deliveries"), Claim::deliveries))
                .width(84);
        table.column(Column.text("tenant", WORDS.get("tenant"), Claim::tenant))
                .width(100)
                .optional();
        table.column(Column.time("opened_at", WORDS.get("opened"), Claim::openedAt))
                .optional();
        table.exportOnly(Column.time("closed_at", WORDS.get("closed"), Claim::closedAt));
        table.exportOnly(Column.text("cause", WORDS.get("cause"), Claim::cause));
        return group;
    }
}
