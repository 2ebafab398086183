package dev.plumbline.app.drift;

import dev.plumbline.db.Problem;
import dev.plumbline.ledger.DayRange;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Compares any books' summaries with their ledger, for one account or all. */
public final class Drift {

    /** How many differences a report keeps in memory. Its totals cover all of them. */
    public static final int LIST_LIMIT = 200_000;

    private final SummarySource books;

    public Drift(SummarySource books) {
        this.books = books;
    }

    public DriftReport report(DayRange period, @Nullable String accountId) {
        return report(period, accountId, partial -> {});
    }

    /** Also hands over the report so far each time more days are in. */
    public DriftReport report(DayRange period, @Nullable String accountId, Consumer<DriftReport> partial) {
        var listing = new Listing();
        DriftReport whole = compare(period, accountId, (piece, soFar) -> {
            piece.differences().forEach(listing::add);
            partial.accept(listing.into(soFar));
        });
        return listing.into(whole);
    }

    /** Visits every difference, however many there are. The report that comes back has the totals and lists none. */
    public DriftReport scan(DayRange period, @Nullable String accountId, Consumer<SummaryCell> visitor) {
        return compare(period, accountId, (piece, soFar) -> piece.differences().forEach(visitor));
    }

    private DriftReport compare(
            DayRange period, @Nullable String accountId, BiConsumer<Comparison, DriftReport> pieces) {
        if (accountId != null && books.account(accountId, period).isEmpty()) {
            throw Problem.badInput("There is no account " + accountId + ".");
        }
        DayRange notCovered = books.notCovered(period, accountId).orElse(null);
        ComparisonBasis basis = books.basis(accountId);
        var sums = new DriftSums(books.summaries());
        books.compare(period, accountId, piece -> {
            sums.add(piece);
            pieces.accept(
                    piece,
                    new DriftReport(
                            period, accountId, sums.totals(), List.of(), 0, notCovered, basis, piece.progress()));
        });
        return new DriftReport(period, accountId, sums.totals(), List.of(), 0, notCovered, basis, 1);
    }

    /** Cells that are only in flight get half the room at most, so that a backlog cannot crowd out real damage. */
    private static final class Listing {
        private final List<SummaryCell> cells = new ArrayList<>();
        private long unlisted;

        void add(SummaryCell cell) {
            if (cells.size() < (cell.outlook().alarms() ? LIST_LIMIT : LIST_LIMIT / 2)) {
                cells.add(cell);
            } else {
                unlisted++;
            }
        }

        DriftReport into(DriftReport report) {
            return new DriftReport(
                    report.period(),
                    report.accountId(),
                    report.totals(),
                    List.copyOf(cells),
                    unlisted,
                    report.notCovered(),
                    report.basis(),
                    report.progress());
        }
    }
}
