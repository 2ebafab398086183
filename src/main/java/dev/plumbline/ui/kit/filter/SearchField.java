package dev.plumbline.ui.kit.filter;

import java.util.function.Consumer;
import javafx.animation.PauseTransition;
import org.controlsfx.control.textfield.CustomTextField;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A text filter that reports once the typing pauses. */
public final class SearchField extends CustomTextField {

    private final PauseTransition pause = new PauseTransition(javafx.util.Duration.millis(200));
    private Consumer<String> onSearch = text -> {};
    private String reported = "";

    public SearchField() {
        setLeft(new FontIcon(Feather.SEARCH));
        accessibleTextProperty().bind(promptTextProperty());
        textProperty().subscribe((before, now) -> pause.playFromStart());
        pause.setOnFinished(event -> flush());
    }

    /** For a search so cheap that it can keep up with the typing. */
    public void reportAtOnce() {
        pause.setDuration(javafx.util.Duration.millis(1));
    }

    /** Gets the text without stray spaces, when that has changed. */
    public void onSearch(Consumer<String> listener) {
        onSearch = listener;
    }

    /** Shows text without calling the listener. */
    public void show(String text) {
        reported = text;
        if (!getText().strip().equals(text)) {
            setText(text);
        }
    }

    /** Calls the listener now, without waiting for the typing to pause. */
    public void flush() {
        String text = getText().strip();
        if (!text.equals(reported)) {
            reported = text;
            onSearch.accept(text);
        }
    }
}
