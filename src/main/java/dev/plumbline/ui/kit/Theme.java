package dev.plumbline.ui.kit;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import javafx.application.Application;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.image.Image;
import javafx.scene.text.Font;

/** The console's look, light or dark. */
public enum Theme {
    LIGHT,
    DARK;

    /** Changes every open window. */
    public void apply() {
        Application.setUserAgentStylesheet(
                (this == DARK ? new PrimerDark() : new PrimerLight()).getUserAgentStylesheet());
    }

    public Theme other() {
        return this == DARK ? LIGHT : DARK;
    }

    /** A scene with the console's font and stylesheets. */
    public static Scene scene(Parent root, double width, double height) {
        // One font on every platform: its digits share a width, and text takes the same room everywhere.
        Font.loadFont(resource("PlumblineSans-Regular.otf"), 13);
        Font.loadFont(resource("PlumblineSans-Bold.otf"), 13);
        var scene = new Scene(root, width, height);
        scene.getStylesheets().addAll(resource("controls.css"), resource("controlsfx.css"), resource("kit.css"));
        return scene;
    }

    /** The application's icon, at 32, 64 or 256 pixels. */
    public static Image icon(int size) {
        return new Image(resource("icon-" + size + ".png"));
    }

    private static String resource(String name) {
        return requireNonNull(Theme.class.getResource(name), name).toExternalForm();
    }
}
