package dev.plumbline.app.health;

import dev.plumbline.app.drift.Schedule;
import dev.plumbline.app.health.Finding.Evidence;
import dev.plumbline.app.messages.ClaimFilter;
import dev.plumbline.app.messages.ClaimFilter.Symptom;
import dev.plumbline.app.messages.Messages;
import dev.plumbline.app.messages.Queues;
import dev.plumbline.app.messages.Topic;
import dev.plumbline.db.Database;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.Money;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The checks that read no ledger entry, all in the handle's snapshot. */
final class MessagingChecks {

    private static final Duration REBUILD_LEEWAY = Duration.ofMinutes(10);

    /** With a null currency, the calls whose amount or currency cannot be read. */
    record Unbilled(@Nullable String currency, long calls, BigDecimal amount) {}

    private final Database database;
    private final Handle handle;
    private final Messages messages;
    private final Queues queues;

    MessagingChecks(Database database, Handle handle, Messages messages) {
        this.database = database;
        this.handle = handle;
        this.messages = messages;
        this.queues = messages.queues();
    }

    List<Finding> findings() {
        var queueChecks = new QueueChecks(queues);
        var symptoms = new Symptoms(messages, queues.asOf());
        return Stream.of(
                        uniqueIndex(),
                        symptoms.find(Symptom.NO_TENANT, Finding.Kind.CLAIMS_WITHOUT_TENANT),
                        symptoms.find(Symptom.REDELIVERED, Finding.Kind.REDELIVERED),
                        symptoms.find(Symptom.OPEN_TOO_LONG, Finding.Kind.OPEN_TOO_LONG),
                        correctingRebuilds(),
                        overdueRebuild(),
                        queueChecks.workers(),
                        endedSubscriptions(),
                        queueChecks.topics(Topic.State.UNREAD, Finding.Kind.TOPIC_UNREAD),
                        queueChecks.topics(Topic.State.BEHIND, Finding.Kind.TOPIC_BEHIND),
                        queueChecks.backlog(),
                        unbilledCalls(),
                        queueChecks.deadLetters(),
                        queueChecks.webhook())
                .flatMap(Optional::stream)
                .toList();
    }

    /** A second unique index is as wrong as none: it refuses claims that the code takes for distinct. */
    private Optional<Finding> uniqueIndex() {
        List<String> keys = Sql.file(MessagingChecks.class, "unique-indexes").texts(handle);
        return keys.equals(List.of("(consumer_group, message_key)"))
                ? Optional.empty()
                : Optional.of(Finding.of(
                        Finding.Kind.WRONG_UNIQUE_INDEX,
                        new Evidence.Claims(ClaimFilter.ALL),
                        keys.size(),
                        String.join(" and ", keys)));
    }

    /** A worker subscribes only when it starts, so one that was cut off during a removal comes back to nothing. */
    private Optional<Finding> endedSubscriptions() {
        List<String> ended =
                Sql.file(MessagingChecks.class, "ended-subscriptions").texts(handle);
        return ended.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        Finding.of(Finding.Kind.WORKER_UNSUBSCRIBED, new Evidence.Queues(), String.join(", ", ended)));
    }

    private Optional<Finding> unbilledCalls() {
        List<Unbilled> parts = Sql.of("""
                SELECT CASE WHEN amount IS NOT NULL THEN currency END AS currency, count(*) AS calls, coalesce(sum(amount), 0) AS amount
                FROM plumbline.unbilled_call WHERE is_payment IS NOT TRUE GROUP BY 1 ORDER BY 1""").list(handle, Unbilled.class);
        long payments = Sql.of("SELECT count(*) FROM plumbline.unbilled_call WHERE is_payment")
                .number(handle);
        var amounts = new ArrayList<String>();
        long unreadable = 0;
        for (Unbilled part : parts) {
            if (part.currency() == null) {
                unreadable = part.calls();
            } else {
                amounts.add(new Money(part.amount(), part.currency()).rounded(Locale.ENGLISH));
            }
        }
        return parts.isEmpty() && payments == 0
                ? Optional.empty()
                : Optional.of(Finding.of(
                        Finding.Kind.UNBILLED_CALLS,
                        new Evidence.DeadLetters(),
                        parts.stream().mapToLong(Unbilled::calls).sum() + payments,
                        amounts.size(),
                        String.join(" and ", amounts),
                        unreadable,
                        payments));
    }

    private Optional<Finding> correctingRebuilds() {
        return Sql.of("""
                        SELECT count(*) AS runs, sum(cells_corrected) AS cells FROM plumbline.rebuild
                        WHERE scheduled AND cells_corrected > 0 AND started_at > now() - interval '1 day'
                        HAVING count(*) > 0""")
                .map(
                        handle,
                        row -> Finding.of(
                                Finding.Kind.REBUILDS_CORRECTING,
                                new Evidence.Rebuilds(),
                                row.number("runs"),
                                row.number("cells")))
                .findOne();
    }

    /** A run that started and never finished is as missing as one that never started. */
    private Optional<Finding> overdueRebuild() {
        Instant due = Sql.file(MessagingChecks.class, "unfinished-rebuilds")
                .with("leeway", REBUILD_LEEWAY)
                .map(handle, row -> row.instant("since"))
                .findOne()
                .orElseGet(() -> Schedule.of(database).nextDue());
        return Optional.of(Duration.between(due, queues.asOf()))
                .filter(late -> late.compareTo(REBUILD_LEEWAY) > 0)
                .map(late -> Finding.of(Finding.Kind.REBUILD_OVERDUE, new Evidence.Rebuilds(), late.toMinutes()));
    }
}
