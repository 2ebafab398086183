package dev.plumbline.ui.shell;

import dev.plumbline.app.launch.Target;
import dev.plumbline.app.text.Words;
import dev.plumbline.ui.kit.display.Nodes;
import java.util.List;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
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

    @FXML
    private HBox ways;

    @FXML
    private FlowPane known;

    WelcomeController(ConsoleWindow window) {
        this.window = window;
    }

    @FXML
    void initialize() {

        ways.getChildren()
                .addAll(
                        way("demo", Feather.COMPASS, () -> window.model.choose(new Target.Sample())),
                        way("import", Feather.UPLOAD, () -> window.importFiles(List.of())),
                        way("connect", Feather.DATABASE, window.model::editConnections));
        window.model.known.onValue(all -> {
            known.getChildren().setAll(all.existing().stream().map(this::reopen).toList());
            if (!known.getChildren().isEmpty()) {
                known.getChildren().add(0, Nodes.label(WORDS.get("welcome.known"), "muted"));
            }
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

    private Button reopen(Target target) {
        Button button = Nodes.button(target.name(), () -> window.model.choose(target));
        button.setMnemonicParsing(false);
        button.setGraphic(SessionMenus.dot(target));
        return button;
    }
}
