package dev.plumbline.ui.connections;

import dev.plumbline.app.text.Words;
import dev.plumbline.app.workspace.Home;
import dev.plumbline.app.workspace.Profile;
import dev.plumbline.db.Problem;
import dev.plumbline.ui.kit.Fxml;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.dialog.Modal;
import dev.plumbline.ui.kit.display.Callout;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.filter.Choices;
import dev.plumbline.ui.mapping.MappingController;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.property.StringProperty;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The dialog in which connections are saved, tested and opened. */
public final class ConnectionsController {

    private static final Words WORDS = Words.beside(ConnectionsController.class);

    private final Kit kit;

    private final ConnectionsModel model;

    @FXML
    private ListView<Profile> saved;

    @FXML
    private Button delete;

    @FXML
    private TextField name, host, port, database, user, password, caFile, source;

    @FXML
    private HBox colours;

    @FXML
    private CheckBox useKeychain, allowRequeue;

    @FXML
    private HBox requeueing;

    @FXML
    private ComboBox<String> auditIn;

    @FXML
    private ComboBox<Profile.Tls> tls;

    @FXML
    private Callout notice;

    public ConnectionsController(Kit kit, Home home, Connector connector) {
        this.kit = kit;

        model = new ConnectionsModel(kit.background(), home, connector);
    }

    /** Starts on the named connection, and says why opening it has failed, if it has. */
    public Modal open(@Nullable String profileName, @Nullable Problem failure) {
        var modal = new Modal(WORDS.get("title"), 860);
        modal.content().add(Fxml.load(this));
        Button test = Nodes.button(WORDS.get("test"), model::test);
        Button save = Nodes.button(WORDS.get("save"), model::save);
        Button connect = Nodes.button(WORDS.get("connect"), model::connect);
        connect.setDefaultButton(true);
        Stream.of(test, save, connect, saved)
                .forEach(control -> control.disableProperty().bind(model.busy));
        modal.buttons().addAll(test, Nodes.spacer(), Nodes.button(WORDS.get("close"), modal::close), save, connect);
        kit.overlay().open(modal);
        model.load(profileName, failure, () -> (model.editing.get() == null ? name : password).requestFocus());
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
        password.promptTextProperty().bind(model.passwordPrompt);
        Choices.fill(tls, List.of(Profile.Tls.values()), mode -> WORDS.name("tls", mode));
        tls.valueProperty().bindBidirectional(model.tls);
        Arrays.stream(Colour.values()).map(this::swatch).forEach(colours.getChildren()::add);
        delete.disableProperty().bind(model.cannotDelete);
        delete.setOnAction(event -> model.delete());
        Nodes.showWhen(notice, model.notice.isNotNull());
        Nodes.onValue(model.notice, said -> {
            notice.show(said.tone(), said.title(), said.text());
            notice.setAction(Optional.of(Nodes.button(WORDS.get("unknown.action"), this::mapTables, "accent"))
                    .filter(button -> said.offersMapping()));
        });
        bindRequeueing();
        bindList();
    }

    private void bindRequeueing() {
        Nodes.showWhen(requeueing, model.source.isNotEmpty());
        allowRequeue.selectedProperty().bindBidirectional(model.allowRequeue);
        auditIn.disableProperty().bind(model.allowRequeue.not());
        Choices.fill(auditIn, List.of(""), place -> place.isEmpty() ? WORDS.get("audit.workspace") : place);
        model.auditIn.subscribe(auditIn::setValue);
        Nodes.onValue(auditIn.valueProperty(), model.auditIn::set);
        auditIn.setOnShowing(event -> {
            String chosen = model.auditIn.get();
            auditIn.getItems().setAll(model.auditPlaces());
            auditIn.setValue(chosen);
        });
    }

    @FXML
    void mapTables() {
        model.mapTables(mappings -> MappingController.open(kit, mappings, file -> {
            model.source.set(file.toString());
            model.connect();
        }));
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
    void chooseCaFile() {
        choose(model.caFile, "caFile", "*.pem", "*.crt");
    }

    @FXML
    void chooseMapping() {
        choose(model.source, "source", "*.yaml", "*.yml");
    }

    private void choose(StringProperty field, String titleKey, String... patterns) {
        kit.files().toOpen(WORDS.get(titleKey), patterns).ifPresent(file -> field.set(file.toString()));
    }
}
