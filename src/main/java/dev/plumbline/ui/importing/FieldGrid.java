package dev.plumbline.ui.importing;

import static dev.plumbline.ui.importing.ImportModel.WORDS;

import dev.plumbline.importer.Field;
import dev.plumbline.importer.Inspection;
import dev.plumbline.ui.kit.Choices;
import dev.plumbline.ui.kit.Nodes;
import dev.plumbline.ui.kit.Tone;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Region;

/** A line for each field: the column that it comes from or, where it has none, one value for all rows. */
final class FieldGrid {

    /** What an import cannot do without comes first. */
    private static final List<Field> ORDER = List.of(
            Field.ACCOUNT,
            Field.TIME,
            Field.CURRENCY,
            Field.AMOUNT,
            Field.INPUT_TOKENS,
            Field.INPUT_PRICE,
            Field.OUTPUT_TOKENS,
            Field.OUTPUT_PRICE,
            Field.ID,
            Field.KIND,
            Field.MODEL,
            Field.FEATURE,
            Field.API_KEY,
            Field.ACCOUNT_NAME,
            Field.EMAIL,
            Field.TENANT);

    private record Line(Field field, Label name, ComboBox<String> column, TextField value) {}

    private final ImportModel model;
    private final List<Line> lines = new ArrayList<>();
    private boolean showing;

    FieldGrid(GridPane grid, ImportModel model) {
        this.model = model;
        for (Field field : ORDER) {
            Line line = line(field);
            lines.add(line);
            grid.addRow(grid.getRowCount(), line.name(), line.column(), line.value());
        }
    }

    private Line line(Field field) {
        String name = WORDS.name("field", field);
        Label label = Nodes.label(name);
        label.setMinWidth(Region.USE_PREF_SIZE);
        label.setContentDisplay(ContentDisplay.RIGHT);
        ComboBox<String> column = Choices.box(List.of(""), each -> each.isEmpty() ? WORDS.get("noColumn") : each);
        column.setId("column-" + field.key());
        column.setAccessibleText(WORDS.get("columnOf", name));
        column.valueProperty().subscribe((before, now) -> {
            if (!showing && now != null) {
                model.useColumn(field, now);
            }
        });
        var value = new TextField();
        value.setId("value-" + field.key());
        value.setAccessibleText(WORDS.get("valueOf", name));
        value.textProperty().subscribe((before, now) -> {
            if (showing) {
                return;
            }
            if (field == Field.ID) {
                model.useIdPrefix(now);
            } else {
                model.useValue(field, now);
            }
        });
        // The id has no fixed value. Its place holds the prefix, which needs a column.
        value.visibleProperty()
                .bind(
                        field == Field.ID
                                ? column.valueProperty().isNotEqualTo("")
                                : column.valueProperty().isEqualTo(""));
        value.setPromptText(WORDS.get(field == Field.ID ? "idPrefix" : "value"));
        if (field == Field.ID) {
            value.setAccessibleText(WORDS.get("idPrefix.name"));
        }
        label.setLabelFor(column);
        return new Line(field, label, column, value);
    }

    void show(Inspection inspection) {
        List<String> columns = new ArrayList<>(List.of(""));
        columns.addAll(inspection.columns());
        showing = true;
        for (Line line : lines) {
            if (!line.column().getItems().equals(columns)) {
                line.column().getItems().setAll(columns);
            }
            line.column().setValue(inspection.mapping().getOrDefault(line.field(), ""));
            String typed = line.field() == Field.ID
                    ? model.plan().idPrefix()
                    : model.plan().fixed().getOrDefault(line.field(), "");
            if (typed.isEmpty() && !line.value().getText().isBlank()) {
                line.value().clear();
            }
            boolean missing = inspection.missing().contains(line.field());
            line.name().setGraphic(missing ? Tone.WARNING.paint(Tone.WARNING.icon()) : null);
        }
        showing = false;
    }
}
