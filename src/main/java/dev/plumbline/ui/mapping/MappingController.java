package dev.plumbline.ui.mapping;

import dev.plumbline.app.health.Finding;
import dev.plumbline.app.health.SourceReport;
import dev.plumbline.app.mapping.Draft;
import dev.plumbline.app.mapping.Mappings;
import dev.plumbline.app.mapping.Role;
import dev.plumbline.app.text.Words;
import dev.plumbline.ui.kit.Fxml;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.dialog.Modal;
import dev.plumbline.ui.kit.display.Callout;
import dev.plumbline.ui.kit.display.FieldList;
import dev.plumbline.ui.kit.display.Formats;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.display.Tone;
import dev.plumbline.ui.kit.filter.Segments;
import dev.plumbline.ui.kit.loading.StatePane;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import javafx.animation.PauseTransition;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The form that lists a database's tables and columns, proposes a mapping, shows what that finds, and saves it. */
public final class MappingController {
    private static final Words WORDS = Words.beside(MappingController.class);

    private final MappingModel model;

    @FXML
    private StatePane state, previewState;

    @FXML
    private Segments<Role> roles;

    @FXML
    private Label about;

    @FXML
    private GridPane fields;

    @FXML
    private HBox declared;

    @FXML
    private TextField currency;

    @FXML
    private CheckBox authoritative;

    @FXML
    private VBox found;

    private MappingController(MappingModel model) {
        this.model = model;
    }

    /** The consumer gets the file once it is saved. */
    public static void open(Kit kit, Mappings mappings, Consumer<Path> onSaved) {
        var model = new MappingModel(kit.background(), mappings);
        var modal = new Modal(WORDS.get("title"), 1080);
        modal.content().add(Fxml.load(new MappingController(model)));
        Button save = Nodes.button(
                WORDS.get("save"),
                () -> kit.files().toSave(WORDS.get("title"), "mapping.yaml").ifPresent(file -> {
                    Draft draft = model.draft.get();
                    kit.background()
                            .run(
                                    () -> {
                                        Mappings.save(draft, file);
                                        return file.toAbsolutePath();
                                    },
                                    saved -> {
                                        modal.close();
                                        onSaved.accept(saved);
                                    },
                                    problem -> kit.overlay().toast(Tone.DANGER, problem.getMessage()));
                }),
                "accent");
        // Only a mapping that has been seen to fit is saved.
        save.disableProperty().bind(model.preview.valueProperty().isNull());
        modal.buttons().addAll(Nodes.button(Kit.WORDS.get("cancel"), modal::close), save);
        modal.onClosed(model::stop);
        kit.overlay().open(modal);
        model.start();
    }

    @FXML
    void initialize() {
        state.setEmpty(Feather.DATABASE, WORDS.get("noTables"), WORDS.get("noTables.text"));
        state.watch(model.proposal, proposal -> proposal.catalog().tables().isEmpty());
        previewState.watch(model.preview);
        model.preview.onValue(this::show);
        var form = new PartForm(model, fields);
        roles.offer(Role.IN_ORDER, role -> WORDS.name("role", role), model.role::set);
        model.role.subscribe(role -> {
            roles.show(role);
            about.setText(WORDS.name("about", role));
            Nodes.show(declared, role == Role.LEDGER);
            model.proposal.value().ifPresent(proposal -> form.draw());
        });
        model.proposal.onValue(proposal -> {
            currency.setText(proposal.draft().currency());
            form.draw();
        });
        Runnable declare = () -> model.declare(currency.getText(), authoritative.isSelected());
        currency.textProperty().subscribe(declare);
        authoritative.setOnAction(event -> declare.run());

        // Not at each key, since a preview reads 30 days.
        var pause = new PauseTransition(javafx.util.Duration.millis(600));
        pause.setOnFinished(event -> {
            if (model.proposal.value().isPresent()
                    && model.preview.value().isEmpty()
                    && !model.preview.loadingProperty().get()) {
                model.tryIt();
            }
        });
        model.draft.subscribe(draft -> {
            roles.getButtons()
                    .forEach(button -> button.setGraphic(
                            draft.parts().containsKey((Role) button.getUserData())
                                    ? new FontIcon(Feather.CHECK)
                                    : null));
            pause.playFromStart();
        });
    }

    private void show(SourceReport report) {
        List<Node> lines = found.getChildren();
        lines.clear();
        report.drift()
                .ifPresent(drift -> drift.totals()
                        .forEach(total -> lines.add(new FieldList()
                                .add(
                                        WORDS.get("days"),
                                        Formats.period(
                                                drift.period(), drift.basis().dayZone()))
                                .add(
                                        WORDS.get("role.LEDGER"),
                                        WORDS.get(
                                                "total",
                                                Formats.money(total.ledger().amount(), total.currency()),
                                                total.ledger().entries()))
                                .add(
                                        WORDS.get("role.SUMMARY"),
                                        Formats.money(total.summary().amount(), total.currency())))));
        if (report.findings().isEmpty()) {
            lines.add(new Callout(
                    report.checkedNothing() ? Tone.WARNING : Tone.SUCCESS,
                    WORDS.get(report.checkedNothing() ? "nothing" : "fine"),
                    ""));
        }
        for (Finding finding : report.findings()) {
            Tone tone = finding.critical() ? Tone.DANGER : Tone.WARNING;
            lines.add(tone.paint(new HBox(
                    8,
                    tone.icon(),
                    new VBox(Nodes.paragraph(finding.title(), "strong"), Nodes.paragraph(finding.seen(), "hint")))));
        }
        report.unchecked().forEach(what -> lines.add(Nodes.paragraph(WORDS.get("unchecked", what), "hint")));
    }
}
