package dev.plumbline.ui.drift;

import dev.plumbline.books.Cell;
import dev.plumbline.db.Rows;
import dev.plumbline.drift.DriftFilter;
import dev.plumbline.drift.DriftReport;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.projection.Projection;
import dev.plumbline.service.Session;
import dev.plumbline.ui.kit.Action;
import dev.plumbline.ui.kit.Background;
import dev.plumbline.ui.kit.Exports;
import dev.plumbline.ui.kit.Loader;
import dev.plumbline.ui.kit.Pace;
import dev.plumbline.ui.kit.Place;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The comparison of a period, and the filtered view of it. Filtering and sorting ask the database nothing. */
final class DriftModel {

    static final Comparator<Cell> BY_SIZE = Comparator.comparing(Listing::size);

    private static final int DAYS = 30;

    final Loader<DriftReport> report;
    final Loader<Listing> listing;

    private final Session session;
    private final Pace pace = new Pace();
    private @Nullable DayRange chosen;
    private DriftFilter filter = DriftFilter.ALL;
    private Comparator<Cell> order = BY_SIZE.reversed();

    DriftModel(Background background, Session session) {
        this.session = session;
        report = background.loader();
        listing = background.loader();
        report.onValue(compared -> list());
    }

    void show(@Nullable DayRange period, DriftFilter newFilter) {
        filter = newFilter;
        if (report.value().isPresent() && Objects.equals(period, chosen)) {
            list();
            report.refresh();
            return;
        }
        chosen = period;
        listing.clear();
        report.loadInParts(soFar -> pace.timed(
                () -> session.drift().report(period == null ? session.recent(DAYS, null) : period, null, soFar)));
    }

    void refreshIfRested() {
        if (pace.isRested() && !report.loadingProperty().get()) {
            report.refresh();
        }
    }

    Place.Drift place() {
        return new Place.Drift(chosen, filter);
    }

    DriftFilter filter() {
        return filter;
    }

    void filter(DriftFilter newFilter) {
        filter = newFilter;
        list();
    }

    void sort(Comparator<Cell> by, boolean descending) {
        order = descending ? by.reversed() : by;
        list();
    }

    List<Projection> projections() {
        return session.books().projections();
    }

    /** Where the report could not keep every difference, an export compares again, and so still holds them all. */
    Rows<Cell> rows(Listing shown) {
        Rows<Cell> kept = Rows.of(shown.cells());
        if (shown.report().unlisted() == 0 && shown.report().progress() == 1) {
            return kept;
        }
        return new Rows<>() {
            @Override
            public Page<Cell> page(@Nullable Cursor after, int limit) {
                return kept.page(after, limit);
            }

            @Override
            public void forEach(Consumer<? super Cell> visitor) {
                session.drift().scan(shown.report().period(), null, cell -> {
                    if (cell.projection().equals(shown.projection())
                            && shown.filter().test(cell)) {
                        visitor.accept(cell);
                    }
                });
            }
        };
    }

    Action<List<Cell>, Integer> accept(List<Cell> cells) {
        return new Action<>(
                () -> cells.stream().filter(cell -> cell.outlook().alarms()).toList(), (open, reason, progress) -> {
                    session.requireOperations().repairs().accept(open, reason);
                    return open.size();
                });
    }

    Exports.Writer reconciliation(DayRange period) {
        return (file, progress) -> session.reconciliation().export(period, null, file, progress);
    }

    private void list() {
        DriftFilter wanted = filter;
        Comparator<Cell> by = order;
        report.value().ifPresent(compared -> listing.refresh(() -> Listing.of(compared, wanted, projections(), by)));
    }
}
