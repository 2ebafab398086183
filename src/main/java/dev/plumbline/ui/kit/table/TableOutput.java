package dev.plumbline.ui.kit.table;

import static java.util.stream.Collectors.joining;

import dev.plumbline.app.tables.Column;
import dev.plumbline.app.tables.Csv;
import dev.plumbline.app.tables.Export;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.app.tables.Sheet;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.dialog.Exports;
import dev.plumbline.ui.kit.display.Nodes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.geometry.Side;
import javafx.scene.control.MenuButton;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A table's exact values, on the clipboard or in a file. */
final class TableOutput<T> {

    private final List<DataColumn<T>> onScreen;
    private final List<Column<T>> further = new ArrayList<>();

    TableOutput(List<DataColumn<T>> onScreen) {
        this.onScreen = onScreen;
    }

    /** The listener gets the extension of the chosen format. */
    static MenuButton menu(Consumer<String> onChoice) {
        var menu = new MenuButton(Kit.WORDS.get("export"), new FontIcon(Feather.DOWNLOAD));
        for (String extension : List.of("csv", "xlsx")) {
            menu.getItems().add(Nodes.menuItem(Kit.WORDS.get("export." + extension), () -> onChoice.accept(extension)));
        }
        menu.setPopupSide(Side.TOP);
        return Nodes.styled(menu, "flat", "export");
    }

    static String slug(String name) {
        return name.toLowerCase(Locale.ROOT).replace(' ', '-');
    }

    void add(Column<T> column) {
        further.add(column);
    }

    /** Tab-separated, as spreadsheets paste it. */
    void copy(List<T> rows) {
        Nodes.copy(rows.stream().map(this::line).collect(joining("\n")));
    }

    void export(Kit kit, String name, Rows<T> rows, String extension) {
        var sheet = new Sheet<>(name, columns(), rows);
        Exports.save(kit, slug(name) + "." + extension, (file, progress) -> Export.toFile(file, sheet, progress));
    }

    private String line(T row) {
        return columns().stream()
                .map(column -> Csv.cell(column, row))
                .map(cell -> cell.matches("(?s).*[\"\\t\\r\\n].*") ? '"' + cell.replace("\"", "\"\"") + '"' : cell)
                .collect(joining("\t"));
    }

    private List<Column<T>> columns() {
        var keys = new HashSet<String>();
        return Stream.concat(
                        onScreen.stream().filter(DataColumn::isPresent).map(DataColumn::definition), further.stream())
                .filter(column -> keys.add(column.key()))
                .toList();
    }
}
