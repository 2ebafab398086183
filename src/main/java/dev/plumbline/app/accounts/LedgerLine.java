package dev.plumbline.app.accounts;

import dev.plumbline.ledger.Entry;
import java.time.Instant;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * An entry as its source holds it.
 *
 * @param day the day of the summary that counts it
 * @param recordedAt null where the source does not say
 * @param importId the import that appended it, if one did
 * @param corrected whether another entry corrects it
 */
public record LedgerLine(
        Entry entry,
        LocalDate day,
        @Nullable Instant recordedAt,
        @Nullable Long importId,
        boolean corrected) {}
