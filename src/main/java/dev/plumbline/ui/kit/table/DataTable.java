package dev.plumbline.ui.kit.table;

import static java.util.Objects.requireNonNull;

import dev.plumbline.app.tables.Column;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.loading.StatePane;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.beans.property.StringProperty;
import javafx.collections.ObservableList;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;

/** The table of every screen. It pages through {@link Rows} as the user scrolls, and exports all of them. */
public final class DataTable<T> extends VBox {

    private static final PseudoClass CURRENT = PseudoClass.getPseudoClass("current");

    private static final KeyCombination COPY = new KeyCodeCombination(KeyCode.C, KeyCombination.SHORTCUT_DOWN);
    private static final PseudoClass WHOLE = PseudoClass.getPseudoClass("whole");
    private static final int FETCH_AHEAD = 50;

    private final TableView<T> table = new TableView<>();
    private final StatePane state = new StatePane();
    private final Label totals = Nodes.paragraph("", "totals");
    private final HBox footer = Nodes.styled(new HBox(), "table-footer");
    private final HBox actions = Nodes.styled(new HBox(), "table-actions");
    private final List<DataColumn<T>> columns = new ArrayList<>();
    private final TableOutput<T> output = new TableOutput<>(columns);
    private @Nullable Parts<T> parts;
    private @Nullable Rows<T> source;
    private @Nullable DataColumn<T> sortedBy;
    private Consumer<T> onOpen = row -> {};
    private @Nullable Predicate<T> awaited;
    private boolean replacing;

    private record Parts<T>(Kit kit, String name, Function<T, ?> key, Pager<T> pager, ColumnWidths<T> widths) {}

    public DataTable() {
        getStyleClass().add("data-table");
        table.setFixedCellSize(30);
        table.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        table.setRowFactory(unused -> row());
        table.setSortPolicy(unused -> sortElsewhere());
        table.setOnKeyPressed(this::pressed);
        table.addEventFilter(KeyEvent.KEY_PRESSED, this::startAtTheFirstRow);
        // JavaFX's own :focus-within stays set on a table that has lost the focus.
        Stream.of(this, table)
                .forEach(part -> part.focusedProperty()
                        .subscribe(() -> pseudoClassStateChanged(CURRENT, isFocused() || table.isFocused())));
        state.setContent(table);
        VBox.setVgrow(state, Priority.ALWAYS);
        MenuButton export = TableOutput.menu(extension -> output.export(
                parts().kit(), parts().name(), parts().pager().rows().orElseThrow(), extension));
        export.disableProperty().bind(Bindings.isEmpty(table.getItems()));
        Stream.of(actions, export).forEach(part -> part.setMinWidth(USE_PREF_SIZE));
        footer.getChildren().addAll(totals, Nodes.spacer(), actions, export);
        getChildren().addAll(state, footer);
        setMinSize(0, 0);
    }

    /**
     * Call this first.
     *
     * @param name names the table to screen readers, in exported files and in the settings
     * @param key what identifies a row from one refresh to the next
     */
    public void setUp(Kit kit, String name, Function<T, ?> key) {
        var pager = new Pager<T>(kit.background());
        parts = new Parts<>(kit, name, key, pager, new ColumnWidths<>(table, kit.settings(), TableOutput.slug(name)));
        table.setAccessibleText(name);
        setAccessibleText(name);
        state.watch(pager.loader(), page -> page.rows().isEmpty());
        pager.loader().valueProperty().subscribe(page -> replace(page == null ? List.of() : page.rows()));
        pager.loader().valueProperty().subscribe(page -> {
            Node owner = getScene() == null ? null : getScene().getFocusOwner();
            if (equals(owner) || table.equals(owner)) {
                takeFocus();
            }
        });
    }

    /** Takes the focus once the changes that are under way have put the table on screen. */
    public void focusRows() {
        Platform.runLater(this::takeFocus);
    }

    /** While there are no rows to take it, the frame around them holds the focus. */
    public void takeFocus() {
        (table.getItems().isEmpty() ? this : table).requestFocus();
    }

