package dev.plumbline.ui.kit.filter;

import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.display.Nodes;
import java.util.List;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.Property;
import javafx.beans.property.SimpleObjectProperty;
import javafx.css.PseudoClass;
import javafx.scene.control.MenuButton;
import org.jspecify.annotations.Nullable;

/** Filters a list by one of several values. While a value is chosen, the menu is highlighted and shows it. */
public final class FilterMenu<T> extends MenuButton {

    private static final PseudoClass NARROWING = PseudoClass.getPseudoClass("narrowing");

    private final ObjectProperty<@Nullable T> value = new SimpleObjectProperty<>();
    private String name = "";
    private List<T> offered = List.of();
    private Function<T, String> wording = String::valueOf;

    public FilterMenu() {
        getStyleClass().add("filter-menu");
        setMnemonicParsing(false);
        offer(List.of());
        value.subscribe(this::describe);
    }

    /** Shows and sets the property, in which null stands for all. */
    public FilterMenu<T> bind(Property<@Nullable T> chosen, Function<T, String> words) {
        wording = words;
        value.bindBidirectional(chosen);
        return this;
    }

    public void offer(List<T> values) {
        // The same items again would move the highlight of a menu that is open.
        if (getItems().isEmpty() || !offered.equals(values)) {
            offered = values;
            getItems().setAll(Nodes.menuItem(Kit.WORDS.get("filter.all"), () -> value.set(null)));
            values.forEach(each -> getItems().add(Nodes.menuItem(wording.apply(each), () -> value.set(each))));
        }
    }

    private void describe() {
        T chosen = value.get();
        setText(chosen == null ? name : name + ": " + wording.apply(chosen));
        pseudoClassStateChanged(NARROWING, chosen != null);
    }

    public String getName() {
        return name;
    }

    public void setName(String name) {
        this.name = name;
        describe();
    }
}
