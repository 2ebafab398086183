package dev.plumbline.ui.shell;

import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.display.StatTile;
import dev.plumbline.ui.kit.table.DataTable;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.layout.StackPane;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;

/**
 * Shows one screen, and keeps the focus in it. The others stay in the scene, hidden, because JavaFX matches a node that
 * enters a scene against every stylesheet again.
 */
public final class ScreenStack extends StackPane {
    private boolean focusLost;

    public ScreenStack() {
        setAlignment(Pos.TOP_LEFT);
        setMinSize(0, 0);
        setPrefHeight(0);
    }

    /** Has a screen styled and laid out out of sight, unless it is here already. */
    void hold(Node view) {
        if (!getChildren().contains(view)) {
            show(view, false);
            view.resize(getWidth(), getHeight());
            getChildren().add(view);
        }
    }

    void show(Node view) {
        // First, so that the focus does not wander off when its screen is hidden.
        requestFocus();
        getChildren().forEach(each -> show(each, each.equals(view)));
        if (!getChildren().contains(view)) {
            getChildren().add(view);
        }
    }

    /** A hidden screen is disabled, so that a dialog, which disables all under it, does not restyle that one too. */
    private static void show(Node view, boolean shown) {
        Nodes.show(view, shown);
        view.setDisable(!shown);
    }

    /**
     * The stack holds the focus on arrival, and when the focused part of a screen goes out of sight. It hands it to the
     * screen's first table as soon as there is one, unless the screen or the user has put it somewhere by then.
     */
    Subscription keepFocus(Scene scene) {
        Runnable afterLayout = () -> {
            if (focusLost && !isDisabled()) {
                requestFocus();
            }
            focusLost = false;
            if (equals(scene.getFocusOwner())) {
                focusMainPart();
            }
        };
        scene.addPostLayoutPulseListener(afterLayout);
        // JavaFX takes the focus from a hidden node, and then gives it to whichever control comes next in the window.
        return scene.focusOwnerProperty()
                .subscribe((before, now) -> focusLost |= now == null && holds(before) && !Nodes.isInSight(before))
                .and(() -> scene.removePostLayoutPulseListener(afterLayout));
    }

    /** A screen with no table has tiles, as the Overview does, or keys of its own that must reach it. */
    private void focusMainPart() {
        inSight(this)
                .filter(node -> node instanceof DataTable || (node instanceof StatTile && node.isFocusTraversable()))
                .findFirst()
                .or(() -> inSight(this)
                        .filter(node -> node.getStyleClass().contains("takes-keys"))
                        .findFirst())
                .ifPresent(main -> {
                    if (main instanceof DataTable<?> table) {
                        table.takeFocus();
                    } else {
                        main.requestFocus();
                    }
                });
    }

    private boolean holds(@Nullable Node node) {
        return Stream.iterate(node, Objects::nonNull, Node::getParent).anyMatch(this::equals);
    }

    private static Stream<Node> inSight(Node node) {
        Stream<Node> children = node instanceof Parent parent ? parent.getChildrenUnmodifiable().stream() : Stream.of();
        return Stream.concat(Stream.of(node), children.filter(Node::isVisible).flatMap(ScreenStack::inSight));
    }
}
