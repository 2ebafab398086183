package dev.plumbline.ui.kit.filter;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.scene.control.ToggleButton;
import org.controlsfx.control.SegmentedButton;

/** A few alternatives side by side, of which at most one is chosen. */
public final class Segments<T> extends SegmentedButton {

    public Segments() {
        setMinWidth(USE_PREF_SIZE);
    }

    /** The listener is called only for the user's choices. */
    public void offer(List<T> values, Function<T, String> text, Consumer<T> onChoice) {
        for (T value : values) {
            var button = new ToggleButton(text.apply(value));
            button.setUserData(value);
            button.setOnAction(event -> {
                button.setSelected(true);
                onChoice.accept(value);
            });
            getButtons().add(button);
        }
    }

    public void show(T value) {
        getButtons().forEach(button -> button.setSelected(value.equals(button.getUserData())));
    }
}
