package dev.plumbline.ui.kit;

import static java.util.Objects.requireNonNull;

import dev.plumbline.app.text.Words;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import javafx.fxml.FXMLLoader;
import javafx.scene.Parent;

/** Builds views from FXML around controllers that were made by their constructors. */
public final class Fxml {

    private Fxml() {}

    /** Loads {@code Name.fxml} for a {@code NameController}, with the words of its package. */
    public static Parent load(Object controller) {
        return load(controller, controller.getClass().getSimpleName().replace("Controller", ""));
    }

    /** For a second controller of the same view. */
    public static Parent load(Object controller, String name) {
        Class<?> type = controller.getClass();
        String file = name + ".fxml";
        URL location = requireNonNull(type.getResource(file), file);
        var loader = new FXMLLoader(location, Words.beside(type).bundle());
        loader.setController(controller);
        try {
            return loader.load();
        } catch (IOException broken) {
            throw new UncheckedIOException(broken);
        }
    }
}
