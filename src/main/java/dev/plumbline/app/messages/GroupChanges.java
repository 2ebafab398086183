package dev.plumbline.app.messages;

import dev.plumbline.app.audit.AuditedAction;
import dev.plumbline.app.text.Words;
import dev.plumbline.db.Database;
import dev.plumbline.db.Problem;
import dev.plumbline.internal.Sql;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Previews and makes an admin's changes to consumer groups and to the retention. */
public final class GroupChanges {

    public static final int LONGEST_RETENTION_DAYS = 3_650;

    private static final Words WORDS = Words.of(GroupChange.class);

    /**
     * What a change did.
     *
     * @param messages may be more than its preview counted, since messages go on arriving
     */
    public record Outcome(long auditId, long messages, String sentence) {}

    private final Database database;
    private final Messages messages;

    GroupChanges(Database database, Messages messages) {
        this.database = database;
        this.messages = messages;
    }

    /** Of the whole group or, with a topic, of that subscription. */
    public GroupChange.Removal removal(String group, @Nullable String topic) {
        Sql query = Sql.of("""
                        SELECT plumbline.removal_obstacle(:group, :topic) AS obstacle,
                               ARRAY(SELECT topic FROM plumbline.subscription
                                     WHERE consumer_group = :group AND topic = coalesce(:topic, topic) ORDER BY 1) AS topics,
                               count(*) FILTER (WHERE state = 'pending') AS open, count(*) FILTER (WHERE state = 'dead') AS dead,
                               count(*) FILTER (WHERE state = 'discarded') AS discarded, count(*) FILTER (WHERE outside) AS outside
                        FROM plumbline.unfinished_claims(:group, :topic)""").with("group", group).with("topic", topic);
        return database.read(handle -> query.one(
                handle,
                row -> new GroupChange.Removal(
                        group,
                        topic,
                        row.texts("topics"),
                        row.number("open"),
                        row.number("dead"),
                        row.number("discarded"),
                        row.number("outside"),
                        row.textOrNull("obstacle"))));
    }

    public GroupChange.Backfill backfill(String group) {
        return database.read(handle -> {
            List<GroupChange.Backfill.Missed> missed = Sql.of("""
                            SELECT topic, count(*), min(created_at), max(created_at) FROM plumbline.missed_messages(:group)
                            WHERE plumbline.group_obstacle(:group) IS NULL GROUP BY 1 ORDER BY 1""")
                    .with("group", group)
                    .list(
                            handle,
                            row -> new GroupChange.Backfill.Missed(
                                    row.text("topic"), row.number("count"), row.instant("min"), row.instant("max")));
            Optional<Queues.Group> queue = messages.queues().group(group);
            return Sql.of("""
                            SELECT plumbline.group_obstacle(:group) AS obstacle, nullif(pruned_before, '-infinity') AS pruned
                            FROM plumbline.retention""")
                    .with("group", group)
                    .one(
                            handle,
                            row -> new GroupChange.Backfill(
                                    group,
                                    missed,
                                    row.instantOrNull("pruned"),
                                    queue.filter(Queues.Group::isDelivering).isPresent(),
                                    row.textOrNull("obstacle")));
        });
    }

    public GroupChange.NewRetention retention(int days) {
        if (days < 1 || days > LONGEST_RETENTION_DAYS) {
            throw Problem.badInput(WORDS.get("retention.range", LONGEST_RETENTION_DAYS));
        }
        Sql oldEnough = Sql.of("""
                SELECT (SELECT count(*) FROM plumbline.outbox WHERE relayed_at < cutoff)
                     + (SELECT count(*) FROM plumbline.inbox WHERE state = 'done' AND closed_at < cutoff AND sent_at < cutoff)
                FROM (SELECT now() - make_interval(days => :days) AS cutoff) retained""").with("days", days);
        return database.read(handle -> {
            Retention present = messages.retention();
            return new GroupChange.NewRetention(
                    present,
                    days,
                    oldEnough.number(handle),
                    present.time().equals(Duration.ofDays(days)) ? WORDS.get("retention.same", days) : null);
        });
    }

    public Outcome make(GroupChange change, String reason) {
        Sql action = action(change).with("reason", reason);
        return AuditedAction.run(
                database,
                handle -> action.one(handle, row -> {
                    long count = row.number("messages");
                    return new Outcome(row.number("audit_id"), count, change.result(count));
                }));
    }

    private static Sql action(GroupChange change) {
        if (change instanceof GroupChange.Removal removal) {
            return Sql.of("SELECT * FROM plumbline.remove_subscriptions(:group, :topic, :reason, :outside)")
                    .with("outside", removal.outside())
                    .with("group", removal.group())
                    .with("topic", removal.topic());
        }
        if (change instanceof GroupChange.Backfill backfill) {
            return Sql.of("SELECT * FROM plumbline.backfill_group(:group, :reason)")
                    .with("group", backfill.group());
        }
        return Sql.of("SELECT plumbline.change_retention(:days, :reason) AS audit_id, 0 AS messages")
                .with("days", ((GroupChange.NewRetention) change).days());
    }
}
