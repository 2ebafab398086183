package dev.plumbline.ui.shell;

import static java.util.Objects.requireNonNull;

import dev.plumbline.app.Capabilities;
import dev.plumbline.app.Session;
import dev.plumbline.app.imports.Importer;
import dev.plumbline.app.imports.Imports;
import dev.plumbline.app.text.Words;
import dev.plumbline.db.Problem;
import dev.plumbline.ui.connections.Colour;
import dev.plumbline.ui.importing.ImportDialog;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.Theme;
import dev.plumbline.ui.kit.dialog.Finder;
import dev.plumbline.ui.kit.display.Callout;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.display.Tone;
import dev.plumbline.ui.kit.navigation.Place;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.css.PseudoClass;
import javafx.fxml.FXML;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.ToggleButton;
import javafx.scene.image.ImageView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The frame around the screens of one session: sidebar, history, search and refresh. */
final class ShellController {

    private static final Words WORDS = Words.beside(ShellController.class);

    private final ConsoleWindow window;
    private final Databases databases;
    private final Kit kit;
    private final Session session;
    private final Screens screens;
    private final Freshness freshness;
    private final Map<SidebarItem, ToggleButton> entries = new EnumMap<>(SidebarItem.class);
    private Screens.@Nullable Built<?> current;
    private Subscription databaseList = Subscription.EMPTY;

    @FXML
    private BorderPane frame;

    @FXML
    private ImageView logo;

    @FXML
    private MenuButton database;

    @FXML
    private VBox sidebar;

    @FXML
    private Label readOnly;

    @FXML
    private Button importing;

    @FXML
    private Label importDenial;

    @FXML
    private Label user;

    @FXML
    private Label role;

    @FXML
    private MenuButton viewAs;

    @FXML
    private Button back;

    @FXML
    private Button forward;

    @FXML
    private Label searchKeys;

    @FXML
    private Label age;

    @FXML
    private Button pause;

    @FXML
    private Callout banner;

    @FXML
    private StackPane content;

    ShellController(ConsoleWindow window, Databases databases, Kit kit, Session session) {
        this.window = window;
        this.databases = databases;
        this.kit = kit;
        this.session = session;
        screens = new Screens(kit, session);
        freshness = new Freshness(kit.background(), kit.settings(), session);
    }

    @FXML
    void initialize() {
        logo.setImage(Theme.icon(64));
        Stream.of(SidebarItem.values())
                .filter(section -> screens.has(section.start))
                .forEach(this::addEntry);
        describeSession();
        back.disableProperty().bind(kit.navigator().canGoBackProperty().not());
        forward.disableProperty().bind(kit.navigator().canGoForwardProperty().not());
        searchKeys.setText(shortcut(KeyCode.K).getDisplayText());
        age.textProperty()
                .bind(freshness.age.concat(Bindings.when(freshness.paused)
                        .then(WORDS.get("paused"))
                        .otherwise("")));
        freshness.paused.subscribe(paused -> {
            pause.setGraphic(new FontIcon(paused ? Feather.PLAY : Feather.PAUSE));
            Nodes.name(pause, WORDS.get(paused ? "refresh.resume" : "refresh.pause"));
        });
        banner.show(Tone.DANGER, "", WORDS.get("lost", session.label().name()));
        Nodes.showWhen(banner, freshness.lost);
        freshness.lost.subscribe((before, lost) -> {
            if (!lost) {
                refresh();
            }
        });
        frame.setOnMouseClicked(event -> {
            switch (event.getButton()) {
                case BACK -> goBack();
                case FORWARD -> goForward();
                default -> {}
            }
        });
        kit.navigator().onArrival(this::arrive);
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
        databaseList = databases
                .known
                .valueProperty()
                .subscribe(known -> database.getItems()
                        .setAll(SessionMenus.databases(window, known == null ? List.of() : known.saved())));
        user.setText(session.login().user());
        role.setText(own ? WORDS.get("role." + session.login().role()) : WORDS.get("role.outside"));
        Nodes.show(viewAs, demo);
        viewAs.getItems()
                .setAll(SessionMenus.roles(chosen ->
                        window.viewAs(chosen, kit.navigator().current().orElseThrow())));
        readOnly.setText(label.source() + "\n\n" + Capabilities.READ_ONLY);
        Nodes.show(readOnly, !own);
        Optional<String> denial =
                demo || !own ? Optional.empty() : session.get(Imports.class).denial();
        Nodes.show(importing, own);
        importing.setDisable(denial.isPresent());
        importing.setOnAction(event -> importFiles(List.of()));
        importDenial.setText(denial.orElse(""));
        Nodes.show(importDenial, denial.isPresent());
    }

