package dev.plumbline.app.deadletters;

import dev.plumbline.app.audit.AuditedAction;
import dev.plumbline.app.audit.Permission;
import dev.plumbline.app.tables.Keyset;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.db.Database;
import dev.plumbline.db.Problem;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.Money;
import dev.plumbline.ledger.Summary;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lists dead letters, and acts on any number of them in one statement on the server. */
public final class DeadLetters {

    /**
     * What an action did. It can be less than its plan, if someone else was quicker.
     *
     * @param auditId also what a requeue is followed by
     */
    public record Outcome(long auditId, long messages, long covered) {}

    /**
     * How the messages of one requeue have fared.
     *
     * @param failedAgain those that have failed since, whether they are being retried or are dead again
     * @param retrying the part of those that may still succeed
     */
    public record Progress(long succeeded, long waiting, long failedAgain, long retrying) {
        public boolean isOver() {
            return waiting + retrying == 0;
        }
    }

    private final Database database;

    public DeadLetters(Database database) {
        this.database = database;
    }

    /** Largest first. */
    public List<DeadLetterGroup> groups(DeadLetterFilter filter) {
        String error = database.read(Permission.READ_PAYLOADS::isHeld)
                ? "plumbline.error_pattern(min(error) FILTER (WHERE kind = 'failed'))"
                : "NULL";
        Sql query = filter.select()
                .within("WITH letters AS (", """
                ), money AS (
                    SELECT consumer_group, cause, array_agg(amount || ' ' || currency ORDER BY currency) AS held_back
                    FROM (SELECT consumer_group, cause, currency, sum(amount) AS amount FROM letters
                          WHERE settled_by IS NULL AND amount IS NOT NULL AND consumer_group = ANY (:summaries)
                          GROUP BY 1, 2, 3) sums
                    GROUP BY 1, 2
                ), seen AS (
                    SELECT consumer_group, cause, min(at) AS first_failure, max(at) AS last_failure, %s AS error
                    FROM letters JOIN plumbline.inbox_event USING (message_key, consumer_group, cause) GROUP BY 1, 2)
                SELECT g.*, error, coalesce(held_back, '{}') AS held_back,
                       coalesce(first_failure, first_death) AS first_seen, coalesce(last_failure, last_death) AS last_seen
                FROM (SELECT consumer_group, cause, count(*) AS messages, count(settled_by) AS covered,
                             count(DISTINCT account_id) AS accounts, min(died_at) AS first_death, max(died_at) AS last_death
                      FROM letters GROUP BY 1, 2) g
                LEFT JOIN money USING (consumer_group, cause) LEFT JOIN seen USING (consumer_group, cause)
                ORDER BY messages DESC, consumer_group, cause""".formatted(error))
                .with("summaries", Summary.OWN.stream().map(Summary::group).toList());
        return database.read(handle -> query.list(
                handle,
                row -> new DeadLetterGroup(
                        row.text("consumer_group"),
                        row.text("cause"),
                        row.textOrNull("error"),
                        row.number("messages"),
                        row.number("covered"),
                        row.number("accounts"),
                        row.instant("first_seen"),
                        row.instant("last_seen"),
                        row.texts("held_back").stream()
                                .map(money -> money.split(" ", 2))
                                .map(parts -> Money.of(parts[0], parts[1]))
                                .toList())));
    }

    /** Latest deaths first. */
    public Rows<DeadLetter> list(DeadLetterFilter filter) {
        return new Keyset<>(
                        database,
                        filter.select(),
                        List.of(
                                new Keyset.Key("died_at", "timestamptz"),
                                new Keyset.Key("consumer_group", "text"),
                                new Keyset.Key("message_key", "text")),
                        true,
                        DeadLetter::read)
                .sortable("message_key", "message_key", "text")
                .sortable("account", "coalesce(account_id, '')", "text")
                .sortable("consumer_group", "consumer_group", "text")
                .sortable("amount", "coalesce(amount, 0)", "numeric")
                .sortable("attempts", "attempts", "int")
                .sortable("died_at", "died_at", "timestamptz")
                .sortable("covered", "settled_by IS NOT NULL", "boolean");
    }

    public DeadLetterPlan preview(DeadLetterPlan.Action action, DeadLetterFilter filter) {
        Instant mark = database.write(handle ->
                Sql.of("SELECT plumbline.dead_letter_mark() AS mark").one(handle, row -> row.instant("mark")));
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
        if (limit != null && limit < 1) {
            throw Problem.badInput("The number of messages to take must be at least 1.");
        }
        Sql action = plan.filter()
                .bind("SELECT * FROM plumbline.act_on_dead_letters(:action, :reason, :limit::bigint, "
                        + DeadLetterFilter.ARGUMENTS + ")")
                .with("action", plan.action())
                .with("reason", reason)
                .with("limit", limit);
        return AuditedAction.run(
                database,
                handle -> action.one(
                        handle,
                        row -> new Outcome(row.number("audit_id"), row.number("messages"), row.number("covered"))));
    }

    public Progress follow(long auditId) {
        Sql query = Sql.of("""
                        SELECT count(*) FILTER (WHERE state = 'done') AS succeeded,
                               count(*) FILTER (WHERE state = 'pending' AND attempts = 0) AS waiting,
                               count(*) FILTER (WHERE state <> 'done' AND attempts > 0) AS failed_again,
                               count(*) FILTER (WHERE state = 'pending' AND attempts > 0) AS retrying
                        FROM plumbline.inbox WHERE requeued_by = :id""").with("id", auditId);
        return database.read(handle -> query.one(
                handle,
                row -> new Progress(
                        row.number("succeeded"),
                        row.number("waiting"),
                        row.number("failed_again"),
                        row.number("retrying"))));
    }
}
