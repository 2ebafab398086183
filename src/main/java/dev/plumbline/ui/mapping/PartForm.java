package dev.plumbline.ui.mapping;

import dev.plumbline.app.mapping.Catalog;
import dev.plumbline.app.mapping.Draft;
import dev.plumbline.app.mapping.Setting;
import dev.plumbline.app.text.Words;
import dev.plumbline.ui.kit.display.Formats;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.filter.Choices;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;

/** The table of one role, and a field for each of its settings. */
final class PartForm {
    private static final Words WORDS = Words.beside(PartForm.class);

    private final MappingModel model;
    private final GridPane grid;
    private int cell;

    PartForm(MappingModel model, GridPane grid) {
        this.model = model;
        this.grid = grid;
    }

    /** Call it when the role or its table has changed. */
    void draw() {
        grid.getChildren().clear();
        cell = 0;
        List<Optional<Catalog.Table>> tables = Stream.concat(
                        Stream.of(Optional.<Catalog.Table>empty()),
                        model.proposal.value().orElseThrow().catalog().tables().stream()
                                .map(Optional::of))
                .toList();
        ComboBox<Optional<Catalog.Table>> table =
                Choices.box(tables, each -> each.map(Catalog.Table::fullName).orElse(WORDS.get("none")));
        table.setValue(model.part().map(Draft.Part::table));
        table.valueProperty().subscribe((before, now) -> {
            model.chooseTable(now.orElse(null));
            drawSettings();
        });
        table.setId("mapping-table");
        add(WORDS.get("table"), table, true);
        drawSettings();
    }

    private void drawSettings() {
        grid.getChildren().removeIf(node -> GridPane.getRowIndex(node) > 0);
        cell = 2;
        model.part().ifPresent(part -> {
            if (part.like().isEmpty()) {
                model.role
                        .get()
                        .settings()
                        .forEach(setting -> add(
                                WORDS.get("setting." + setting.key()) + (setting.required() ? " *" : ""),
                                field(setting, part),
                                setting.form() == Setting.Form.CONDITION));
            } else {
                add("", Nodes.paragraph(WORDS.get("like", part.like()), "muted"), true);
            }
        });
    }

    private Node field(Setting setting, Draft.Part part) {
        return switch (setting.form()) {
            case COLUMN -> column(setting, part);
            case TEXT -> text(setting, part, WORDS.get("prompt." + setting.key()));
            case CONDITION ->
                Nodes.styled(
                        new HBox(
                                column(setting, part),
                                Nodes.label(WORDS.get("is"), "muted"),
                                text(setting, part, WORDS.get("prompt.values"))),
                        "bar-row");
        };
    }

    private Node column(Setting setting, Draft.Part part) {
        ComboBox<String> box = Choices.box(
                Stream.concat(
                                Stream.of(""),
                                setting.candidates(part.table()).stream().map(Catalog.Attribute::name))
                        .toList(),
                name -> name.isEmpty() ? Formats.NONE : name);
        box.setValue(part.get(setting.key()).column());
        box.valueProperty()
                .subscribe((before, name) -> model.change(setting, value -> new Draft.Value(name, value.text())));
        return named(box, "column-", setting);
    }

    private Node text(Setting setting, Draft.Part part, String prompt) {
        var field = new TextField(part.get(setting.key()).text());
        field.setPromptText(prompt);
        field.textProperty()
                .subscribe((before, text) -> model.change(setting, value -> new Draft.Value(value.column(), text)));
        return named(field, "text-", setting);
    }

    private static Control named(Control control, String prefix, Setting setting) {
        control.setId(prefix + setting.key());
        control.setAccessibleText(WORDS.get("setting." + setting.key()));
        control.setPrefWidth(160);
        HBox.setHgrow(control, Priority.ALWAYS);
        return control;
    }

    /** Two to a row, unless it is wide. */
    private void add(String name, Node field, boolean wide) {
        cell += wide ? cell % 2 : 0;
        Label label = Nodes.label(name, "muted");
        label.setLabelFor(field);
        grid.add(label, cell % 2 * 2, cell / 2);
        grid.add(field, cell % 2 * 2 + 1, cell / 2, wide ? 3 : 1, 1);
        cell += wide ? 2 : 1;
    }
}
