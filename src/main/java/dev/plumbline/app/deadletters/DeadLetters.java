package dev.plumbline.app.deadletters;

import dev.plumbline.app.audit.AuditedAction;
import dev.plumbline.app.audit.Login;
import dev.plumbline.app.audit.Permission;
import dev.plumbline.app.audit.UseCase;
import dev.plumbline.app.messages.Messages;
import dev.plumbline.app.messages.Queues;
import dev.plumbline.app.tables.Keyset;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.db.Database;
import dev.plumbline.db.Problem;
import dev.plumbline.internal.Row;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.Money;
import dev.plumbline.ledger.Summary;
import dev.plumbline.worker.Intake;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists dead letters, and acts on any number of them in one statement on the server. */
public final class DeadLetters implements UseCase {

    /**
     * What an action did. It can be less than its plan, if someone else was quicker.
     *
     * @param auditId by which a requeue is followed
     * @param covered how many of the messages a rebuild had counted already
     * @param left how many of the plan's messages it did not take
     */
    public record Outcome(long auditId, long messages, long covered, long left) {}

    /**
     * How the messages of one requeue have fared.
     *
     * @param failedAgain those that have failed since, whether they are being retried or are dead again
     * @param retrying the part of those that may still succeed
     * @param stalled whether some wait in a group that is paused or has no worker
     */
    public record Progress(long succeeded, long waiting, long failedAgain, long retrying, boolean stalled) {
        public boolean isOver() {
            return waiting + retrying == 0;
        }
    }

    private static final Duration POLL = Duration.ofMillis(250);

    private final Database database;
    private final Login login;
    private final Messages messages;

    public DeadLetters(Database database, Login login) {
        this.database = database;
        this.login = login;
        this.messages = new Messages(database, login);
    }

    /** Why this login may not requeue, discard or restore. */
    public Optional<String> denial() {
        return login.denial(Permission.ACT_ON_DEAD_LETTERS);
    }

    /** Checks the group of a filter that a person typed, and narrows it to the message keys, if there are any. */
    public DeadLetterFilter typed(DeadLetterFilter filter, List<String> keys) {
        Queues queues = messages.queues();
        Optional.ofNullable(filter.group()).ifPresent(queues::requireGroup);
        return keys.isEmpty() ? filter : filter.only(queues.names(), keys);
    }

    /** Largest first. */
    public List<DeadLetterGroup> groups(DeadLetterFilter filter) {
        String error = login.may(Permission.READ_PAYLOADS)
                ? "plumbline.error_pattern(min(error) FILTER (WHERE kind = 'failed'))"
                : "NULL";
        Sql query = filter.bind(Sql.file(DeadLetters.class, "groups"))
                .define("letters", DeadLetterFilter.SELECT)
                .define("error", error)
                .with(
                        "groupsWithMoney",
                        Stream.concat(Summary.OWN.stream().map(Summary::group), Stream.of(Intake.GROUP))
                                .toList());
        return database.read(handle -> query.list(handle, DeadLetters::group));
    }

    private static DeadLetterGroup group(Row row) {
        String group = row.text("consumer_group");
        List<Money> amounts = row.texts("held_back").stream()
                .map(money -> money.split(" ", 2))
                .map(parts -> Money.of(parts[0], parts[1]))
                .toList();
        boolean unbilled = group.equals(Intake.GROUP);
        return new DeadLetterGroup(
                group,
                row.text("cause"),
                row.textOrNull("error"),
                row.number("messages"),
                row.number("covered"),
                row.number("accounts"),
                row.instant("first_seen"),
                row.instant("last_seen"),
                unbilled ? List.of() : amounts,
                unbilled ? amounts : List.of());
    }

    /** Latest deaths first. */
    public Rows<DeadLetter> list(DeadLetterFilter filter) {
        return new Keyset<>(
                        database,
                        filter.bind(Sql.of(DeadLetterFilter.SELECT)),
                        List.of(
                                new Keyset.Key("died_at", "timestamptz"),
                                new Keyset.Key("consumer_group", "text"),
                                new Keyset.Key("message_key", "text")),
                        true,
                        DeadLetter::read)
                .sortable("key", "message_key", "text")
                .sortable("account", "coalesce(account_id, '')", "text")
                .sortable("group", "consumer_group", "text")
                .sortable("amount", "coalesce(amount, 0)", "numeric")
                .sortable("attempts", "attempts", "int")
                .sortable("diedAt", "died_at", "timestamptz")
                .sortable("coveredBy", "coalesce(settled_by, 0)", "bigint");
    }

    public DeadLetterPlan preview(DeadLetterPlan.Action action, DeadLetterFilter filter) {
        login.require(Permission.ACT_ON_DEAD_LETTERS);
        Instant mark = database.write(
                handle -> Sql.of("SELECT plumbline.dead_letter_mark()").one(handle, Instant.class));
        DeadLetterFilter closed =
                filter.discarded(action == DeadLetterPlan.Action.RESTORE).before(mark);
        return new DeadLetterPlan(action, closed, groups(closed));
    }

    /**
     * Carries out a plan. After trying a few, the same plan takes the rest, without those that have failed again.
     *
     * @param limit take only this many, the oldest; null for all
     */
    public Outcome carryOut(DeadLetterPlan plan, String reason, @Nullable Long limit) {
        login.require(Permission.ACT_ON_DEAD_LETTERS);
        if (limit != null && limit < 1) {
            throw Problem.badInput("The number of messages to take must be at least 1.");
        }
        Sql action = plan.filter()
                .bind(Sql.of("SELECT * FROM plumbline.act_on_dead_letters(:action, :reason, :limit::bigint, "
                        + DeadLetterFilter.ARGUMENTS + ")"))
                .with("action", plan.action())
                .with("reason", reason)
                .with("limit", limit);
        return AuditedAction.run(
                database,
                handle -> action.one(
                        handle,
                        row -> new Outcome(
                                row.number("audit_id"),
                                row.number("messages"),
                                row.number("covered"),
                                plan.messages() - row.number("messages"))));
    }

    public Progress follow(long auditId) {
        return database.read(handle -> {
            List<String> stopped = messages.queues().groups().stream()
                    .filter(group -> !group.isDelivering())
                    .map(Queues.Group::name)
                    .toList();
            return Sql.file(DeadLetters.class, "progress")
                    .with("id", auditId)
                    .with("stopped", stopped)
                    .one(handle, Progress.class);
        });
    }

    /** Follows a requeue until each of its messages has been tried once, or the time is up. */
    public Progress awaitFirstAttempts(long auditId, Duration longest) {
        long deadline = System.nanoTime() + longest.toNanos();
        Progress progress = follow(auditId);
        while (progress.waiting() > 0 && System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(POLL.toNanos());
            progress = follow(auditId);
        }
        return progress;
    }
}
