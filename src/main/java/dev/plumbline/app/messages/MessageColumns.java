package dev.plumbline.app.messages;

import dev.plumbline.app.tables.Column;
import java.util.List;

/** Consumer groups, messages and their histories, as screens, commands and files name them. */
public final class MessageColumns {

    public static final Column<Queues.Group> GROUP = Column.text("group", "Consumer group", Queues.Group::name);
    public static final Column<Queues.Group> GROUP_STATE = Column.constant("state", "State", Queues.Group::state);
    public static final Column<Queues.Group> WAITING = Column.count("waiting", "Waiting", Queues.Group::waiting);
    public static final Column<Queues.Group> RETRYING = Column.count("retrying", "Retrying", Queues.Group::retrying);
    public static final Column<Queues.Group> DEAD = Column.count("dead", "Dead", Queues.Group::dead);
    public static final Column<Queues.Group> DISCARDED =
            Column.count("discarded", "Discarded", Queues.Group::discarded);
    public static final Column<Queues.Group> OLDEST_OPEN =
            Column.time("oldestOpen", "Open since (UTC)", Queues.Group::oldestOpen);
    public static final Column<Queues.Group> TOPICS =
            Column.text("topics", "Topics", group -> String.join(", ", group.topics()));

    public static final List<Column<Queues.Group>> GROUPS = List.of(
            GROUP,
            Column.flag("paused", "Paused", Queues.Group::paused),
            WAITING,
            RETRYING,
            DEAD,
            DISCARDED,
            OLDEST_OPEN,
            GROUP_STATE,
            TOPICS,
            Column.flag("served", "Served", group -> !group.lacksAWorker()),
            Column.text("unservedTopics", "Topics with no worker", group -> String.join(", ", group.unservedTopics())));

    /** For tables that tell nothing of workers or topics. */
    public static final List<Column<Queues.Group>> COUNTS =
            List.of(GROUP, WAITING, RETRYING, DEAD, DISCARDED, OLDEST_OPEN, GROUP_STATE);

    public static final Column<Queues.Heartbeat> WORKER = Column.text("name", "Worker", Queues.Heartbeat::name);
    public static final Column<Queues.Heartbeat> LIVE = Column.flag("live", "Live", Queues.Heartbeat::live);
    public static final Column<Queues.Heartbeat> STARTED =
            Column.time("startedAt", "Started (UTC)", Queues.Heartbeat::startedAt);
    public static final Column<Queues.Heartbeat> SEEN =
            Column.time("seenAt", "Last report (UTC)", Queues.Heartbeat::seenAt);
    public static final Column<Queues.Heartbeat> SERVES =
            Column.text("groups", "Serves", worker -> String.join(", ", worker.groups()));
    public static final List<Column<Queues.Heartbeat>> WORKERS = List.of(WORKER, LIVE, STARTED, SEEN, SERVES);

    public static final Column<Claim> KEY =
            Column.text("key", "Message key", claim -> claim.key().value());
    public static final Column<Claim> CLAIM_GROUP = Column.text("group", "Consumer group", Claim::group);
    public static final Column<Claim> STATE = Column.constant("state", "State", Claim::state);
    public static final Column<Claim> ATTEMPTS = Column.count("attempts", "Attempts", Claim::attempts);
    public static final Column<Claim> DELIVERIES = Column.count("deliveries", "Deliveries", Claim::deliveries);
    public static final Column<Claim> TENANT = Column.text("tenant", "Tenant", Claim::tenant);
    public static final Column<Claim> OPENED = Column.time("openedAt", "Opened (UTC)", Claim::openedAt);

    public static final List<Column<Claim>> CLAIMS = List.of(
            CLAIM_GROUP,
            STATE,
            ATTEMPTS,
            DELIVERIES,
            Column.count("settledBy", "Counted by rebuild", Claim::settledBy),
            KEY,
            TENANT,
            OPENED,
            Column.time("closedAt", "Closed (UTC)", Claim::closedAt),
            Column.text("cause", "Cause", Claim::cause));

    public static final Column<OutboxMessage> OUTBOX_KEY =
            Column.text("key", "Message key", message -> message.key().value());
    public static final Column<OutboxMessage> TOPIC = Column.text("topic", "Topic", OutboxMessage::topic);
    public static final Column<OutboxMessage> OUTBOX_TENANT = Column.text("tenant", "Tenant", OutboxMessage::tenant);
    public static final Column<OutboxMessage> WRITTEN =
            Column.time("createdAt", "Written (UTC)", OutboxMessage::createdAt);
    public static final Column<OutboxMessage> RELAYED =
            Column.time("relayedAt", "Relayed (UTC)", OutboxMessage::relayedAt);

    public static final List<Column<Trail.Event>> EVENTS = List.of(
            Column.time("at", "When (UTC)", Trail.Event::at),
            Column.text("group", "Consumer group", Trail.Event::group),
            Column.constant("kind", "What", Trail.Event::kind),
            Column.count("attempt", "Attempt", Trail.Event::attempt),
            Column.text("actor", "Who", Trail.Event::actor),
            Column.text("cause", "Cause", Trail.Event::cause),
            Column.text("error", "Error", Trail.Event::errorOrCause),
            Column.text("stackTrace", "Stack trace", Trail.Event::stackTrace),
            Column.text("reason", "Reason", Trail.Event::reason));

    private MessageColumns() {}
}
