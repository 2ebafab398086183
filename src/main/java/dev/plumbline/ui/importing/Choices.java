package dev.plumbline.ui.importing;

import java.util.List;
import java.util.function.Function;
import javafx.scene.control.ComboBox;
import javafx.util.StringConverter;
import org.jspecify.annotations.Nullable;

/** Drop-down lists of values that have words of their own. */
final class Choices {

    private Choices() {}

    /** Starts on the first value. */
    static <T> ComboBox<T> box(List<T> values, Function<T, String> words) {
        var box = new ComboBox<T>();
        box.getItems().setAll(values);
        box.setConverter(new StringConverter<>() {
            @Override
            public String toString(@Nullable T value) {
                return value == null ? "" : words.apply(value);
            }

            @Override
            public T fromString(String text) {
                throw new UnsupportedOperationException("The list is not editable");
            }
        });
        box.setValue(values.get(0));
        box.setMaxWidth(Double.MAX_VALUE);
        return box;
    }
}
