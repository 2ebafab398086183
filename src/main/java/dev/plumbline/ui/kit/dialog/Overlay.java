package dev.plumbline.ui.kit.dialog;

import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.display.Tone;
import java.util.List;
import javafx.animation.PauseTransition;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The root of the window: its content, the dialogs over that, and passing messages over both. */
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
        StackPane scrim = Nodes.styled(new StackPane(modal), "scrim");
        layers.getChildren().add(scrim);
        enableTopLayer();
        // Until it has a skin, the scroll pane keeps its content out of the scene, where no field can take the focus.
        modal.applyCss();
        modal.requestFocus();
        modal.onClosed(() -> {
            layers.getChildren().remove(scrim);
            enableTopLayer();
            if (focused != null) {
                focused.requestFocus();
            }
        });
    }

    public boolean hasDialog() {
        return layers.getChildren().size() > 1;
    }

    /** Says something for a few seconds. Bad news stays until it is dismissed. */
    public void toast(Tone tone, String text) {
        HBox toast = tone.paint(Nodes.styled(new HBox(), "toast"));
        Runnable dismiss = () -> toasts.getChildren().remove(toast);
        toast.getChildren()
                .addAll(
                        tone.icon(),
                        Nodes.paragraph(text),
                        Nodes.iconButton(Feather.X, Kit.WORDS.get("dismiss"), dismiss));
        toast.setMaxWidth(USE_PREF_SIZE);
        toast.setAccessibleText(text);
        toasts.getChildren().removeIf(earlier -> text.equals(earlier.getAccessibleText()));
        toasts.getChildren().add(toast);
        if (tone != Tone.DANGER) {
            var stay = new PauseTransition(javafx.util.Duration.seconds(5));
            stay.setOnFinished(event -> dismiss.run());
            stay.play();
        }
    }

    private void enableTopLayer() {
        List<Node> all = layers.getChildren();
        all.forEach(layer -> layer.setDisable(!layer.equals(all.get(all.size() - 1))));
    }
}
