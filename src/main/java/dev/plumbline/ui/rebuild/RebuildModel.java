package dev.plumbline.ui.rebuild;

import dev.plumbline.app.Operations;
import dev.plumbline.app.Session;
import dev.plumbline.app.accounts.BillingSource;
import dev.plumbline.app.drift.Rebuild;
import dev.plumbline.app.drift.RebuildScope;
import dev.plumbline.app.drift.RebuiltCell;
import dev.plumbline.app.drift.SummaryCell;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.app.text.Words;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ui.kit.dialog.Action;
import dev.plumbline.ui.kit.loading.Progress;
import java.util.List;
import java.util.Optional;

/** Rebuilding, and the history of it. */
final class RebuildModel {

    private static final Words WORDS = Words.beside(RebuildModel.class);

    /** The cells that would change, and the days that an ordinary rebuild leaves alone. */
    record Preview(List<SummaryCell> cells, Optional<DayRange> notCovered) {}

    private final Operations operations;
    private final BillingSource books;

    RebuildModel(Session session) {
        operations = session.requireOperations();
        books = session.books();
    }

    Action<Preview, Rebuild> rebuild(RebuildScope scope) {
        return new Action<>(
                () -> new Preview(
                        operations.repairs().preview(scope), books.notCovered(scope.period(), scope.accountId())),
                (previewed, reason, progress) -> operations
                        .repairs()
                        .rebuild(
                                scope,
                                reason,
                                done -> progress.accept(new Progress(done, WORDS.get("progress", done)))));
    }

    Rows<Rebuild> history(boolean routineToo) {
        return operations.rebuilds().list(DayRange.ALL_TIME, routineToo);
    }

    Rows<RebuiltCell> cells(long rebuildId) {
        return operations.rebuilds().cells(rebuildId);
    }

    Rows<RebuiltCell> cells(long rebuildId, String accountId) {
        return operations.rebuilds().cells(rebuildId, accountId);
    }
}
