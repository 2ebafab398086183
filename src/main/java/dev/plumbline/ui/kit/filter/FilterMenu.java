package dev.plumbline.ui.kit.filter;

import dev.plumbline.ui.kit.Kit;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.css.PseudoClass;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import org.jspecify.annotations.Nullable;

/** Filters a list by one of several values. While a value is chosen, the menu is highlighted and shows it. */
public final class FilterMenu extends MenuButton {

    private static final PseudoClass NARROWING = PseudoClass.getPseudoClass("narrowing");

    private String name = "";
    private List<String> offered = List.of();
    private Function<String, String> wording = value -> value;
    private Consumer<@Nullable String> onChoice = value -> {};

    public FilterMenu() {
        getStyleClass().add("filter-menu");
        setMnemonicParsing(false);
        offer(List.of());
    }

    /** Called when the user chooses, with null for all. */
    public void onChoice(Consumer<@Nullable String> listener) {
        onChoice = listener;
    }

    public void wording(Function<String, String> wording) {
        this.wording = wording;
    }

    public void offer(Collection<String> values) {
        // The same items again would move the highlight of a menu that is open.
        if (getItems().isEmpty() || !offered.equals(List.copyOf(values))) {
            offered = List.copyOf(values);
            getItems().setAll(item(Kit.WORDS.get("filter.all"), null));
            values.forEach(value -> getItems().add(item(wording.apply(value), value)));
        }
    }

    /** For values too many to list: offers all, and an item that opens a search. */
    public void offerSearch(String text, Runnable search) {
        var item = new MenuItem(text);
        item.setOnAction(event -> search.run());
        offer(List.of());
        getItems().add(item);
    }

    /** Shows a value without calling the listener. */
    public void show(@Nullable String value) {
        setText(value == null ? name : name + ": " + wording.apply(value));
        pseudoClassStateChanged(NARROWING, value != null);
    }

    private MenuItem item(String text, @Nullable String value) {
        var item = new MenuItem(text);
        item.setMnemonicParsing(false);
        item.setOnAction(event -> {
            show(value);
            onChoice.accept(value);
        });
        return item;
    }

    public String getName() {
        return name;
    }

    public void setName(String name) {
        this.name = name;
        show(null);
    }
}
