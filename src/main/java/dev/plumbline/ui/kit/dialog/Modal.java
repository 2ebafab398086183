package dev.plumbline.ui.kit.dialog;

import dev.plumbline.ui.kit.display.Nodes;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.collections.ObservableList;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** A dialog inside the window. Open it with {@link Overlay#open}. */
public final class Modal extends VBox {

    private final Label title = Nodes.paragraph("", "modal-title");
    private final VBox body = Nodes.styled(new VBox(), "modal-body");
    private final HBox buttons = Nodes.styled(new HBox(), "modal-buttons");
    private final ReadOnlyBooleanWrapper closed = new ReadOnlyBooleanWrapper();
    private Runnable onEscape = this::close;
    private boolean closesOnClickOutside;

    public Modal(String title, double width) {
        getStyleClass().add("modal");
        setTitle(title);
        setAccessibleRole(AccessibleRole.DIALOG);
        var scroll = new ScrollPane(body);
        scroll.setFitToWidth(true);
        scroll.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        // A scroll pane measures wrapped text as if it were one line, so it is told the height.
        scroll.prefViewportHeightProperty().bind(body.heightProperty());
        // That happens during a layout, whose requests for another one JavaFX drops.
        body.heightProperty().subscribe(() -> Platform.runLater(this::requestLayout));
        scroll.setMinHeight(0);
        Nodes.showWhen(buttons, Bindings.isNotEmpty(buttons.getChildren()));
        getChildren().addAll(this.title, scroll, buttons);
        setMaxSize(width, USE_PREF_SIZE);
        setMinHeight(0);
        setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ESCAPE) {
                event.consume();
                onEscape.run();
            }
        });
    }

    public void setTitle(String text) {
        title.setText(text);
        setAccessibleText(text);
    }

    /** Stacked from the top. It scrolls when the window is too low for it. */
    public ObservableList<Node> content() {
        return body.getChildren();
    }

    /** Right-aligned, the main one last. */
    public ObservableList<Node> buttons() {
        return buttons.getChildren();
    }

    /** Replaces what the Escape key does, which is to close. */
    public void onEscape(Runnable action) {
        onEscape = action;
    }

    /** For a dialog in which nothing can be lost. */
    void closeOnClickOutside() {
        closesOnClickOutside = true;
    }

    boolean closesOnClickOutside() {
        return closesOnClickOutside;
    }

    public void onClosed(Runnable action) {
        closed.subscribe((before, now) -> action.run());
    }

    public void close() {
        closed.set(true);
    }
}
