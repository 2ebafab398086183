package dev.plumbline.ui.drift;

import dev.plumbline.app.Session;
import dev.plumbline.app.drift.CellColumns;
import dev.plumbline.app.drift.DriftFilter;
import dev.plumbline.app.drift.DriftRecord;
import dev.plumbline.app.drift.DriftView;
import dev.plumbline.app.drift.Outlook;
import dev.plumbline.app.drift.SummaryCell;
import dev.plumbline.app.drift.UsageTotals;
import dev.plumbline.app.tables.Column;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Summary;
import dev.plumbline.ui.kit.dialog.Exports;
import dev.plumbline.ui.kit.loading.Background;
import dev.plumbline.ui.kit.loading.Loader;
import dev.plumbline.ui.kit.loading.RefreshThrottle;
import dev.plumbline.ui.kit.navigation.Place;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The comparison of a period, and the filtered view of it. */
final class DriftModel {

    private static final int DAYS = 30;

    final Loader<DriftView> report;
    final Loader<Listing> listing;

    /** Loaded only while the listing shows totals. */
    final Loader<UsageTotals> usage;

    final ObjectProperty<@Nullable Summary> summary = new SimpleObjectProperty<>();
    final ObjectProperty<DriftFilter.@Nullable Cause> cause = new SimpleObjectProperty<>();
    final ObjectProperty<@Nullable Outlook> outlook = new SimpleObjectProperty<>();
    final ObjectProperty<@Nullable String> tenant = new SimpleObjectProperty<>();
    final ObjectProperty<@Nullable BigDecimal> atLeast = new SimpleObjectProperty<>();
    final ObservableValue<DriftFilter> filter = Bindings.createObjectBinding(
            () -> new DriftFilter(summary.get(), cause.get(), outlook.get(), tenant.get(), atLeast.get()),
            summary,
            cause,
            outlook,
            tenant,
            atLeast);

    private final Session session;
    private final RefreshThrottle throttle = new RefreshThrottle();
    private final Background background;
    private @Nullable DayRange chosen;
    private boolean visited;
    private @Nullable Ahead ahead;

    private UnaryOperator<Rows<SummaryCell>> order =
            ordering(CellColumns.DIFFERENCE, Comparator.comparing(SummaryCell::size), true);

    /** The recorded result that was read before the first visit, and when. */
    private record Ahead(DriftView view, Instant readAt) {}

    DriftModel(Background background, Session session) {
        this.background = background;
        this.session = session;
        report = background.loader();
        listing = background.loader();
        usage = background.loader();
        // Results so far come faster than they can be listed, so the list skips to the newest when it is ready.
        report.onValue(compared -> {
            if (!listing.loadingProperty().get()) {
                list();
            }
        });
        listing.onValue(listed -> {
            if (report.value().filter(newest -> !newest.equals(listed.view())).isPresent()) {
                list();
            }
        });
        listing.valueProperty().subscribe(this::addUp);
        filter.subscribe((before, now) -> list());
    }

    /** Reads the recorded result, if there is one, and checks nothing. A failure is left for the visit to meet. */
    void readAhead() {
        if (visited || !session.offers(DriftRecord.class)) {
            return;
        }
        DriftRecord record = session.get(DriftRecord.class);
        Supplier<DayRange> period = period();
        background.run(
                () -> Optional.of(period.get())
                        .filter(days -> record.checkedAt(days).isPresent())
                        .map(days -> record.after(days, Instant.MIN)),
                recorded -> recorded.filter(view -> !visited).ifPresent(view -> {
                    ahead = new Ahead(view, Instant.now());
                    report.load(() -> view);
                }),
                problem -> {});
    }

    /** The age of a view that a newer one is about to replace. */
    Optional<Duration> unconfirmed(DriftView view) {
        if (ahead != null && ahead.view().equals(view)) {
            boolean stays = !report.loadingProperty().get()
                    && view.equals(report.valueProperty().get());
            return stays
                    ? Optional.empty()
                    : Optional.of(view.age().plus(Duration.between(ahead.readAt(), Instant.now())));
        }
        return view.confirming() ? Optional.of(view.age()) : Optional.empty();
    }

