package dev.plumbline.app.drift;

import dev.plumbline.app.audit.UseCase;
import dev.plumbline.db.Problem;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Compares a source's summaries with its ledger, for one account or all. */
public final class Drift implements UseCase {

    /** How many differences a report keeps in memory. Its totals cover all of them. */
    public static final int LIST_LIMIT = 200_000;

    private final SummarySource source;

    public Drift(SummarySource source) {
        this.source = source;
    }

    /** Compares from the entries, using nothing remembered. It gives the same unless the ledger itself was edited. */
    public Drift full() {
        return new Drift(source.full());
    }

    /** The first is the one that the customer's usage page totals. */
    public List<Summary> summaries() {
        return source.summaries();
    }

    public boolean isAuthoritative() {
        return source.isAuthoritative();
    }

    public boolean knowsCauses() {
        return source.knowsCauses();
    }

    public Summary summary(String name) {
        List<String> names = summaries().stream().map(Summary::name).toList();
        if (!names.contains(name)) {
            throw Problem.badInput("There is no summary " + name + ". Choose from " + String.join(", ", names) + ".");
        }
        return summaries().get(names.indexOf(name));
    }

    /** The differences that pass the filter, as they are found. A wrong account fails here, before any is read. */
    public DriftScan differences(DayRange period, @Nullable String accountId, Predicate<SummaryCell> filter) {
        requireAccount(period, accountId);
        return new DriftScan(visitor -> scan(period, accountId, visitor), filter);
    }

    void requireAccount(DayRange period, @Nullable String accountId) {
        if (accountId != null && source.account(accountId, period).isEmpty()) {
            throw Problem.badInput("There is no account " + accountId + ".");
        }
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

    /** Hands over each piece with the totals so far. No report of it lists a difference. */
    DriftReport compare(DayRange period, @Nullable String accountId, BiConsumer<Comparison, DriftReport> pieces) {
        requireAccount(period, accountId);
        DayRange notCovered = source.notCovered(period, accountId).orElse(null);
        ComparisonBasis basis = source.basis(accountId);
        var sums = new DriftSums(source.summaries());
        source.compare(period, accountId, piece -> {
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
