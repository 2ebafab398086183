package dev.plumbline.ui.counters;

import dev.plumbline.app.Session;
import dev.plumbline.app.outside.CounterLine;
import dev.plumbline.app.outside.Counters;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.ui.kit.loading.Background;
import dev.plumbline.ui.kit.loading.Loader;
import dev.plumbline.ui.kit.loading.RefreshThrottle;
import java.util.List;
import java.util.stream.Collectors;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;

/** An outside source's counters beside their logs. */
final class CountersModel {
    final Loader<Counters.Report> report;
    final BooleanProperty listsAll = new SimpleBooleanProperty();

    private final Counters counters;
    private final RefreshThrottle throttle = new RefreshThrottle();

    CountersModel(Background background, Session session) {
        counters = session.get(Counters.class);
        report = background.loader();
    }

    void refresh() {
        report.refresh(() -> throttle.timed(counters::compare));
    }

    void refreshIfRested() {
        if (throttle.isRested() && !report.loadingProperty().get()) {
            refresh();
        }
    }

    Rows<CounterLine> rows(Counters.Report of) {
        return Rows.of(listsAll.get() ? of.lines() : of.notAgreeing());
    }

    /** Blocks. */
    Counters.Report readAnew(List<CounterLine> lines) {
        return counters.readAnew(lines.stream().map(CounterLine::key).collect(Collectors.toSet()));
    }
}
