package dev.plumbline.ui.kit.display;

import java.math.BigDecimal;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Control;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextArea;
import javafx.scene.control.Tooltip;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Short ways to make the small nodes that every screen needs. */
public final class Nodes {

    private Nodes() {}

    public static <N extends Node> N styled(N node, String... styles) {
        node.getStyleClass().addAll(styles);
        return node;
    }

    public static Label label(String text, String... styles) {
        return styled(new Label(text), styles);
    }

    /** Text that wraps and is never cut short. */
    public static Label paragraph(String text, String... styles) {
        Label label = label(text, styles);
        label.setWrapText(true);
        label.setMinHeight(Region.USE_PREF_SIZE);
        return label;
    }

    public static Label badge(Tone tone, String text) {
        Label badge = tone.paint(label(text, "badge"));
        badge.setGraphic(tone == Tone.NEUTRAL ? null : tone.icon());
        badge.setMinWidth(Region.USE_PREF_SIZE);
        return badge;
    }

    /** An amount with its currency, and the exact value on hover. */
    public static Label money(BigDecimal amount, String currency) {
        Label label = label(Formats.money(amount, currency));
        label.setTooltip(tooltip(Formats.exact(amount, currency)));
        return label;
    }

    public static Hyperlink link(String text, Runnable action) {
        var link = new Hyperlink(text);
        link.setOnAction(event -> action.run());
        return link;
    }

    public static Button button(String text, Runnable action, String... styles) {
        Button button = styled(new Button(text), styles);
        button.setOnAction(event -> action.run());
        return button;
    }

    public static MenuItem menuItem(String text, Runnable action) {
        var item = new MenuItem(text);
        item.setMnemonicParsing(false);
        item.setOnAction(event -> action.run());
        return item;
    }

    /** Names a filter or option that is in force, and removes it when clicked. */
    public static Button chip(String text, String removalName, Runnable remove, String... styles) {
        Button chip = button(text, remove, styles);
        chip.setMnemonicParsing(false);
        chip.setGraphic(new FontIcon(Feather.X));
        name(chip, removalName);
        return chip;
    }

    public static Button iconButton(Ikon icon, String name, Runnable action) {
        Button button = button("", action, "flat", "button-icon");
        button.setGraphic(new FontIcon(icon));
        name(button, name);
        return button;
    }

    /** Names a control that shows no text, for the pointer and for screen readers. */
    public static void name(Control control, String name) {
        control.setAccessibleText(name);
        control.setTooltip(tooltip(name));
    }

    /** Read-only text in a fixed-width font that can be selected, such as a payload or a stack trace. */
    public static TextArea code(String name, String text) {
        TextArea area = styled(new TextArea(text), "code");
        area.setEditable(false);
        area.setAccessibleText(name);
        area.setPrefRowCount((int) Math.min(12, text.lines().count() + 1));
        area.setMinHeight(Region.USE_PREF_SIZE);
        return area;
    }

    public static Tooltip tooltip(String text) {
        var tooltip = new Tooltip(text);
        tooltip.setShowDelay(javafx.util.Duration.millis(300));
        tooltip.setWrapText(true);
        tooltip.setMaxWidth(480);
        return tooltip;
    }

    /** For nodes that come by the hundred. A tooltip is a whole window, so it is made only when the pointer arrives. */
    public static void onHover(Node node, String text) {
        node.setOnMouseEntered(event -> {
            node.setOnMouseEntered(null);
            Tooltip.install(node, tooltip(text));
        });
    }

    public static Region spacer() {
        var spacer = new Region();
        HBox.setHgrow(spacer, Priority.ALWAYS);
        return spacer;
    }

    /** A hidden node also takes no space. */
    public static void show(Node node, boolean shown) {
        node.setVisible(shown);
        node.setManaged(shown);
    }

    /** Whether it is in a scene, and neither it nor anything around it is hidden. Screens stay in the scene when left. */
    public static boolean isInSight(Node node) {
        return node.getScene() != null
                && Stream.iterate(node, Objects::nonNull, Node::getParent).allMatch(Node::isVisible);
    }

    public static void showWhen(Node node, ObservableValue<Boolean> shown) {
        node.visibleProperty().bind(shown);
        node.managedProperty().bind(node.visibleProperty());
    }

    /** Calls the consumer with the present value and each later one, leaving out null. */
    public static <T> void onValue(ObservableValue<T> value, Consumer<T> consumer) {
        value.subscribe(now -> {
            if (now != null) {
                consumer.accept(now);
            }
        });
    }

    public static void copy(String text) {
        Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text));
    }
}
