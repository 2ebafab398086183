package dev.plumbline.ui.rebuild;

import dev.plumbline.app.drift.Rebuild;
import dev.plumbline.app.drift.RebuildHistory;
import dev.plumbline.app.drift.RebuiltCell;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.ledger.DayRange;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** The history of rebuilds, and the one that is open. */
final class RebuildsModel {

    /** Whether scheduled runs that had nothing to repair are listed. */
    final BooleanProperty routineToo = new SimpleBooleanProperty();

    final ObjectProperty<@Nullable Rebuild> open = new SimpleObjectProperty<>();

    private final RebuildHistory history;

    RebuildsModel(RebuildHistory history) {
        this.history = history;
    }

    /** Listing them anew closes the open one. */
    Rows<Rebuild> runs() {
        open.set(null);
        return history.list(DayRange.ALL_TIME, routineToo.get());
    }

    Rows<RebuiltCell> cells(Rebuild run) {
        return history.cells(run.id());
    }
}
