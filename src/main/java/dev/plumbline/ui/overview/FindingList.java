package dev.plumbline.ui.overview;

import dev.plumbline.app.health.Finding;
import dev.plumbline.ui.kit.display.Nodes;
import java.util.List;
import java.util.function.Consumer;
import javafx.scene.layout.VBox;

/** The findings under their headings. It takes no room while there are none. */
public final class FindingList extends VBox {
    private List<Finding> listed = List.of();

    public FindingList() {
        getStyleClass().addAll("panel", "findings");
        Nodes.show(this, false);
    }

    /** Drawing the same again would take the focus away. */
    void show(List<Finding> all, Consumer<Finding.Evidence> open) {
        if (!all.equals(listed)) {
            listed = all;
            getChildren().setAll(FindingRow.heading());
            all.forEach(finding -> getChildren().add(FindingRow.of(finding, open)));
            Nodes.show(this, !all.isEmpty());
        }
    }
}
