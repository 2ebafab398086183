package dev.plumbline.ui.kit.display;

import java.util.Locale;
import javafx.scene.Node;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** What a colour means. Each tone has an icon too, for readers who cannot tell the colours apart. */
public enum Tone {
    NEUTRAL(Feather.MINUS_CIRCLE),
    INFO(Feather.INFO),
    SUCCESS(Feather.CHECK_CIRCLE),
    WARNING(Feather.ALERT_TRIANGLE),
    DANGER(Feather.ALERT_OCTAGON);

    private final Feather icon;

    Tone(Feather icon) {
        this.icon = icon;
    }

    public FontIcon icon() {
        return Nodes.styled(new FontIcon(icon), "tone-icon");
    }

    /** Gives the node and its children the colours {@code -tone-fg}, {@code -tone-bg} and {@code -tone-border}. */
    public <N extends Node> N paint(N node) {
        String wanted = "toned-" + name().toLowerCase(Locale.ROOT);
        // Any change of its classes has JavaFX match the node and all its children against every stylesheet again.
        if (!node.getStyleClass().contains(wanted)) {
            node.getStyleClass().removeIf(style -> style.startsWith("toned-"));
            node.getStyleClass().add(wanted);
        }
        return node;
    }
}