    void show(@Nullable DayRange period, DriftFilter wanted) {
        visited = true;
        summary.set(wanted.summaryType());
        cause.set(wanted.cause());
        outlook.set(wanted.outlook());
        tenant.set(wanted.tenant());
        atLeast.set(wanted.atLeast());
        if (!Objects.equals(period, chosen)) {
            report.clear();
        }
        chosen = period;
        refresh();
    }

    /** The first time, it opens on the recorded result. */
    void refresh() {
        Supplier<DayRange> period = period();
        if (settled().isPresent()) {
            report.refresh(() -> throttle.timed(() -> compare(period.get(), false, soFar -> {})));
        } else {
            listing.clear();
            report.loadInParts(soFar -> throttle.timed(() -> compare(period.get(), true, soFar)));
        }
    }

    /** It takes the workers' result if that is newer than the one shown. */
    void refreshIfRested() {
        if (!throttle.isRested() || report.loadingProperty().get()) {
            return;
        }
        Supplier<DayRange> period = period();
        settled()
                .map(DriftView::checkedAt)
                .ifPresentOrElse(
                        shown -> report.refresh(() -> throttle.timed(
                                () -> session.get(DriftRecord.class).after(period.get(), shown))),
                        this::refresh);
    }

    private Optional<DriftView> settled() {
        return report.value().filter(view -> !view.confirming() && view.report().progress() == 1);
    }

    private Supplier<DayRange> period() {
        DayRange period = chosen;
        return () -> period == null ? session.recent(DAYS, null) : period;
    }

    private DriftView compare(DayRange period, boolean opening, Consumer<DriftView> soFar) {
        if (!session.offers(DriftRecord.class)) {
            return DriftView.compare(session.drift(), period, soFar);
        }
        DriftRecord record = session.get(DriftRecord.class);
        return opening ? record.open(period, soFar) : record.confirm(period, soFar);
    }

    Optional<DayRange> shownPeriod() {
        return report.value().map(view -> view.report().period());
    }

    Place.Drift place() {
        return new Place.Drift(chosen, filter.getValue());
    }

    void sort(Column<SummaryCell> column, Comparator<SummaryCell> by, boolean descending) {
        order = ordering(column, by, descending);
    }

    private static UnaryOperator<Rows<SummaryCell>> ordering(
            Column<SummaryCell> column, Comparator<SummaryCell> by, boolean descending) {
        return rows -> rows.orderedBy(column.key(), by, descending).orElseThrow();
    }

    List<Summary> summaries() {
        return session.drift().summaries();
    }

    /** Where the list does not hold every difference, or not yet, an export compares again, and so still holds them all. */
    Rows<SummaryCell> rows(Listing shown) {
        Rows<SummaryCell> listed = order.apply(shown.rows());
        if (shown.report().unlisted() == 0
                && shown.report().progress() == 1
                && unconfirmed(shown.view()).isEmpty()) {
            return listed;
        }
        return new Rows<>() {
            @Override
            public Page<SummaryCell> page(@Nullable Cursor after, int limit) {
                return listed.page(after, limit);
            }

            @Override
            public void forEach(Consumer<? super SummaryCell> visitor) {
                session.drift()
                        .differences(
                                shown.report().period(), null, shown.filter().in(shown.summaryType()))
                        .forEach(visitor);
            }
        };
    }

    Exports.Writer reconciliation(DayRange period) {
        return (file, progress) ->
                session.reconciliation().export(session.drift().full().report(period, null), file, progress);
    }

    private void addUp(@Nullable Listing before, @Nullable Listing now) {
        if (now == null || !now.showsTotals()) {
            usage.clear();
            return;
        }
        if (!now.refreshes(before)) {
            usage.clear();
        }
        usage.refresh(() ->
                session.summaryTotals().usage(now.summaryType(), now.report().period()));
    }

    private void list() {
        DriftFilter wanted = filter.getValue();

        report.value().ifPresent(compared -> listing.refresh(() -> Listing.of(compared, wanted, summaries())));
    }
}
