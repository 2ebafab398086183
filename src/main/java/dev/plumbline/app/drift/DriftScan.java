package dev.plumbline.app.drift;

import dev.plumbline.app.tables.RowStream;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One comparison: its differences, handed on as they are found, and its totals once they all have been. */
public final class DriftScan implements RowStream<SummaryCell> {

    private final Function<Consumer<SummaryCell>, DriftReport> comparison;
    private final Predicate<SummaryCell> filter;
    private @Nullable DriftReport report;

    DriftScan(Function<Consumer<SummaryCell>, DriftReport> comparison, Predicate<SummaryCell> filter) {
        this.comparison = comparison;
        this.filter = filter;
    }

    /** Of a comparison that has been made already, and lists all its differences. */
    public static DriftScan of(DriftReport made, Predicate<SummaryCell> filter) {
        return new DriftScan(
                visitor -> {
                    made.differences().forEach(visitor);
                    return made;
                },
                filter);
    }

    @Override
    public void forEach(Consumer<? super SummaryCell> visitor) {
        report = comparison.apply(cell -> {
            if (filter.test(cell)) {
                visitor.accept(cell);
            }
        });
    }

    /** Makes the comparison if nothing has visited its rows. */
    public DriftReport report() {
        if (report == null) {
            report = comparison.apply(cell -> {});
        }
        return report;
    }
}
