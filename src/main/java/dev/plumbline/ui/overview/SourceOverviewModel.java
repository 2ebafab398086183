package dev.plumbline.ui.overview;

import dev.plumbline.app.Session;
import dev.plumbline.app.drift.DifferenceSums;
import dev.plumbline.app.drift.DriftReport;
import dev.plumbline.app.drift.DriftTotal;
import dev.plumbline.app.health.SourceHealth;
import dev.plumbline.app.health.SourceReport;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ui.kit.loading.Background;
import dev.plumbline.ui.kit.loading.Loader;
import dev.plumbline.ui.kit.loading.RefreshThrottle;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The health of an outside source. Nothing is recorded there, so each check reads its tables. */
final class SourceOverviewModel {
    private static final int DAYS = 30;

    record Checked(DayRange period, SourceReport report, Optional<Instant> finishedAt) {}

    final Loader<Checked> checked;

    private final Session session;
    private final RefreshThrottle throttle = new RefreshThrottle();

    SourceOverviewModel(Background background, Session session) {
        this.session = session;
        checked = background.loader();
    }

    /** Null stands for the latest 30 days. */
    void choose(@Nullable DayRange chosen) {
        checked.loadInParts(soFar -> throttle.timed(() -> {
            DayRange period = chosen == null ? session.recent(DAYS, null) : chosen;
            SourceReport report = session.get(SourceHealth.class)
                    .all(period, part -> soFar.accept(new Checked(period, part, Optional.empty())));
            return new Checked(period, report, Optional.of(session.now()));
        }));
    }

    void visit() {
        if (checked.value().isEmpty()) {
            choose(null);
        } else if (throttle.isCheap() || throttle.isRested()) {
            checked.refresh();
        }
    }

    void refreshIfRested() {
        if (throttle.isRested() && !checked.loadingProperty().get()) {
            checked.refresh();
        }
    }

    Optional<DriftReport> drift() {
        return checked.value().flatMap(now -> now.report().drift());
    }

    /** The open differences in the first summary, once something has been compared. */
    Optional<DifferenceSums> customers() {
        return drift().filter(report -> !report.comparedNothing())
                .map(report -> DifferenceSums.of(
                        report.totalsOf(session.drift().summaries().get(0)), DriftTotal::customers));
    }
}
