package dev.plumbline.ui.connections;

import dev.plumbline.app.text.Words;
import dev.plumbline.app.workspace.Profile;
import dev.plumbline.app.workspace.Profiles;
import dev.plumbline.db.Problem;
import dev.plumbline.ui.kit.Fxml;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.dialog.Modal;
import dev.plumbline.ui.kit.display.Callout;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.filter.Choices;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ListView;
import javafx.scene.control.PasswordField;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The dialog in which connections are saved, tested and opened. */
public final class ConnectionsController {

    private static final Words WORDS = Words.beside(ConnectionsController.class);

    /** Opens a session, or says why it could not. */
    public interface Connector {
        void connect(Profile profile, String password, Consumer<Problem> onFailure);
    }

    private final Kit kit;
    private final Connector connector;
    private final ConnectionsModel model;

    @FXML
    private ListView<Profile> saved;

    @FXML
    private Button delete;

    @FXML
    private TextField name;

    @FXML
    private HBox colours;

    @FXML
    private TextField host;

    @FXML
    private TextField port;

    @FXML
    private TextField database;

    @FXML
    private TextField user;

    @FXML
    private PasswordField password;

    @FXML
    private CheckBox useKeychain;

    @FXML
    private ComboBox<Profile.Tls> tls;

    @FXML
    private TextField caFile;

    @FXML
    private TextField source;

    @FXML
    private Callout notice;

    public ConnectionsController(Kit kit, Profiles profiles, Connector connector) {
        this.kit = kit;
        this.connector = connector;
        model = new ConnectionsModel(kit.background(), profiles);
    }

    /** Starts on the named connection, and says why opening it has failed, if it has. */
    public Modal open(@Nullable String profileName, @Nullable Problem failure) {
        var modal = new Modal(WORDS.get("title"), 860);
        modal.content().add(Fxml.load(this));
        Button test = Nodes.button(WORDS.get("test"), model::test);
        Button save = Nodes.button(WORDS.get("save"), () -> model.save((profile, secret) -> {}));
        Button connect = Nodes.button(
                WORDS.get("connect"),
                () -> model.save((profile, secret) -> connector.connect(profile, secret, model::failed)));
        connect.setDefaultButton(true);
        Stream.of(test, save, connect, saved)
                .forEach(control -> control.disableProperty().bind(model.busy));
        modal.buttons().addAll(test, Nodes.spacer(), Nodes.button(WORDS.get("close"), modal::close), save, connect);
        kit.overlay().open(modal);
        model.load(profileName, () -> {
            (model.editing.get() == null ? name : password).requestFocus();
            Optional.ofNullable(failure).ifPresent(model::failed);
        });
        return modal;
    }

    @FXML
    void initialize() {
        name.textProperty().bindBidirectional(model.name);
        host.textProperty().bindBidirectional(model.host);
        port.textProperty().bindBidirectional(model.port);
        database.textProperty().bindBidirectional(model.database);
        user.textProperty().bindBidirectional(model.user);
        password.textProperty().bindBidirectional(model.password);
        useKeychain.selectedProperty().bindBidirectional(model.useKeychain);
        caFile.textProperty().bindBidirectional(model.caFile);
        source.textProperty().bindBidirectional(model.source);
        model.useKeychain.subscribe(
                kept -> password.setPromptText(WORDS.get(kept ? "password.kept" : "password.asked")));
        Choices.fill(tls, List.of(Profile.Tls.values()), mode -> WORDS.name("tls", mode));
        tls.valueProperty().bindBidirectional(model.tls);
        Arrays.stream(Colour.values()).map(this::swatch).forEach(colours.getChildren()::add);
        delete.disableProperty().bind(model.editing.isNull().or(model.busy));
        Nodes.showWhen(notice, model.notice.isNotNull());
        Nodes.onValue(model.notice, said -> notice.show(said.tone(), said.title(), said.text()));
        bindList();
    }

    private void bindList() {
        saved.setItems(model.saved);
        saved.setCellFactory(list -> Choices.cell(
                Profile::name, profile -> Colour.named(profile.colour()).dot()));
        Nodes.onValue(saved.getSelectionModel().selectedItemProperty(), profile -> {
            if (saved.isFocused() && !profile.equals(model.editing.get())) {
                model.edit(profile);
            }
        });
        Runnable mark = () -> saved.getSelectionModel().clearAndSelect(model.saved.indexOf(model.editing.get()));
        model.editing.subscribe(mark);
        model.saved.subscribe(() -> Platform.runLater(mark));
    }

    private Node swatch(Colour colour) {
        ToggleButton swatch = colour.paint(Nodes.styled(new ToggleButton("", new FontIcon(Feather.CHECK)), "swatch"));
        swatch.setId("colour-" + colour.key());
        Nodes.name(swatch, WORDS.name("colour", colour));
        model.colour.subscribe(chosen -> swatch.setSelected(chosen == colour));
        swatch.setOnAction(event -> {
            swatch.setSelected(true);
            model.colour.set(colour);
        });
        return swatch;
    }

    @FXML
    void startNew() {
        model.edit(null);
        name.requestFocus();
    }

    @FXML
    void deleteSelected() {
        model.delete();
    }

    @FXML
    void chooseCaFile() {
        kit.files()
                .toOpen(WORDS.get("caFile"), "*.pem", "*.crt")
                .map(Path::toString)
                .ifPresent(model.caFile::set);
    }

    @FXML
    void chooseMapping() {
        kit.files()
                .toOpen(WORDS.get("source"), "*.yaml", "*.yml")
                .map(Path::toString)
                .ifPresent(model.source::set);
    }
}
