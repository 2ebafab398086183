package dev.plumbline.ui.shell;

import dev.plumbline.app.workspace.Settings;
import dev.plumbline.ui.kit.Theme;
import javafx.application.Platform;
import javafx.geometry.Rectangle2D;
import javafx.scene.Parent;
import javafx.stage.Stage;

/** The window's size and theme, kept from one run to the next. */
final class Appearance {

    private static final double WIDTH = 1280;
    private static final double HEIGHT = 720;
    private static final double TITLE_BAR = 30;

    private final Stage stage;
    private final Settings settings;
    private Theme theme;

    Appearance(Stage stage, Settings settings) {
        this.stage = stage;
        this.settings = settings;
        theme = settings.get("theme", "").equals(Theme.DARK.name()) ? Theme.DARK : Theme.LIGHT;
    }

    void createScene(Parent root) {
        theme.apply();
        // The size may come from a larger screen that is no longer attached.
        Rectangle2D screen = javafx.stage.Screen.getPrimary().getVisualBounds();
        double width = size("window.width", WIDTH);
        double height = size("window.height", HEIGHT);
        boolean fits = width <= screen.getWidth() && height + TITLE_BAR <= screen.getHeight();
        stage.setScene(Theme.scene(
                root, Math.min(screen.getWidth(), width), Math.min(screen.getHeight() - TITLE_BAR, height)));
        boolean maximized = !fits || Boolean.parseBoolean(settings.get("window.maximized", ""));
        // On GTK, the first window of a process can lose whatever size it was given before it was shown.
        stage.setOnShown(event -> Platform.runLater(() -> {
            stage.sizeToScene();
            stage.setMinWidth(Math.min(screen.getWidth(), 1100));
            stage.setMinHeight(Math.min(screen.getHeight(), 640));
            stage.setMaximized(maximized);
        }));
        stage.getIcons().setAll(Theme.icon(32), Theme.icon(64), Theme.icon(256));
    }

    void switchTheme() {
        theme = theme.other();
        theme.apply();
        settings.put("theme", theme.name());
    }

    void save() {
        settings.put("window.maximized", String.valueOf(stage.isMaximized()));
        if (!stage.isMaximized()) {
            settings.put(
                    "window.width", String.valueOf(Math.round(stage.getScene().getWidth())));
            settings.put(
                    "window.height", String.valueOf(Math.round(stage.getScene().getHeight())));
        }
    }

    private double size(String key, double otherwise) {
        return settings.get(key)
                .filter(text -> text.matches("\\d{3,5}"))
                .map(Double::valueOf)
                .orElse(otherwise);
    }
}
