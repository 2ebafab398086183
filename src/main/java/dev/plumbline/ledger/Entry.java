package dev.plumbline.ledger;

import dev.plumbline.db.Problem;
import dev.plumbline.internal.Row;
import dev.plumbline.messaging.MessageKey;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One line of the ledger.
 *
 * @param id chosen by the caller; appending it again changes nothing
 * @param amount positive is charged to the customer
 * @param usedAt kept to the microsecond; its UTC day is the entry's day, however late it is recorded
 * @param corrects the entry whose amount this one revises
 */
public record Entry(
        String id,
        String accountId,
        Kind kind,
        Money amount,
        Instant usedAt,
        Usage usage,
        @Nullable String corrects) {

    private static final String KEY_PREFIX = "entry:";

    public Entry {
        // Truncated here, because the server would round 23:59:59.9999999 into the next day.
        usedAt = usedAt.truncatedTo(ChronoUnit.MICROS);
    }

    /** A call that costs its quantities times its prices. */
    public static Entry call(String id, Account account, Instant usedAt, Usage usage) {
        var cost = usage.cost()
                .orElseThrow(
                        () -> Problem.badInput("Call " + id + " needs a quantity, and a price for each quantity."));
        return new Entry(id, account.id(), Kind.USAGE, account.money(cost), usedAt, usage, null);
    }

    /** An entry with no labels or prices, such as a top-up. */
    public static Entry of(String id, String accountId, Kind kind, Money amount, Instant usedAt) {
        return new Entry(id, accountId, kind, amount, usedAt, Usage.NONE, null);
    }

    /** The UTC day of use. */
    public LocalDate day() {
        return DayRange.dayOf(usedAt);
    }

    /** The key of this entry's outbox message: {@code entry:} and its id. */
    public MessageKey messageKey() {
        return messageKey(id);
    }

    public static MessageKey messageKey(String entryId) {
        return new MessageKey(KEY_PREFIX + entryId);
    }

    /** The id of the entry that a message tells of, if it tells of one. */
    public static Optional<String> idIn(MessageKey key) {
        return Optional.of(key.value())
                .filter(value -> value.startsWith(KEY_PREFIX))
                .map(value -> value.substring(KEY_PREFIX.length()));
    }

    /**
     * Reads a row that has the columns of ledger_entry.
     *
     * @hidden
     */
    public static Entry read(Row row) {
        return new Entry(
                row.text("id"),
                row.text("account_id"),
                row.constant("kind", Kind.class),
                new Money(row.decimal("amount"), row.text("currency")),
                row.instant("used_at"),
                Usage.read(row),
                row.textOrNull("corrects"));
    }
}
