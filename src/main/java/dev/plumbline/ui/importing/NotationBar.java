package dev.plumbline.ui.importing;

import static dev.plumbline.ui.importing.ImportModel.WORDS;

import dev.plumbline.importer.Notation;
import dev.plumbline.importer.Notation.DateOrder;
import dev.plumbline.importer.Notation.DecimalMark;
import dev.plumbline.ui.kit.Choices;
import dev.plumbline.ui.kit.Nodes;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** The choices about how a file is written, for when the file itself does not settle them. */
final class NotationBar {

    private static final List<Charset> ENCODINGS = Stream.of(
                    "UTF-8", "windows-1252", "windows-1250", "windows-1251", "UTF-16LE", "UTF-16BE")
            .map(Charset::forName)
            .toList();

    private final ComboBox<Charset> encoding = Choices.box(ENCODINGS, Charset::name);
    private final ComboBox<Optional<Character>> separator =
            optional(List.of(',', ';', '\t', '|'), each -> WORDS.get("separator." + (int) each));
    private final ComboBox<Optional<Integer>> headerLine =
            optional(IntStream.rangeClosed(1, 100).boxed().toList(), line -> WORDS.get("line", line));
    private final ComboBox<Optional<DecimalMark>> decimalMark =
            optional(List.of(DecimalMark.values()), mark -> WORDS.name("mark", mark));
    private final ComboBox<Optional<DateOrder>> dateOrder =
            optional(List.of(DateOrder.values()), order -> WORDS.name("order", order));
    private final ImportModel model;

    NotationBar(HBox bar, ImportModel model) {
        this.model = model;
        add(bar, "separator", separator);
        add(bar, "header", headerLine);
        add(bar, "mark", decimalMark);
        add(bar, "order", dateOrder);
        add(bar, "encoding", encoding);
    }

    void use(DecimalMark mark) {
        decimalMark.setValue(Optional.of(mark));
    }

    void use(DateOrder order) {
        dateOrder.setValue(Optional.of(order));
    }

    /** What was said of one file must not be applied to the next. */
    void reset() {
        List.of(encoding, separator, headerLine, decimalMark, dateOrder)
                .forEach(box -> box.getSelectionModel().selectFirst());
    }

    private void add(HBox bar, String key, ComboBox<?> box) {
        Label label = Nodes.label(WORDS.get(key), "hint");
        label.setLabelFor(box);
        box.setId(key);
        box.setAccessibleText(label.getText());
        box.valueProperty()
                .subscribe((before, now) -> model.useNotation(new Notation(
                        encoding.getValue(),
                        separator.getValue().orElse(null),
                        headerLine.getValue().orElse(null),
                        decimalMark.getValue().orElse(null),
                        dateOrder.getValue().orElse(null))));
        var choice = new VBox(3, label, box);
        choice.setPrefWidth(100);
        HBox.setHgrow(choice, Priority.ALWAYS);
        bar.getChildren().add(choice);
    }

    private static <T> ComboBox<Optional<T>> optional(List<T> values, Function<T, String> words) {
        List<Optional<T>> choices = new ArrayList<>(List.of(Optional.empty()));
        values.forEach(value -> choices.add(Optional.of(value)));
        return Choices.box(choices, choice -> choice.map(words).orElse(WORDS.get("fromFile")));
    }
}
