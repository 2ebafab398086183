package dev.plumbline.books;

import dev.plumbline.ledger.Entry;
import java.time.Instant;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * An entry as the books hold it.
 *
 * @param day the day of the summary that counts it
 * @param recordedAt null where the source does not say
 */
public record LedgerLine(
        Entry entry, LocalDate day, @Nullable Instant recordedAt) {}
