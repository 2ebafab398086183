package dev.plumbline.app.tables;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Supplier;
import org.dhatim.fastexcel.Worksheet;

/** Streams one sheet's rows into as many tabs as they need. */
final class XlsxTable<T> {

    /** Rows held in memory. The first batch also decides the widths, which the file states before its rows. */
    private static final int BATCH = 200;

    private static final int NARROWEST = 10;
    private static final int WIDEST = 60;

    private final List<Column<T>> columns;
    private final Supplier<Worksheet> tabs;
    private final int rowsPerTab;
    private final int[] widths;
    private Worksheet tab;
    private int nextRow;
    private int firstHeld;

    XlsxTable(List<Column<T>> columns, Supplier<Worksheet> tabs, int rowsPerTab) {
        this.columns = columns;
        this.tabs = tabs;
        this.rowsPerTab = rowsPerTab;
        this.widths = columns.stream()
                .mapToInt(column -> Math.max(NARROWEST, TextTable.width(column.header()) + 2))
                .toArray();
        this.tab = startTab();
    }

    void add(T row) {
        if (nextRow == rowsPerTab) {
            finish();
            tab = startTab();
        }
        for (int i = 0; i < columns.size(); i++) {
            Object value = columns.get(i).value(row);
            XlsxCells.put(tab, nextRow, i, value);
            if (nextRow <= BATCH) {
                widths[i] = Math.max(widths[i], Math.min(WIDEST, XlsxCells.width(value)));
            }
        }
        if (++nextRow - firstHeld == BATCH) {
            writeHeld(false);
        }
    }

    void finish() {
        writeHeld(true);
    }

    private Worksheet startTab() {
        Worksheet started = tabs.get();
        for (int i = 0; i < columns.size(); i++) {
            XlsxCells.put(started, 0, i, columns.get(i).header());
            started.style(0, i)
                    .bold()
                    .fillColor("EEF1F5")
                    .horizontalAlignment(isLeftAligned(columns.get(i)) ? "left" : "right")
                    .set();
        }
        started.freezePane(0, 1);
        nextRow = 1;
        firstHeld = 1;
        return started;
    }

    private void writeHeld(boolean last) {
        for (int i = 0; i < columns.size(); i++) {
            tab.width(i, widths[i] + 2);
            String format = XlsxCells.format(columns.get(i).type());
            if (nextRow > firstHeld) {
                // Without the text format, editing a cell that holds =1+1 would turn it into a formula.
                tab.range(firstHeld, i, nextRow - 1, i)
                        .style()
                        .format(format == null ? "@" : format)
                        .horizontalAlignment(isLeftAligned(columns.get(i)) ? "left" : "right")
                        .set();
            }
        }
        firstHeld = nextRow;
        try {
            if (last) {
                tab.finish();
            } else {
                tab.flush();
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static boolean isLeftAligned(Column<?> column) {
        return !column.type().isNumber();
    }
}
