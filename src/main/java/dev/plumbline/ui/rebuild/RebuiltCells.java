package dev.plumbline.ui.rebuild;

import dev.plumbline.app.drift.RebuildColumns;
import dev.plumbline.app.drift.RebuiltCell;
import dev.plumbline.app.tables.Column;
import dev.plumbline.app.text.Words;
import dev.plumbline.ledger.Summary;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.table.DataColumn;
import dev.plumbline.ui.kit.table.DataTable;
import java.util.List;
import org.kordamp.ikonli.feather.Feather;

/** The table of cells before and after a rebuild. */
final class RebuiltCells {

    private static final Words WORDS = Words.beside(RebuiltCells.class);

    private RebuiltCells() {}

    /** Returns the account's column, for a screen to make it a link. */
    static DataColumn<RebuiltCell> setUp(Kit kit, DataTable<RebuiltCell> table) {
        return setUp(kit, table, WORDS.get("cells"), RebuildColumns.CELLS);
    }

    static DataColumn<RebuiltCell> setUp(
            Kit kit, DataTable<RebuiltCell> table, String name, List<Column<RebuiltCell>> exported) {
        table.setUp(kit, name, cell -> cell);
        DataColumn<RebuiltCell> account =
                table.column(RebuildColumns.ACCOUNT_NAME).width(150);
        table.column(RebuildColumns.DAY);
        table.column(RebuildColumns.SUMMARY_TYPE)
                .header(WORDS.get("summary"))
                .width(190)
                .text(cell -> where(cell.summaryType(), cell.dimension()));
        table.column(RebuildColumns.BEFORE);
        table.column(RebuildColumns.AFTER);
        table.column(RebuildColumns.CHANGE).signed();
        table.exportAlso(exported);
        table.setEmpty(Feather.CHECK_CIRCLE, WORDS.get("cells.empty"), "");
        return account;
    }

    private static String where(Summary summaryType, String dimension) {
        return dimension.isEmpty() ? summaryType.title() : summaryType.title() + ": " + dimension;
    }
}
