package dev.plumbline.ui.messages;

import dev.plumbline.app.messages.Claim;
import dev.plumbline.app.messages.MessageColumns;
import dev.plumbline.app.messages.Messages;
import dev.plumbline.app.messages.OutboxMessage;
import dev.plumbline.app.messages.Queues;
import dev.plumbline.app.messages.Topic;
import dev.plumbline.app.text.Words;
import dev.plumbline.ledger.Summary;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.display.Formats;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.display.Tone;
import dev.plumbline.ui.kit.navigation.Place;
import dev.plumbline.ui.kit.table.DataColumn;
import dev.plumbline.ui.kit.table.DataTable;
import dev.plumbline.ui.trail.TrailView;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.kordamp.ikonli.feather.Feather;

/** How the screen's three tables are laid out. */
final class MessageTables {

    private static final Words WORDS = Words.beside(MessageTables.class);

    private MessageTables() {}

    static void queues(DataTable<Queues.Group> table, Kit kit, Messages.Parts parts, Supplier<Instant> now) {
        Predicate<Queues.Group> untracked = queue -> MessagesModel.isOutbox(queue) && !parts.tracksRelay();
        table.setUp(kit, WORDS.get("queues"), Queues.Group::name);
        table.fitRows(7);
        table.column(MessageColumns.GROUP)
                .header(WORDS.get("queue"))
                .width(170)
                .text(queue -> MessagesModel.isOutbox(queue) ? WORDS.get("outbox") : queue.name());
        table.column(MessageColumns.GROUP_STATE)
                .width(140)
                .text(queue ->
                        untracked.test(queue) ? WORDS.get("state.untracked") : WORDS.name("state", queue.state()))
                .badge(queue -> switch (queue.state()) {
                    case NO_WORKER -> Tone.DANGER;
                    case PAUSED, DEAD_LETTERS -> Tone.WARNING;
                    case BUSY -> Tone.INFO;
                    case IDLE -> Tone.NEUTRAL;
                });
        table.column(MessageColumns.TOPICS).width(200).optional().visible(parts.hasWorkers());
        table.column(MessageColumns.WAITING)
                .width(80)
                .text(queue -> untracked.test(queue) ? Formats.NONE : Formats.count(queue.waiting()));
        table.column(MessageColumns.RETRYING).width(80).text(ofGroups(Queues.Group::retrying));
        table.column(MessageColumns.DEAD)
                .width(80)
                .text(ofGroups(Queues.Group::dead))
                .cell(queue -> queue.dead() == 0
                        ? null
                        : Nodes.link(
                                Formats.count(queue.dead()),
                                () -> kit.go(new Place.DeadLetters(queue.name(), null, null))));
        table.column(MessageColumns.DISCARDED)
                .text(ofGroups(Queues.Group::discarded))
                .optional();
        table.column(MessageColumns.OLDEST_OPEN)
                .header(WORDS.get("oldest"))
                .width(110)
                .rightAligned()
                .text(queue -> queue.oldestOpen() == null
                        ? Formats.NONE
                        : Formats.age(Duration.between(queue.oldestOpen(), now.get())));
        table.exportAlso(parts.hasWorkers() ? MessageColumns.GROUPS : MessageColumns.COUNTS);
    }

    /** A count that the outbox does not have. */
    private static Function<Queues.Group, String> ofGroups(ToLongFunction<Queues.Group> count) {
        return queue -> MessagesModel.isOutbox(queue) ? Formats.NONE : Formats.count(count.applyAsLong(queue));
    }

    static void topics(DataTable<Topic> table, Kit kit) {
        table.setUp(kit, WORDS.get("topics"), Topic::topic);
        table.column(Topic.NAME).width(130);
        table.column(Topic.STATE)
                .width(100)
                .text(topic -> WORDS.name("topic", topic.state()))
                .badge(topic -> switch (topic.state()) {
                    case READ -> Tone.NEUTRAL;
                    case BEHIND -> Tone.WARNING;
                    case UNREAD -> Tone.DANGER;
                });
        // An old measurement says nothing of the lag now.
        table.column(Topic.LAG)
                .width(85)
                .text(topic ->
                        topic.state() == Topic.State.UNREAD ? WORDS.get("topic.unknown") : Formats.count(topic.lag()))
                .hover(topic -> WORDS.get("topic.lag", topic.lag(), Formats.time(topic.measuredAt())));
        table.exportAlso(Topic.COLUMNS);
    }

    static void workers(DataTable<Queues.Heartbeat> table, Kit kit, Supplier<Instant> now) {
        table.setUp(kit, WORDS.get("workers"), worker -> List.of(worker.name(), worker.startedAt()));
        table.setEmpty(Feather.CPU, WORDS.get("workers.empty"), WORDS.get("workers.empty.text"));
        table.column(MessageColumns.WORKER).width(170);
        table.column(MessageColumns.LIVE)
                .header(WORDS.get("workers.state"))
                .width(90)
                .text(worker -> WORDS.get(worker.live() ? "workers.live" : "workers.silent"))
                .badge(worker -> worker.live() ? Tone.SUCCESS : Tone.WARNING);
        table.column(MessageColumns.SERVES)
                .width(420)
                .text(MessageTables::served)
                .hover(MessageColumns.SERVES::plain);
        table.column(MessageColumns.STARTED).optional();
        table.column(MessageColumns.SEEN)
                .header(WORDS.get("workers.seen"))
                .width(130)
                .text(worker -> Formats.ago(worker.seenAt(), now.get()));
    }

    /** Every worker serves the summaries, whose names would push the other groups out of sight. */
    private static String served(Queues.Heartbeat worker) {
        List<String> summaries = Summary.OWN.stream().map(Summary::group).toList();
        Stream<String> groups = worker.groups().containsAll(summaries)
                ? Stream.concat(
                        Stream.of(WORDS.get("workers.summaries")),
                        worker.groups().stream().filter(group -> !summaries.contains(group)))
                : worker.groups().stream();
        return String.join(", ", groups.toList());
    }

    static void outbox(DataTable<OutboxMessage> table, Kit kit) {
        table.setUp(kit, WORDS.get("outbox"), OutboxMessage::key);
        table.column(MessageColumns.OUTBOX_KEY).width(260);
        table.column(MessageColumns.TOPIC).width(130);
        table.column(MessageColumns.OUTBOX_TENANT).width(110).optional();
        table.column(MessageColumns.WRITTEN);
        table.column(MessageColumns.RELAYED).optional();
    }

    /** Returns the column of the consumer group, which a list of one group does without. */
    static DataColumn<Claim> claims(DataTable<Claim> table, Kit kit) {
        table.setUp(kit, WORDS.get("inbox"), claim -> List.of(claim.group(), claim.key()));
        table.column(MessageColumns.KEY).width(200);
        DataColumn<Claim> group = table.column(MessageColumns.CLAIM_GROUP).width(150);
        table.column(MessageColumns.STATE)
                .width(115)
                .text(claim -> TrailView.name(claim.state()))
                .cell(claim -> TrailView.badge(claim.state()));
        table.column(MessageColumns.ATTEMPTS).header(WORDS.get("attempts")).width(116);
        table.column(MessageColumns.DELIVERIES).width(84);
        table.column(MessageColumns.TENANT).width(100).optional();
        table.column(MessageColumns.OPENED).optional();
        table.exportAlso(MessageColumns.CLAIMS);
        return group;
    }
}
