package dev.plumbline.bench;

import static dev.plumbline.bench.SkewedLedger.LARGEST_ACCOUNT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.accounts.EntryFilter;
import dev.plumbline.app.accounts.EntryOrder;
import dev.plumbline.app.accounts.LedgerLine;
import dev.plumbline.app.accounts.OwnSource;
import dev.plumbline.app.tables.Rows;
import java.util.ArrayList;
import java.util.List;

/** Pages nine tenths of the way down the large ledger's largest account, against its first page in the small one. */
final class PagingBench {
    private static final int PAGE = 200;
    private static final int TURNS = 2_000;
    private static final String ENTRIES = "plumbline.ledger_entry WHERE account_id = '" + LARGEST_ACCOUNT + "' AND ";

    private PagingBench() {}

    static void run(Bench bench) {
        SkewedLedger small = bench.small();
        SkewedLedger large = bench.large();
        Rows<LedgerLine> few = rows(small);
        Rows<LedgerLine> many = rows(large);

        long depth = large.db().count(ENTRIES + SkewedLedger.within(large.days())) * 9 / 10 / PAGE * PAGE;
        var onTheWay = new Timing();
        var cursors = new ArrayList<Rows.Cursor>();
        cursors.add(null);
        for (long passed = 0; passed < depth; passed += PAGE) {
            onTheWay.add(Timing.seconds(() ->
                    cursors.add(many.page(cursors.get(cursors.size() - 1), PAGE).next())));
        }
        Rows.Cursor deep = cursors.get(cursors.size() - 1);
        assertThat(ids(many.page(deep, PAGE))).isEqualTo(byOffset(large, depth));
        assertThat(ids(few.page(null, PAGE))).isEqualTo(byOffset(small, 0));

        var product = new Timing();
        var peer = new Timing();
        for (int turn = 0; turn < TURNS; turn++) {
            product.add(Timing.seconds(() -> many.page(deep, PAGE)));
            peer.add(Timing.seconds(() -> few.page(null, PAGE)));
        }
        bench.results().figure("paging.depth", (double) depth, "entries");
        bench.results().figure("paging.first_visit", onTheWay.median() * 1000, "ms");
        bench.results().ratio("paging", bench.results().race("paging", product, peer));
    }

    private static Rows<LedgerLine> rows(SkewedLedger ledger) {
        return new OwnSource(ledger.db().database())
                .entries(EntryFilter.of(LARGEST_ACCOUNT, ledger.days()), EntryOrder.NEWEST_FIRST);
    }

    private static List<String> ids(Rows.Page<LedgerLine> page) {
        return page.rows().stream().map(line -> line.entry().id()).toList();
    }

    private static List<String> byOffset(SkewedLedger ledger, long offset) {
        return ledger.db()
                .column("SELECT id FROM " + ENTRIES + SkewedLedger.within(ledger.days())
                        + " ORDER BY used_at DESC, id DESC OFFSET " + offset + " LIMIT " + PAGE);
    }
}
