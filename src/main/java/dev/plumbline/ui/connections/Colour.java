package dev.plumbline.ui.connections;

import dev.plumbline.ui.kit.display.Nodes;
import java.util.Arrays;
import java.util.Locale;
import javafx.scene.Node;
import javafx.scene.layout.Region;

/** The colours that mark a connection, so that production is not mistaken for a test database. */
public enum Colour {
    GREY,
    BLUE,
    GREEN,
    AMBER,
    RED,
    PURPLE;

    /** Grey for an empty or unknown name. */
    public static Colour named(String name) {
        return Arrays.stream(values())
                .filter(colour -> colour.name().equalsIgnoreCase(name))
                .findFirst()
                .orElse(GREY);
    }

    /** Gives the node and its children the colour {@code -connection}. */
    public <N extends Node> N paint(N node) {
        return Nodes.styled(node, "colour-" + key());
    }

    public Region dot() {
        return paint(Nodes.styled(new Region(), "dot"));
    }

    String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
