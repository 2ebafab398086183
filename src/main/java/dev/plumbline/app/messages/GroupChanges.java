package dev.plumbline.app.messages;

import dev.plumbline.app.audit.AuditedAction;
import dev.plumbline.app.audit.Login;
import dev.plumbline.app.audit.Permission;
import dev.plumbline.app.audit.UseCase;
import dev.plumbline.app.text.Words;
import dev.plumbline.db.Database;
import dev.plumbline.db.Problem;
import dev.plumbline.internal.Sql;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Previews and makes an admin's changes to consumer groups, Kafka topics and the retention. */
public final class GroupChanges implements UseCase {

    public static final int LONGEST_RETENTION_DAYS = 3_650;

    private static final Words WORDS = Words.of(GroupChange.class);

    /**
     * What a change did.
     *
     * @param messages may be more than its preview counted, since messages go on arriving
     */
    public record Outcome(long auditId, long messages, String sentence) {}

    private final Database database;
    private final Login login;
    private final Messages messages;

    public GroupChanges(Database database, Login login) {
        this.database = database;
        this.login = login;
        this.messages = new OwnMessages(database, login);
    }

    public Optional<String> denial() {
        return Stream.of(Permission.PAUSE_GROUPS, Permission.CHANGE_GROUPS, Permission.SET_RETENTION)
                .flatMap(permission -> login.denial(permission).stream())
                .findFirst();
    }

    /** Pauses or resumes a group. Its messages wait meanwhile; a batch under way finishes. */
    public void setPaused(String group, boolean paused, String reason) {
        login.require(Permission.PAUSE_GROUPS);
        AuditedAction.run(
                database,
                Sql.of("SELECT plumbline.pause_group(:group, :paused, :reason)")
                        .with("group", group)
                        .with("paused", paused)
                        .with("reason", reason)::number);
    }

    /** The present one, which every role may read. */
    public Retention retention() {
        return database.read(handle -> Sql.of("""
                SELECT (extract(epoch FROM keep_for) * 1000)::bigint AS millis, plumbline.interval_in_words(keep_for) AS words
                FROM plumbline.retention""")
                .one(handle, row -> new Retention(Duration.ofMillis(row.number("millis")), row.text("words"))));
    }

    /** Of the whole group or, with a topic, of that subscription. */
    public GroupChange.Removal removal(String group, @Nullable String topic) {
        login.require(Permission.CHANGE_GROUPS);
        Sql query = Sql.file(GroupChanges.class, "removal").with("group", group).with("topic", topic);
        return database.read(handle -> query.one(handle, GroupChange.Removal.class));
    }

    public GroupChange.Backfill backfill(String group) {
        login.require(Permission.CHANGE_GROUPS);
        return database.read(handle -> {
            List<GroupChange.Backfill.Missed> missed =
                    Sql.of("""
                            SELECT topic, count(*) AS messages, min(created_at) AS first, max(created_at) AS last
                    FROM plumbline.missed_messages(:group)
                            WHERE plumbline.group_obstacle(:group) IS NULL GROUP BY 1 ORDER BY 1""").with("group", group).list(handle, GroupChange.Backfill.Missed.class);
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

    public GroupChange.ForgetTopic forget(String topic) {
        login.require(Permission.CHANGE_GROUPS);
        Sql query = Sql.of("""
                SELECT :topic AS topic, plumbline.topic_obstacle(:topic) AS obstacle, coalesce(max(lag), 0) AS lag
                FROM plumbline.topic_lag WHERE topic = :topic""").with("topic", topic);
        return database.read(handle -> query.one(handle, GroupChange.ForgetTopic.class));
    }

    public GroupChange.NewRetention retention(int days) {
        login.require(Permission.SET_RETENTION);
        if (days < 1 || days > LONGEST_RETENTION_DAYS) {
            throw Problem.badInput(WORDS.get("retention.range", LONGEST_RETENTION_DAYS));
        }
        Sql oldEnough = Sql.file(GroupChanges.class, "old-enough").with("days", days);
        return database.read(handle -> {
            Retention present = retention();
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
        if (change instanceof GroupChange.ForgetTopic forget) {
            return Sql.of("SELECT plumbline.forget_topic(:topic, :reason) AS audit_id, :lag AS messages")
                    .with("topic", forget.topic())
                    .with("lag", forget.lag());
        }
        return Sql.of("SELECT plumbline.change_retention(:days, :reason) AS audit_id, 0 AS messages")
                .with("days", ((GroupChange.NewRetention) change).days());
    }
}