    public boolean isLoading() {
        return parts().pager().loader().loadingProperty().get();
    }

    public DataColumn<T> column(Column<T> definition) {
        var column = new DataColumn<>(definition);
        columns.add(column);
        table.getColumns().add(column.column());
        return column;
    }

    /** Those of these columns that are not on screen go after the ones that are, in copies and exports. */
    public void exportAlso(List<Column<T>> definitions) {
        definitions.forEach(output::add);
    }

    /** A column that copies and exports hold, after those on screen. */
    public void exportOnly(Column<T> definition) {
        output.add(definition);
    }

    /** Shows the sort arrow for the order that the rows already have. */
    public void sortedBy(DataColumn<T> column, boolean descending) {
        replacing = true;
        sortedBy = column;
        column.column().setSortType(descending ? TableColumn.SortType.DESCENDING : TableColumn.SortType.ASCENDING);
        table.getSortOrder().setAll(List.of(column.column()));
        replacing = false;
    }

    /** Shows the rows of a new filter or order, from the top. */
    public void show(Rows<T> rows) {
        parts().widths().adopt(columns);
        parts().pager().show(inOrder(rows));
    }

    /** Shows newer rows of the same filter, keeping selection and scroll position. */
    public void refresh(Rows<T> rows) {
        parts().widths().adopt(columns);
        parts().pager().refresh(inOrder(rows));
    }

    public void refresh() {
        Optional.ofNullable(source).ifPresent(this::refresh);
    }

    private Rows<T> inOrder(Rows<T> rows) {
        source = rows;
        replacing = true;
        columns.forEach(column -> column.offerSorting(rows));
        replacing = false;
        return Optional.ofNullable(sortedBy)
                .flatMap(column -> column.ordered(rows))
                .orElse(rows);
    }

    /** What Enter and a double click do. */
    public void onOpen(Consumer<T> open) {
        onOpen = open;
    }

    /** Called when the user moves to a row, and not when a refresh restores the selection. */
    public void onSelect(Consumer<T> listener) {
        table.getSelectionModel().selectedItemProperty().subscribe(row -> {
            if (row != null && !replacing) {
                listener.accept(row);
            }
        });
    }

    /** For a detail panel, which opens on selecting a row, and again on Enter after it was closed. */
    public void onSelectOrOpen(Consumer<T> listener) {
        onSelect(listener);
        onOpen(listener);
    }

    public ObservableList<T> selection() {
        return table.getSelectionModel().getSelectedItems();
    }

    /** The rows fetched so far. */
    List<T> loaded() {
        return List.copyOf(table.getItems());
    }

    /** Selects the first match among the fetched rows, or those on their way, without calling {@link #onSelect}'s listener. */
    public void select(Predicate<T> wanted) {
        Optional<T> found = table.getItems().stream().filter(wanted).findFirst();
        awaited = table.getItems().isEmpty() ? wanted : null;
        if (!found.stream().toList().equals(selection())) {
            replacing = true;
            table.getSelectionModel().clearSelection();
            found.ifPresent(table.getSelectionModel()::select);
            replacing = false;
        }
    }

    public void setEmpty(Ikon icon, String title, String text) {
        state.setEmpty(icon, title, text);
    }

    /** The footer's text: totals over all rows of the filter, which only the database knows. */
    public StringProperty totalsProperty() {
        return totals.textProperty();
    }

    /** Makes the table as high as its rows need, up to this many, instead of filling its box. */
    public void fitRows(int most) {
        table.prefHeightProperty()
                .bind(Bindings.createDoubleBinding(
                        () -> (1 + Math.max(1, Math.min(most, table.getItems().size()))) * table.getFixedCellSize() + 2,
                        table.getItems()));
        // A scroll bar that was needed for one moment of a resize would otherwise stay.
        table.getItems()
                .subscribe(() ->
                        table.pseudoClassStateChanged(WHOLE, table.getItems().size() <= most));
        setMinHeight(USE_PREF_SIZE);
    }

