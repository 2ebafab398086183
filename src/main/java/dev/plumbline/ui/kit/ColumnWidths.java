package dev.plumbline.ui.kit;

import dev.plumbline.export.Column;
import dev.plumbline.workspace.Settings;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javafx.scene.control.TableView;
import javafx.scene.input.MouseEvent;

/** Lets text columns share the room that the others leave, until the user drags one. From then on, widths are theirs. */
final class ColumnWidths<T> {

    private static final double SCROLL_BAR = 10;

    private final TableView<T> table;
    private final Settings settings;
    private final String prefix;
    private final Map<DataColumn<T>, Double> wanted = new LinkedHashMap<>();
    private final Set<DataColumn<T>> dragged = new HashSet<>();
    private boolean fitting;

    ColumnWidths(TableView<T> table, Settings settings, String tableName) {
        this.table = table;
        this.settings = settings;
        this.prefix = "column." + tableName + ".";
        table.widthProperty().subscribe(this::fit);
        table.getVisibleLeafColumns().subscribe(this::fit);
        table.addEventFilter(MouseEvent.MOUSE_RELEASED, event -> saveDragged());
    }

    /** Takes over the columns that it has not seen yet, at the widths that they have now. */
    void adopt(List<DataColumn<T>> columns) {
        for (DataColumn<T> column : columns) {
            if (wanted.putIfAbsent(column, column.column().getPrefWidth()) == null) {
                column.column().widthProperty().subscribe((before, now) -> {
                    if (!fitting && table.isPressed()) {
                        dragged.add(column);
                    }
                });
            }
        }
        fit();
    }

    private void saveDragged() {
        dragged.forEach(column -> settings.put(
                key(column), String.valueOf(Math.round(column.column().getWidth()))));
        dragged.clear();
    }

    private void fit() {
        if (table.getWidth() == 0) {
            return;
        }
        Map<DataColumn<T>, Double> widths = new HashMap<>();
        double room = table.getWidth() - SCROLL_BAR;
        double elastic = 0;
        for (var entry : wanted.entrySet()) {
            DataColumn<T> column = entry.getKey();
            Optional<Double> saved = settings.get(key(column))
                    .filter(text -> text.matches("\\d{1,4}"))
                    .map(Double::valueOf);
            if (column.column().isVisible()
                    && saved.isEmpty()
                    && column.definition().type() == Column.Type.TEXT) {
                elastic += entry.getValue();
            } else {
                double width = saved.orElse(entry.getValue());
                widths.put(column, width);
                room -= column.column().isVisible() ? width : 0;
            }
        }
        // Past this, scrolling sideways reads better than cutting every word short.
        double scale = Math.max(0.8, room / Math.max(1, elastic));
        fitting = true;
        wanted.forEach((column, width) ->
                column.column().setPrefWidth(widths.getOrDefault(column, Math.floor(width * scale))));
        fitting = false;
    }

    private String key(DataColumn<T> column) {
        return prefix + column.definition().key();
    }
}
