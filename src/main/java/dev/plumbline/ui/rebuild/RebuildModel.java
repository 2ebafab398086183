package dev.plumbline.ui.rebuild;

import dev.plumbline.books.Books;
import dev.plumbline.books.Cell;
import dev.plumbline.db.Rows;
import dev.plumbline.db.Words;
import dev.plumbline.drift.Rebuild;
import dev.plumbline.drift.RebuildScope;
import dev.plumbline.drift.RebuiltCell;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.service.Operations;
import dev.plumbline.service.Session;
import dev.plumbline.ui.kit.Action;
import dev.plumbline.ui.kit.Progress;
import java.util.List;
import java.util.Optional;

/** Rebuilding, and the history of it. */
final class RebuildModel {

    private static final Words WORDS = Words.beside(RebuildModel.class);

    /** The cells that would change, and the days that an ordinary rebuild leaves alone. */
    record Preview(List<Cell> cells, Optional<DayRange> notCovered) {}

    private final Operations operations;
    private final Books books;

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
