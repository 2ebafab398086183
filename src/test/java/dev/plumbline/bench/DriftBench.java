package dev.plumbline.bench;

import static dev.plumbline.testing.Fixtures.use;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.accounts.OwnSource;
import dev.plumbline.app.drift.Drift;
import dev.plumbline.app.drift.DriftFilter.Cause;
import dev.plumbline.app.drift.RebuildScope;
import dev.plumbline.app.drift.Rebuilds;
import dev.plumbline.app.drift.SummaryCell;
import dev.plumbline.ledger.DayRange;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** The drift report of 30 days, with all three causes present, against four full joins that name no cause. */
final class DriftBench {
    private static final int LATE_PER_DAY = 25;

    private DriftBench() {}

    static void run(Bench bench) {
        race(bench, bench.small());
        bench.results().ratio("drift", race(bench, bench.large()));
    }

    private static double race(Bench bench, SkewedLedger ledger) {
        Db db = ledger.db();
        DayRange window = ledger.window();
        Damage damage = Damage.plant(ledger, 0);
        int late = LATE_PER_DAY * (int) window.length();
        OpenMessages.leave(db, () -> ledger.calls(late, window.start(), window.length() * 24 + " hours"));

        var product = new Timing();
        var peer = new Timing();
        for (int round = 0; round < Bench.ROUNDS; round++) {
            var cells = new ArrayList<SummaryCell>();
            var plain = new ArrayList<String>();
            peer.add(db.timed(() -> plain.addAll(PlainSummary.differences(db, PlainSummary.OWN, window, "true"))));
            product.add(db.timed(() -> cells.addAll(
                    new Drift(new OwnSource(db.database())).report(window, null).differences())));

            assertThat(cells.stream().map(DriftBench::line).sorted().toList())
                    .isEqualTo(plain.stream().sorted().toList());
            assertThat(cells.stream().filter(cell -> !cell.unexplained().isZero()))
                    .hasSize((int) damage.cells());
            assertThat(cells.stream().map(cell -> cell.unexplained().amount()).reduce(BigDecimal.ZERO, BigDecimal::add))
                    .isEqualByComparingTo(damage.amount());
            assertThat(entries(cells, Cause.DEAD_LETTERED)).isEqualTo(late * 4L);
            assertThat(entries(cells, Cause.IN_FLIGHT)).isEqualTo(late * 8L);
        }

        use(Rebuilds.class, db.database()).rebuild(RebuildScope.of(window, null), "Benchmark", progress -> {});
        db.run("UPDATE plumbline.inbox SET state = 'done' WHERE state = 'dead'");
        return bench.results().race("drift." + ledger.size(), product, peer);
    }

    private static long entries(List<SummaryCell> cells, Cause cause) {
        return cells.stream().mapToLong(cell -> cause.of(cell).entries()).sum();
    }

    private static String line(SummaryCell cell) {
        return String.join(
                " ",
                cell.summaryType().name(),
                cell.day().toString(),
                cell.account().id(),
                cell.dimension(),
                cell.ledger().amount().stripTrailingZeros().toPlainString(),
                cell.summary().amount().stripTrailingZeros().toPlainString());
    }
}
