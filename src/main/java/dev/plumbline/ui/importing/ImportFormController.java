package dev.plumbline.ui.importing;

import static dev.plumbline.ui.importing.ImportModel.WORDS;

import dev.plumbline.db.Problem;
import dev.plumbline.db.Rows;
import dev.plumbline.export.Column;
import dev.plumbline.importer.BadFile;
import dev.plumbline.importer.ImportPlan.OnRevision;
import dev.plumbline.importer.Inspection;
import dev.plumbline.importer.Notation.DateOrder;
import dev.plumbline.importer.Notation.DecimalMark;
import dev.plumbline.importer.UsageRow;
import dev.plumbline.ui.kit.Callout;
import dev.plumbline.ui.kit.DataTable;
import dev.plumbline.ui.kit.Fxml;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.Nodes;
import dev.plumbline.ui.kit.Tone;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javafx.fxml.FXML;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The plan on the left, and on the right what it makes of the file's first rows, or what stands in its way. */
final class ImportFormController {

    private final ImportModel model;
    private final NotationBar notation;
    private final Parent view;

    @FXML
    private Label fileName;

    @FXML
    private Label focus;

    @FXML
    private Button otherFile;

    @FXML
    private GridPane fields;

    @FXML
    private HBox notationBar;

    @FXML
    private Callout notice;

    @FXML
    private DataTable<UsageRow> preview;

    ImportFormController(Kit kit, ImportModel model) {
        this.model = model;
        view = Fxml.load(this);
        notation = new NotationBar(notationBar, model);
        model.inspection.onValue(new FieldGrid(fields, model)::show);
        otherFile.setOnAction(event -> ImportDialog.chooseFile(kit).ifPresent(file -> {
            if (!file.equals(model.plan().file())) {
                notation.reset();
            }
            model.choose(file);
        }));
        setUpPreview(kit);
        model.inspection.onValue(this::show);
        model.inspection.valueProperty().subscribe(changed -> advise());
        model.inspection.errorProperty().subscribe(changed -> advise());
        model.step().subscribe(changed -> advise());
    }

    Parent view() {
        return view;
    }

    private void setUpPreview(Kit kit) {
        preview.setUp(kit, WORDS.get("preview"), UsageRow::line);
        preview.column(Column.count("line", WORDS.get("preview.line"), UsageRow::line))
                .width(56);
        preview.column(Column.text(
                        "account",
                        WORDS.get("field.ACCOUNT"),
                        row -> row.account().name()))
                .width(110);
        preview.column(
                Column.time("time", WORDS.get("field.TIME"), row -> row.entry().usedAt()));
        preview.column(Column.text(
                        "kind",
                        WORDS.get("field.KIND"),
                        row -> row.entry().kind().key()))
                .width(70);
        preview.column(Column.text(
                        "model",
                        WORDS.get("field.MODEL"),
                        row -> row.entry().usage().model()))
                .width(110);
        preview.column(Column.amount(
                        "amount",
                        WORDS.get("field.AMOUNT"),
                        row -> row.entry().amount().amount()))
                .money(row -> row.entry().amount().currency());
        preview.exportOnly(Column.text(
                "currency",
                WORDS.get("field.CURRENCY"),
                row -> row.entry().amount().currency()));
        preview.setEmpty(Feather.FILE_TEXT, WORDS.get("preview.empty"), WORDS.get("preview.empty.text"));
    }

    private void show(Inspection inspection) {
        Nodes.show(focus, inspection.focus());
        preview.show(Rows.of(inspection.preview()));
        int rows = inspection.preview().size();
        preview.totalsProperty().set(rows == 0 ? "" : WORDS.get("preview.rows", rows));
    }

    private void advise() {
        fileName.setText(String.valueOf(model.plan().file().getFileName()));
        notice.getExtras().clear();
        Problem problem = problem();
        Nodes.show(notice, problem != null);
        if (problem instanceof BadFile bad) {
            advise(bad);
        } else if (problem != null && problem.kind() == Problem.Kind.CANCELLED) {
            notice.show(Tone.WARNING, WORDS.get("cancelled"), WORDS.get("cancelled.text"));
        } else if (problem != null) {
            notice.show(Tone.DANGER, WORDS.get("failed"), problem.getMessage());
        }
    }

    private @Nullable Problem problem() {
        if (model.step().getValue() instanceof ImportModel.Editing editing && editing.problem() != null) {
            return editing.problem();
        }
        Problem unreadable = model.inspection.errorProperty().get();
        return unreadable != null
                ? unreadable
                : model.inspection.value().map(Inspection::problem).orElse(null);
    }

    private void advise(BadFile bad) {
        notice.show(Tone.WARNING, WORDS.name("remedy", bad.remedy()), bad.reason());
        switch (bad.remedy()) {
            case MAPPING -> notice.show(Tone.INFO, WORDS.name("remedy", bad.remedy()), missingFields());
            case DECIMAL_MARK -> offer("mark", List.of(DecimalMark.values()), notation::use);
            case DATE_ORDER -> offer("order", List.of(DateOrder.values()), notation::use);
            case ID_TAKEN -> offer("revised", List.of(OnRevision.KEEP), model::review);
            case REVISION -> offer("revised", List.of(OnRevision.CORRECT, OnRevision.KEEP), model::review);
            case REVISION_OR_SEPARATE ->
                offer("revised", List.of(OnRevision.CORRECT, OnRevision.KEEP, OnRevision.SEPARATE), model::review);
            case LOOKALIKE -> offer("revised", List.of(OnRevision.KEEP, OnRevision.SEPARATE), model::review);
            case NONE, LAYOUT, ENCODING, NO_IDS -> {}
        }
    }

    private String missingFields() {
        return WORDS.get(
                "missing",
                model.inspection.value().stream()
                        .flatMap(inspection -> inspection.missing().stream())
                        .map(field -> WORDS.name("field", field))
                        .collect(Collectors.joining(", ")));
    }

    private <E extends Enum<E>> void offer(String key, List<E> choices, Consumer<E> choose) {
        var buttons = new FlowPane(8, 6);
        for (E choice : choices) {
            buttons.getChildren().add(Nodes.button(WORDS.name(key, choice), () -> choose.accept(choice)));
        }
        notice.getExtras().add(buttons);
    }
}
