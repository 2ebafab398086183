package dev.plumbline.ui.kit.display;

import java.util.Optional;
import javafx.beans.DefaultProperty;
import javafx.collections.ObservableList;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Controls that some roles may not use. When denied they are disabled, with the reason written beside them. */
@DefaultProperty("controls")
public final class Guarded extends HBox {

    private final Label reason = Nodes.label("", "denial");
    private final HBox controls = new HBox(8);

    public Guarded() {
        setSpacing(10);
        setAlignment(Pos.CENTER_LEFT);
        controls.setAlignment(Pos.CENTER_LEFT);
        controls.setMinWidth(USE_PREF_SIZE);
        reason.setGraphic(new FontIcon(Feather.LOCK));
        reason.setWrapText(true);
        getChildren().addAll(reason, controls);
        Nodes.show(reason, false);
    }

    public Guarded(Node... controls) {
        this();
        getControls().addAll(controls);
    }

    /** Takes the reason why not, or nothing to allow the controls. */
    public Guarded deny(Optional<String> why) {
        reason.setText(why.orElse(""));
        Nodes.show(reason, why.isPresent());
        controls.setDisable(why.isPresent());
        getControls().forEach(control -> control.setAccessibleHelp(why.orElse(null)));
        return this;
    }

    public ObservableList<Node> getControls() {
        return controls.getChildren();
    }
}
