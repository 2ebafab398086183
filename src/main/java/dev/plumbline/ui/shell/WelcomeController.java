package dev.plumbline.ui.shell;

import dev.plumbline.app.text.Words;
import dev.plumbline.ui.connections.Colour;
import dev.plumbline.ui.kit.Theme;
import dev.plumbline.ui.kit.display.Nodes;
import java.util.ArrayList;
import java.util.List;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.image.ImageView;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** What the window shows while no database is open. */
final class WelcomeController {

    private static final Words WORDS = Words.beside(WelcomeController.class);

    private final ConsoleWindow window;
    private final Databases databases;

    @FXML
    private ImageView logo;

    @FXML
    private HBox ways;

    @FXML
    private FlowPane known;

    WelcomeController(ConsoleWindow window, Databases databases) {
        this.window = window;
        this.databases = databases;
    }

    @FXML
    void initialize() {
        logo.setImage(Theme.icon(256));
        ways.getChildren()
                .addAll(
                        way("demo", Feather.COMPASS, () -> window.choose(new Target.Sample())),
                        way("import", Feather.UPLOAD, () -> window.importIntoWorkspace(List.of())),
                        way("connect", Feather.DATABASE, () -> window.connect(null, null)));
        databases.known.onValue(all -> {
            var buttons = new ArrayList<Node>();
            if (all.hasWorkspace()) {
                buttons.add(reopen(new Target.Workspace(), Colour.GREY));
            }
            all.saved()
                    .forEach(profile ->
                            buttons.add(reopen(new Target.Saved(profile, ""), Colour.named(profile.colour()))));
            if (!buttons.isEmpty()) {
                buttons.add(0, Nodes.label(WORDS.get("welcome.known"), "muted"));
            }
            known.getChildren().setAll(buttons);
        });
    }

    private static Button way(String key, Ikon icon, Runnable action) {
        String title = WORDS.get("welcome." + key);
        Button button = Nodes.button("", action, "way");
        button.setId("welcome-" + key);
        button.setAccessibleText(title);
        button.setGraphic(Nodes.styled(
                new VBox(
                        new FontIcon(icon),
                        Nodes.label(title, "section-title"),
                        Nodes.paragraph(WORDS.get("welcome." + key + ".text"), "muted")),
                "way-words"));
        return button;
    }

    private Button reopen(Target target, Colour colour) {
        Button button = Nodes.button(target.name(), () -> window.choose(target));
        button.setMnemonicParsing(false);
        button.setGraphic(colour.dot());
        return button;
    }
}