    private void addEntry(SidebarItem section) {
        ToggleButton entry =
                Nodes.styled(new ToggleButton(WORDS.name("section", section), new FontIcon(section.icon)), "entry");
        entry.setId("go-" + section.name().toLowerCase(Locale.ROOT).replace('_', '-'));
        entry.setOnAction(event -> go(section.start));
        entries.put(section, entry);
        sidebar.getChildren().add(entry);
    }

    void start(Scene scene) {
        var keys = new HashMap<KeyCombination, Runnable>();
        keys.put(shortcut(KeyCode.K), this::search);
        keys.put(new KeyCodeCombination(KeyCode.F5), this::refresh);
        keys.put(new KeyCodeCombination(KeyCode.LEFT, KeyCombination.ALT_DOWN), this::goBack);
        keys.put(new KeyCodeCombination(KeyCode.RIGHT, KeyCombination.ALT_DOWN), this::goForward);
        keys.put(shortcut(KeyCode.OPEN_BRACKET), this::goBack);
        keys.put(shortcut(KeyCode.CLOSE_BRACKET), this::goForward);
        int digit = 0;
        for (SidebarItem section : entries.keySet()) {
            keys.put(shortcut(KeyCode.valueOf("DIGIT" + ++digit)), () -> go(section.start));
        }
        scene.getAccelerators().clear();
        keys.forEach((key, action) -> scene.getAccelerators().put(key, () -> unlessInDialog(action)));
        freshness.start(() ->
                unlessInDialog(() -> freshness.load(requireNonNull(current).screen()::refreshAutomatically)));
        SidebarItem first = entries.keySet().iterator().next();
        requireNonNull(entries.get(first)).requestFocus();
        go(first.start);
    }

    /** Hands back the session, for the caller to close. */
    Session stop() {
        freshness.stop();
        databaseList.unsubscribe();
        kit.background().close();
        return session;
    }

    void go(Place place) {
        kit.go(place);
    }

    /** With no files, it asks for some. */
    void importFiles(List<Path> files) {
        if (session.label().kind() == Session.Kind.DEMO) {
            window.importIntoWorkspace(files);
            return;
        }
        try {
            Importer importer = session.get(Imports.class).importer();
            ImportDialog.open(kit, importer, window.presets(), files, this::refresh);
        } catch (Problem refused) {
            window.report(refused);
        }
    }

    private void arrive(Place place) {
        Screens.Built<?> next = screens.of(place);
        if (!next.equals(current)) {
            if (current != null) {
                current.screen().leave();
            }
            current = next;
            content.getChildren().setAll(next.view());
        }
        entries.forEach((section, entry) -> entry.setSelected(section.holds(place)));
        freshness.load(() -> next.show(place));
    }

    private void unlessInDialog(Runnable action) {
        if (!kit.overlay().hasDialog()) {
            action.run();
        }
    }

    private static KeyCombination shortcut(KeyCode key) {
        return new KeyCodeCombination(key, KeyCombination.SHORTCUT_DOWN);
    }

    @FXML
    void search() {
        var model = new SearchModel(session, List.copyOf(entries.keySet()), this::go);
        Finder.open(kit, WORDS.get("search.title"), WORDS.get("search.prompt"), model::find);
    }

    @FXML
    void refresh() {
        freshness.load(requireNonNull(current).screen()::refresh);
    }

    @FXML
    void goBack() {
        kit.navigator().back();
    }

    @FXML
    void goForward() {
        kit.navigator().forward();
    }

    @FXML
    void togglePause() {
        freshness.paused.set(!freshness.paused.get());
    }

    @FXML
    void switchTheme() {
        window.switchTheme();
    }
}
