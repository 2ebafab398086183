package dev.plumbline.ui.kit.display;

import java.util.Optional;
import javafx.beans.DefaultProperty;
import javafx.beans.binding.Bindings;
import javafx.collections.ObservableList;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/**
 * A message that stands out: an icon, a title, some text, and any nodes below them. AtlantaFX's {@code Message} does
 * not fit: it reads its text as BBCode, which would alter users' text, and has no place for further nodes.
 */
@DefaultProperty("extras")
public final class Callout extends HBox {

    private final StackPane icon = Nodes.styled(new StackPane(), "callout-icon");
    private final Label title = Nodes.paragraph("", "callout-title");
    private final Label text = Nodes.paragraph("");
    private final HBox action = Nodes.styled(new HBox(), "callout-action");
    private final VBox extras = new VBox(6);

    public Callout() {
        this(Tone.INFO, "", "");
    }

    public Callout(Tone tone, String title, String text) {
        getStyleClass().add("callout");
        var words = new VBox(3, this.title, this.text, extras);
        HBox.setHgrow(words, Priority.ALWAYS);
        Nodes.showWhen(extras, Bindings.isNotEmpty(extras.getChildren()));
        getChildren().addAll(icon, words, action);
        action.setMinWidth(USE_PREF_SIZE);
        Nodes.showWhen(action, Bindings.isNotEmpty(action.getChildren()));
        setMinHeight(USE_PREF_SIZE);
        show(tone, title, text);
    }

    /** An empty title or text takes no room. */
    public void show(Tone tone, String title, String text) {
        tone.paint(this);
        icon.getChildren().setAll(tone.icon());
        this.title.setText(title);
        this.text.setText(text);
        Nodes.show(this.title, !title.isEmpty());
        Nodes.show(this.text, !text.isEmpty());
    }

    /** At the right end, beside the title. */
    public void setAction(Optional<? extends Node> button) {
        action.getChildren().setAll(button.stream().toList());
    }

    public ObservableList<Node> getExtras() {
        return extras.getChildren();
    }
}
