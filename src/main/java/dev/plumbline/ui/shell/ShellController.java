package dev.plumbline.ui.shell;

import dev.plumbline.app.Session;
import dev.plumbline.app.deadletters.DeadLetters;
import dev.plumbline.app.demo.Demo;
import dev.plumbline.app.health.SourceHealth;
import dev.plumbline.app.imports.Importer;
import dev.plumbline.app.imports.Imports;
import dev.plumbline.app.launch.Target;
import dev.plumbline.app.text.Words;
import dev.plumbline.db.Problem;
import dev.plumbline.ui.connections.Colour;
import dev.plumbline.ui.help.Shortcuts;
import dev.plumbline.ui.importing.ImportDialog;
import dev.plumbline.ui.kit.Fxml;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.navigation.Place;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import javafx.css.PseudoClass;
import javafx.fxml.FXML;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import org.kordamp.ikonli.javafx.FontIcon;

/** The frame around the screens of one session, and its sidebar. */
final class ShellController {

    private static final Words WORDS = Words.beside(ShellController.class);

    final ShellModel model;

    private final ConsoleWindow window;
    private final Kit kit;
    private final Session session;
    private final ContentController content;
    private Subscription databaseList = Subscription.EMPTY;

    @FXML
    private BorderPane frame;

    @FXML
    private VBox sidebar;

    @FXML
    private MenuButton database, viewAs;

    @FXML
    private Button importing;

    @FXML
    private Label readOnly, importDenial, user, role;

    ShellController(ConsoleWindow window, Kit kit, Session session) {
        this.window = window;
        this.kit = kit;
        this.session = session;
        var screens =
                new Screens(kit, session, (mapping, place) -> window.model.reopen(mapping, () -> window.go(place)));
        var freshness = new FreshnessModel(kit.background(), kit.settings(), session);
        model = new ShellModel(kit.background(), kit.navigator(), freshness, screens::has, screens::of);
        content = new ContentController(
                kit, model, new SearchModel(session, model.sections, kit::go), window::switchTheme);
    }

    @FXML
    void initialize() {
        model.sections.forEach(this::addEntry);
        describeSession();
        frame.setCenter(Fxml.load(content));
        frame.setOnMouseClicked(content::clicked);
    }

    private void describeSession() {
        Session.Label label = session.label();
        boolean demo = label.kind() == Session.Kind.DEMO;
        boolean own = session.offers(Imports.class);
        Colour.named(label.colour()).paint(frame);
        frame.pseudoClassStateChanged(
                PseudoClass.getPseudoClass("coloured"), !label.colour().isEmpty());
        database.setText(label.name());
        Nodes.name(database, WORDS.get("database", label.name()));
        databaseList = window.model.known.valueProperty().subscribe(known -> {
            database.getItems().setAll(SessionMenus.databases(window.model, known));
            database.getItems().add(Shortcuts.menuItem(kit));
            List<MenuItem> others = session.find(SourceHealth.class).stream()
                    .flatMap(source -> source.otherMappings().entrySet().stream())
                    .map(other -> Nodes.menuItem(other.getValue(), () -> window.model.reopen(other.getKey(), () -> {})))
                    .toList();
            if (!others.isEmpty()) {
                database.getItems().add(0, new SeparatorMenuItem());
                database.getItems().addAll(0, others);
            }
        });
        user.setText(session.login().user());
        boolean requeues = !own
                && session.find(DeadLetters.class)
                        .filter(letters -> letters.denial().isEmpty())
                        .isPresent();
        role.setText(
                WORDS.get(requeues ? "role.requeues" : "role." + session.login().role()));
        Nodes.show(viewAs, demo);
        viewAs.getItems().setAll(SessionMenus.roles(this::viewAs));
        readOnly.setText(label.source() + "\n\n" + WORDS.get(requeues ? "outside.requeues" : "outside"));
        Nodes.show(readOnly, !own);
        Optional<String> denial =
                demo || !own ? Optional.empty() : session.get(Imports.class).denial();
        Nodes.show(importing, own);
        importing.setDisable(denial.isPresent());
        importing.setOnAction(event -> window.importFiles(List.of()));
        importDenial.setText(denial.orElse(""));
        Nodes.show(importDenial, denial.isPresent());
    }

    private void addEntry(SidebarItem section) {
        ToggleButton entry =
                Nodes.styled(new ToggleButton(WORDS.name("section", section), new FontIcon(section.icon)), "entry");
        entry.setId("go-" + section.name().toLowerCase(Locale.ROOT).replace('_', '-'));
        entry.setOnAction(event -> {
            entry.setSelected(true);
            kit.go(section.start);
        });
        Nodes.onValue(model.place, place -> entry.setSelected(section.holds(place)));
        sidebar.getChildren().add(entry);
    }

    private void viewAs(Demo.Role chosen) {
        Place here = kit.navigator().current().orElseThrow();
        window.model.open(new Target.Sample(chosen), () -> window.go(here));
    }

    void start(Scene scene) {
        content.start(scene);

        kit.go(model.sections.get(0).start);
    }

    void stop() {
        content.stop();
        databaseList.unsubscribe();
        kit.background().close();
    }

    void importFiles(List<Path> files) {
        try {
            Importer importer = session.get(Imports.class).importer();
            ImportDialog.open(kit, importer, window.presets(), files, model::refresh);
        } catch (Problem refused) {
            window.report(refused);
        }
    }
}
