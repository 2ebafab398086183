package dev.plumbline.ui.kit.filter;

import java.util.List;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ListCell;
import org.jspecify.annotations.Nullable;

/** Lists and drop-downs whose items are values rather than words. */
public final class Choices {

    private Choices() {}

    /** A drop-down as wide as its place, which starts on the first item. */
    public static <T> ComboBox<T> box(List<T> items, Function<T, String> text) {
        var box = new ComboBox<T>();
        fill(box, items, text);
        box.setValue(items.get(0));
        box.setMaxWidth(Double.MAX_VALUE);
        return box;
    }

    public static <T> void fill(ComboBox<T> box, List<T> items, Function<T, String> text) {
        box.setCellFactory(list -> cell(text, item -> null));
        box.setButtonCell(cell(text, item -> null));
        box.getItems().setAll(items);
    }

    public static <T> ListCell<T> cell(Function<T, String> text, Function<T, @Nullable Node> graphic) {
        return new ListCell<>() {
            @Override
            protected void updateItem(@Nullable T item, boolean empty) {
                super.updateItem(item, empty);
                setText(empty || item == null ? null : text.apply(item));
                setGraphic(empty || item == null ? null : graphic.apply(item));
            }
        };
    }
}
