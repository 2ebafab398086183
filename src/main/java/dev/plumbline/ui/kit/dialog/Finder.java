package dev.plumbline.ui.kit.dialog;

import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.filter.Choices;
import dev.plumbline.ui.kit.filter.SearchField;
import dev.plumbline.ui.kit.loading.Loader;
import dev.plumbline.ui.kit.loading.StatePane;
import java.util.List;
import java.util.function.Function;
import javafx.geometry.Pos;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A dialog that searches as the user types, and is driven from the keyboard. */
public final class Finder {

    /** One thing that was found, and what choosing it does. */
    public record Hit(Ikon icon, String title, String detail, Runnable choose) {}

    private final Modal modal;
    private final SearchField field = new SearchField();
    private final ListView<Hit> list = new ListView<>();
    private final Loader<List<Hit>> hits;
    private boolean chooseOnArrival;

    /** Opens at once. The search runs in the background, first for the empty text. */
    public static void open(Kit kit, String title, String prompt, Function<String, List<Hit>> search) {
        var finder = new Finder(kit, title, prompt, search);
        kit.overlay().open(finder.modal);
        finder.field.requestFocus();
    }

    private Finder(Kit kit, String title, String prompt, Function<String, List<Hit>> search) {
        modal = Nodes.styled(new Modal(title, 600), "finder");
        hits = kit.background().loader();
        var state = new StatePane();
        state.setContent(list);
        state.setEmpty(Feather.SEARCH, Kit.WORDS.get("finder.none"), Kit.WORDS.get("finder.none.text"));
        state.watch(hits, List::isEmpty);
        state.setPrefHeight(44 * 7 + 4);
        field.setId("search");
        field.reportAtOnce();
        field.setPromptText(prompt);
        field.addEventFilter(KeyEvent.KEY_PRESSED, this::pressed);
        field.onSearch(text -> {
            chooseOnArrival = false;
            hits.refresh(() -> search.apply(text));
        });
        list.setFocusTraversable(false);
        list.setAccessibleText(title);
        list.setCellFactory(unused -> cell());
        hits.onValue(found -> {
            list.getItems().setAll(found);
            list.getSelectionModel().selectFirst();
        });
        hits.loadingProperty().subscribe(loading -> {
            if (!loading && chooseOnArrival && hits.errorProperty().get() == null) {
                choose(list.getSelectionModel().getSelectedItem());
            }
        });
        hits.load(() -> search.apply(""));
        modal.content().addAll(field, state, Nodes.label(Kit.WORDS.get("finder.keys"), "hint"));
        modal.onClosed(() -> {
            field.onSearch(text -> {});
            chooseOnArrival = false;
            hits.clear();
        });
        modal.closeOnClickOutside();
    }

    private ListCell<Hit> cell() {
        ListCell<Hit> cell = Choices.cell(Hit::title, hit -> {
            var line = new HBox(
                    12,
                    new FontIcon(hit.icon()),
                    new VBox(1, new Label(hit.title()), Nodes.label(hit.detail(), "hint")));
            line.setAlignment(Pos.CENTER_LEFT);
            line.setFillHeight(false);
            return line;
        });
        cell.setContentDisplay(ContentDisplay.GRAPHIC_ONLY);
        cell.setOnMouseClicked(event -> choose(cell.getItem()));
        return cell;
    }

    private void pressed(KeyEvent event) {
        switch (event.getCode()) {
            case DOWN -> list.getSelectionModel().selectNext();
            case UP -> list.getSelectionModel().selectPrevious();
            case ENTER -> {
                // Someone who pastes an id and presses Enter means that id, not the list from before.
                field.flush();
                chooseOnArrival = hits.loadingProperty().get();
                if (!chooseOnArrival) {
                    choose(list.getSelectionModel().getSelectedItem());
                }
            }
            default -> {
                return;
            }
        }
        list.scrollTo(Math.max(0, list.getSelectionModel().getSelectedIndex() - 5));
        event.consume();
    }

    private void choose(@Nullable Hit hit) {
        if (hit != null) {
            modal.close();
            hit.choose().run();
        }
    }
}
