package dev.plumbline.ui.overview;

import dev.plumbline.app.health.Finding;
import dev.plumbline.app.text.Words;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.display.Tone;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** One finding across three columns: what was seen, why it matters, and what to do. */
final class FindingRow extends GridPane {

    private static final Words WORDS = Words.beside(FindingRow.class);

    private FindingRow(String style, Node... cells) {
        getStyleClass().add(style);
        for (int share : List.of(38, 32, 30)) {
            var column = new ColumnConstraints();
            column.setPercentWidth(share);
            getColumnConstraints().add(column);
        }
        addRow(0, cells);
        Stream.of(cells).forEach(cell -> setValignment(cell, VPos.TOP));
        setMinHeight(USE_PREF_SIZE);
    }

    static FindingRow heading() {
        return new FindingRow(
                "findings-head",
                new Label(WORDS.get("seen")),
                new Label(WORDS.get("matters")),
                new Label(WORDS.get("do")));
    }

    static FindingRow of(Finding finding, Consumer<Finding.Evidence> open) {
        Tone tone = finding.critical() ? Tone.DANGER : Tone.WARNING;
        Hyperlink title =
                Nodes.styled(Nodes.link(finding.title(), () -> open.accept(finding.evidence())), "finding-title");
        title.setWrapText(true);
        title.setMinHeight(USE_PREF_SIZE);
        title.setAccessibleText(WORDS.get(finding.critical() ? "critical" : "warning", finding.title()));
        var words = new VBox(2, title, Nodes.paragraph(finding.seen()));
        HBox.setHgrow(words, Priority.ALWAYS);
        return tone.paint(new FindingRow(
                "finding",
                new HBox(8, tone.icon(), words),
                Nodes.paragraph(finding.whyItMatters(), "muted"),
                Nodes.paragraph(finding.whatToDo())));
    }
}