    /** Controls in the footer, beside Export. */
    public ObservableList<Node> getActions() {
        return actions.getChildren();
    }

    private void replace(List<T> rows) {
        List<T> items = table.getItems();
        columns.forEach(column -> column.fit(rows));
        parts().widths().fit();
        if (rows.size() >= items.size() && rows.subList(0, items.size()).equals(items)) {
            boolean first = items.isEmpty() && !rows.isEmpty();
            items.addAll(rows.subList(items.size(), rows.size()));
            if (first) {
                table.scrollTo(0);
                Optional.ofNullable(awaited).ifPresent(this::select);
            }
            return;
        }
        Function<T, ?> key = parts().key();
        Set<?> selected = selection().stream().map(key).collect(Collectors.toSet());
        int top = topRow();
        Object anchor = top > 0 && top < items.size() ? key.apply(items.get(top)) : null;
        replacing = true;
        table.getSelectionModel().clearSelection();
        table.getItems().setAll(rows);
        table.getSelectionModel()
                .selectIndices(-1, indicesOf(selected::contains).toArray());
        replacing = false;
        indicesOf(found -> found.equals(anchor))
                .filter(index -> index != top)
                .findFirst()
                .ifPresent(table::scrollTo);
    }

    private IntStream indicesOf(Predicate<Object> key) {
        List<T> rows = table.getItems();
        return IntStream.range(0, rows.size())
                .filter(index -> key.test(parts().key().apply(rows.get(index))));
    }

    private int topRow() {
        return table.lookup(".virtual-flow") instanceof VirtualFlow<?> flow && flow.getFirstVisibleCell() != null
                ? flow.getFirstVisibleCell().getIndex()
                : 0;
    }

    private TableRow<T> row() {
        var row = new TableRow<T>();
        row.itemProperty().subscribe(item -> {
            if (item != null && row.getIndex() >= table.getItems().size() - FETCH_AHEAD) {
                Platform.runLater(this::fetchIfNearEnd);
            }
        });
        row.setOnMouseClicked(event -> {
            if (event.getButton() == MouseButton.PRIMARY && event.getClickCount() == 2 && !row.isEmpty()) {
                onOpen.accept(row.getItem());
            }
        });
        return row;
    }

    /** JavaFX also creates rows just to measure them, so this checks which are visible. */
    private void fetchIfNearEnd() {
        if (topRow() + table.getHeight() / table.getFixedCellSize()
                >= table.getItems().size() - FETCH_AHEAD) {
            parts().pager().more();
        }
    }

    /** Sorting only the fetched rows would mislead, so the rows are asked for again. */
    private boolean sortElsewhere() {
        DataColumn<T> before = sortedBy;
        if (!replacing) {
            Optional<DataColumn<T>> clicked = columns.stream()
                    .filter(column -> table.getSortOrder().indexOf(column.column()) == 0)
                    .findFirst();
            sortedBy = clicked.orElse(before);
            Platform.runLater(() -> {
                // A third click asks for no order, which rows paged by key cannot have.
                if (clicked.isEmpty() && before != null) {
                    sortedBy(before, false);
                }
                Optional.ofNullable(sortedBy)
                        .ifPresent(column ->
                                column.sort(() -> Optional.ofNullable(source).ifPresent(this::show)));
            });
        }
        return true;
    }

    /** JavaFX would pass over it, since it has the focus although it is not selected. */
    private void startAtTheFirstRow(KeyEvent event) {
        if ((event.getCode() == KeyCode.DOWN || event.getCode() == KeyCode.UP)
                && table.getSelectionModel().isEmpty()) {
            table.getSelectionModel().selectFirst();
            event.consume();
        }
    }

    private void pressed(KeyEvent event) {
        T current = table.getSelectionModel().getSelectedItem();
        if (current != null && event.getCode() == KeyCode.ENTER) {
            onOpen.accept(current);
        } else if (current != null && COPY.match(event)) {
            output.copy(selection());
        }
    }

    private Parts<T> parts() {
        return requireNonNull(parts, "setUp comes first");
    }
}
