package dev.plumbline.ui.kit.display;

import dev.plumbline.ui.kit.Kit;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import org.jspecify.annotations.Nullable;

/** Labelled values, one to a line. A right click copies a text value. */
public final class FieldList extends GridPane {

    public FieldList() {
        getStyleClass().add("lines");
        var names = new ColumnConstraints();
        names.setMinWidth(USE_PREF_SIZE);
        var values = new ColumnConstraints();
        values.setHgrow(Priority.ALWAYS);
        values.setMinWidth(0);
        getColumnConstraints().addAll(names, values);
        setMinHeight(USE_PREF_SIZE);
    }

    public FieldList add(String name, @Nullable String value) {
        if (value == null || value.isEmpty()) {
            return add(name, Nodes.label(Formats.NONE, "muted"));
        }
        Label label = Nodes.paragraph(value);
        label.setContextMenu(new ContextMenu(Nodes.menuItem(Kit.WORDS.get("copy"), () -> Nodes.copy(value))));
        return add(name, label);
    }

    public FieldList add(String name, Node value) {
        Label label = Nodes.label(name, "muted");
        label.setLabelFor(value);
        GridPane.setValignment(label, value instanceof TextField || value instanceof ComboBox ? VPos.CENTER : VPos.TOP);
        addRow(getRowCount(), label, value);
        return this;
    }
}
