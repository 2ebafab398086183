package dev.plumbline.cli;

import dev.plumbline.app.Session;
import dev.plumbline.app.drift.DriftReport;
import dev.plumbline.app.drift.SummaryCell;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.ledger.DayRange;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A period's differences, handed on as the comparison finds them, and its totals once they have all been. */
final class DriftScan implements Rows<SummaryCell> {

    private final Session session;
    private final DayRange period;
    private final @Nullable String accountId;
    private final Predicate<SummaryCell> filter;
    private @Nullable DriftReport report;
    private long listed;

    DriftScan(Session session, DayRange period, @Nullable String accountId, Predicate<SummaryCell> filter) {
        if (accountId != null) {
            // Fails before any output has begun.
            session.disputes().account(accountId, period);
        }
        this.session = session;
        this.period = period;
        this.accountId = accountId;
        this.filter = filter;
    }

    @Override
    public void forEach(Consumer<? super SummaryCell> visitor) {
        listed = 0;
        report = session.drift().scan(period, accountId, cell -> {
            if (filter.test(cell)) {
                listed++;
                visitor.accept(cell);
            }
        });
    }

    @Override
    public Page<SummaryCell> page(@Nullable Cursor after, int limit) {
        throw new UnsupportedOperationException("A comparison has no pages");
    }

    /** Makes the comparison if nothing has visited its rows. */
    DriftReport report() {
        if (report == null) {
            forEach(cell -> {});
        }
        return Objects.requireNonNull(report);
    }

    boolean isOfOwnTables() {
        return session.operations().isPresent();
    }

    long listed() {
        return listed;
    }
}
