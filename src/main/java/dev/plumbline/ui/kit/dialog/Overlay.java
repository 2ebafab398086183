package dev.plumbline.ui.kit.dialog;

import atlantafx.base.controls.ModalPane;
import atlantafx.base.controls.Notification;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.display.Tone;
import java.util.List;
import javafx.animation.PauseTransition;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** The root of the window: its content, the dialogs over that, and toasts over both. */
public final class Overlay extends StackPane {

    private final StackPane layers = new StackPane(new StackPane());
    private final VBox toasts = Nodes.styled(new VBox(), "toasts");

    public Overlay() {
        toasts.setPickOnBounds(false);
        getChildren().addAll(layers, toasts);
    }

    /** Replaces all that is in the window, dialogs included. */
    public void setContent(Node content) {
        layers.getChildren().setAll(new StackPane(content));
    }

    /** Until the dialog closes, what lies under it takes neither clicks nor keys. */
    public void open(Modal modal) {
        Node focused = getScene().getFocusOwner();
        var pane = new ModalPane();
        pane.setInTransitionFactory(null);
        pane.setOutTransitionFactory(null);
        pane.setPersistent(!modal.closesOnClickOutside());
        // A click beside the dialog moves the focus to the pane, where Escape must do the same.
        pane.setOnKeyPressed(modal.getOnKeyPressed());
        layers.getChildren().add(pane);
        enableTopLayer();
        // The pane's skin ignores content that was set before it existed.
        pane.applyCss();
        // Its scroll pane would draw the whole window into a cached image again for each change in the dialog.
        pane.lookup(".viewport").setCache(false);
        setMargin(modal, new Insets(20));
        pane.show(modal);
        pane.displayProperty().subscribe((before, shown) -> modal.close());
        // Until it has a skin, the dialog's scroll pane keeps its fields out of the scene, where they cannot take the
        // focus.
        modal.applyCss();
        modal.requestFocus();
        modal.onClosed(() -> {
            layers.getChildren().remove(pane);
            enableTopLayer();
            if (focused != null) {
                focused.requestFocus();
            }
        });
    }

    public boolean hasDialog() {
        return layers.getChildren().size() > 1;
    }

    /** Shows a message for five seconds. An error stays until it is dismissed. */
    public void toast(Tone tone, String text) {
        Notification toast = tone.paint(new Notification(text, tone.icon()));
        Runnable dismiss = () -> toasts.getChildren().remove(toast);
        toast.setAccessibleText(text);
        toasts.getChildren().removeIf(earlier -> text.equals(earlier.getAccessibleText()));
        toasts.getChildren().add(toast);
        if (tone == Tone.DANGER) {
            // The notification's own close button cannot be reached by keyboard.
            toast.setPrimaryActions(Nodes.button(Kit.WORDS.get("dismiss"), dismiss));
        } else {
            toast.setOnClose(event -> dismiss.run());
            var stay = new PauseTransition(javafx.util.Duration.seconds(5));
            stay.setOnFinished(event -> dismiss.run());
            stay.play();
        }
    }

    /** A modal pane alone would let Tab and default buttons reach what lies under it. */
    private void enableTopLayer() {
        List<Node> all = layers.getChildren();
        all.forEach(layer -> layer.setDisable(!layer.equals(all.get(all.size() - 1))));
    }
}
