package dev.plumbline.ui.rebuild;

import dev.plumbline.app.Session;
import dev.plumbline.app.drift.CellColumns;
import dev.plumbline.app.drift.Rebuild;
import dev.plumbline.app.drift.RebuildScope;
import dev.plumbline.app.drift.RebuiltCell;
import dev.plumbline.app.drift.SummaryCell;
import dev.plumbline.app.tables.Column;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.app.text.Words;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.dialog.ActionDialog;
import dev.plumbline.ui.kit.dialog.Modal;
import dev.plumbline.ui.kit.display.Callout;
import dev.plumbline.ui.kit.display.Formats;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.display.Tone;
import dev.plumbline.ui.kit.table.DataTable;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/** A rebuild, from its preview of before and after to the cells that it changed. */
public final class RebuildDialog {

    private static final Words WORDS = Words.beside(RebuildDialog.class);
    private static final double WIDTH = 900;
    private static final double TABLE_HEIGHT = 250;

    private RebuildDialog() {}

    public static void open(Kit kit, Session session, RebuildScope scope, Runnable afterwards) {
        var model = new RebuildModel(session);
        String kind = !scope.cells().isEmpty() ? "cells" : scope.accountId() == null ? "all" : "account";
        String title = WORDS.get(
                "title." + (scope.removesUncovered() ? "uncovered" : kind),
                Formats.period(scope.period()),
                scope.cells().size());
        String purpose = scope.removesUncovered() ? ".uncovered" : "";
        var dialog = new ActionDialog<>(kit, title, WORDS.get("verb" + purpose), model.rebuild(scope), preview -> {
            var content = new VBox(10);
            if (!preview.cells().isEmpty()) {
                content.getChildren()
                        .addAll(Nodes.paragraph(WORDS.get("preview" + purpose)), table(kit, preview.cells()));
            }
            preview.notCovered()
                    .filter(days -> !scope.removesUncovered())
                    .ifPresent(days -> content.getChildren()
                            .add(Nodes.paragraph(WORDS.get("leftAlone", Formats.period(days)), "muted")));
            return content;
        });
        if (scope.removesUncovered()) {
            dialog.destructive();
        }
        dialog.width(WIDTH)
                .blockedBy(preview ->
                        preview.cells().isEmpty() ? Optional.of(WORDS.get("nothing" + purpose)) : Optional.empty())
                .result(rebuild -> result(kit, model, rebuild))
                .afterwards(afterwards)
                .open();
    }

    /** What a past rebuild changed on one account. */
    public static void showPast(Kit kit, Session session, long rebuildId, String accountId) {
        var modal = new Modal(WORDS.get("past", String.valueOf(rebuildId)), WIDTH);
        modal.content().add(cellsTable(kit, new RebuildModel(session).cells(rebuildId, accountId)));
        modal.buttons().add(Nodes.button(WORDS.get("close"), modal::close));
        kit.overlay().open(modal);
    }

    private static Node table(Kit kit, List<SummaryCell> cells) {
        var table = new DataTable<SummaryCell>();
        table.setUp(kit, WORDS.get("preview.name"), SummaryCell::key);
        table.column(CellColumns.ACCOUNT_NAME).width(150);
        table.column(CellColumns.DAY);
        table.column(CellColumns.PROJECTION)
                .header(WORDS.get("summary"))
                .width(190)
                .text(cell -> RebuiltCells.where(cell.projection(), cell.dimension()));
        table.column(CellColumns.SUMMARY).header(WORDS.get("before"));
        table.column(CellColumns.LEDGER).header(WORDS.get("after"));
        table.column(Column.money(
                        "change",
                        WORDS.get("change"),
                        cell -> cell.difference().amount().negate(),
                        SummaryCell::currency))
                .signed();
        List.of(CellColumns.ACCOUNT, CellColumns.DIMENSION, CellColumns.CURRENCY)
                .forEach(table::exportOnly);
        table.show(Rows.of(cells));
        long accounts =
                cells.stream().map(cell -> cell.account().id()).distinct().count();
        table.totalsProperty().set(WORDS.get("preview.count", cells.size(), accounts));
        return sized(table);
    }

    private static Node result(Kit kit, RebuildModel model, Rebuild rebuild) {
        var outcome = new Callout(
                Tone.SUCCESS,
                WORDS.get(rebuild.removesUncovered() ? "result.uncovered" : "result"),
                WORDS.get("result.text", rebuild.cellsChanged(), rebuild.messagesSettled()));
        return new VBox(10, outcome, cellsTable(kit, model.cells(rebuild.id())));
    }

    private static Node cellsTable(Kit kit, Rows<RebuiltCell> cells) {
        var table = new DataTable<RebuiltCell>();
        RebuiltCells.setUp(kit, table);
        table.show(cells);
        return sized(table);
    }

    private static Node sized(DataTable<?> table) {
        table.setMinHeight(TABLE_HEIGHT);
        table.setPrefHeight(TABLE_HEIGHT);
        return table;
    }
}
