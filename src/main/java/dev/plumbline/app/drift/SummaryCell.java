package dev.plumbline.app.drift;

import dev.plumbline.ledger.Account;
import dev.plumbline.ledger.Summary;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One cell of a daily summary beside the ledger's sum.
 *
 * @param discarded the part of an unexplained shortfall that discarded dead letters left
 * @param since when a recorded check first saw the difference; null if none has, or if it is only in flight
 */
public record SummaryCell(
        Summary summaryType,
        Account account,
        LocalDate day,
        String dimension,
        Measures ledger,
        Measures summary,
        Measures inFlight,
        Measures deadLettered,
        Measures discarded,
        Outlook outlook,
        @Nullable Acceptance acceptance,
        @Nullable Instant since)
        implements Compared {

    /** Someone's decision to leave a difference as it is. */
    public record Acceptance(String actor, String reason, Instant at) {}

    /** What identifies a cell across refreshes, and tells its loaded part from the rest. */
    public record Key(
            Summary summaryType,
            String accountId,
            LocalDate day,
            String dimension,
            String currency,
            boolean compared) {}

    public Key key() {
        return new Key(summaryType, account.id(), day, dimension, currency(), outlook.isCompared());
    }

    public String currency() {
        return account.currency();
    }

    public boolean differs() {
        return outlook != Outlook.AGREES && outlook.isCompared();
    }

    /** Summary over ledger, where the ledger's amount is positive. */
    public Optional<BigDecimal> ratio() {
        return ledger.amount().signum() > 0
                ? Optional.of(summary.amount().divide(ledger.amount(), new MathContext(6)))
                : Optional.empty();
    }

    /** The amount of its difference, in either direction. */
    public BigDecimal size() {
        return difference().amount().abs();
    }

    public static BigDecimal sizeOf(List<SummaryCell> cells) {
        return cells.stream().map(SummaryCell::size).reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    public boolean isMissing() {
        return summary.isZero() && !ledger.isZero();
    }

    public boolean hasNoLedger() {
        return ledger.isZero() && !summary.isZero();
    }

    public SummaryCell with(Outlook other) {
        return new SummaryCell(
                summaryType,
                account,
                day,
                dimension,
                ledger,
                summary,
                inFlight,
                deadLettered,
                discarded,
                other,
                acceptance,
                since);
    }
}
