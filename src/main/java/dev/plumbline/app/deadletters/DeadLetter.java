package dev.plumbline.app.deadletters;

import dev.plumbline.internal.Row;
import dev.plumbline.ledger.Money;
import dev.plumbline.messaging.MessageKey;
import dev.plumbline.worker.Intake;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A message that its consumer group gave up on. Account, day and amount are its ledger entry's, if it has one. Of a
 * usage record that the ledger refused, account and amount are what can be read, and the currency may be empty.
 *
 * @param diedAt when it last became dead or discarded
 * @param partition with the offset, where a refused record is in its topic
 * @param coveredBy the number of the rebuild that has counted it already, so that a requeue adds nothing
 */
public record DeadLetter(
        String group,
        MessageKey key,
        String cause,
        @Nullable String tenant,
        int attempts,
        Instant diedAt,
        @Nullable Long coveredBy,
        @Nullable String accountId,
        @Nullable LocalDate day,
        @Nullable Money amount,
        @Nullable String topic,
        @Nullable Long partition,
        @Nullable Long offset,
        @Nullable String discardedBy,
        @Nullable String discardReason) {

    /** Whether it is a usage record that has not reached the ledger. */
    public boolean isUnbilled() {
        return group.equals(Intake.GROUP);
    }

    static DeadLetter read(Row row) {
        return new DeadLetter(
                row.text("consumer_group"),
                new MessageKey(row.text("message_key")),
                row.text("cause"),
                row.textOrNull("tenant"),
                row.integer("attempts"),
                row.instant("died_at"),
                row.numberOrNull("settled_by"),
                row.textOrNull("account_id"),
                row.dayOrNull("day"),
                Optional.ofNullable(row.decimalOrNull("amount"))
                        .map(amount -> new Money(amount, Objects.requireNonNullElse(row.textOrNull("currency"), "")))
                        .orElse(null),
                row.textOrNull("topic"),
                row.numberOrNull("partition"),
                row.numberOrNull("record_offset"),
                row.textOrNull("discarded_by"),
                row.textOrNull("discard_reason"));
    }
}
