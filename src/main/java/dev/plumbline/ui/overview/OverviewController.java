package dev.plumbline.ui.overview;

import dev.plumbline.app.Session;
import dev.plumbline.app.drift.DriftReport;
import dev.plumbline.app.health.Finding;
import dev.plumbline.app.text.Words;
import dev.plumbline.db.Problem;
import dev.plumbline.ui.kit.Fxml;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.display.Callout;
import dev.plumbline.ui.kit.display.Formats;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.display.Tone;
import dev.plumbline.ui.kit.filter.PeriodPicker;
import dev.plumbline.ui.kit.loading.StatePane;
import dev.plumbline.ui.kit.navigation.Place;
import dev.plumbline.ui.kit.navigation.Screen;
import java.util.List;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/** Whether anything is wrong now: the answer, five figures, and the findings behind them. */
public final class OverviewController implements Screen<Place.Overview> {

    private static final Words WORDS = Words.beside(OverviewController.class);

    private final Kit kit;
    private final Session session;
    private final OverviewModel model;

    @FXML
    private Label checked;

    @FXML
    private Hyperlink checkAction;

    @FXML
    private PeriodPicker period;

    @FXML
    private StatePane state;

    @FXML
    private Callout answer;

    @FXML
    private OverviewTiles tiles;

    @FXML
    private FindingList findings;

    @FXML
    private VBox checks;

    public OverviewController(Kit kit, Session session) {
        this.kit = kit;
        this.session = session;
        model = new OverviewModel(kit.background(), session);
    }

    @Override
    public Node view() {
        return Fxml.load(this);
    }

    @FXML
    void initialize() {
        state.watch(model.quick);
        period.onChoice(kit, session, model::choose);
        period.setVisible(false);
        tiles.setUp(kit, session, model::drift);
        for (String check : List.of("summaries", "counters", "charges", "inbox", "workers")) {
            checks.getChildren().add(OverviewParts.check(Tone.SUCCESS, WORDS.get("check." + check)));
        }
        model.quick.onValue(quick -> draw());
        model.deep.onValue(soFar -> draw());
        model.deep.loadingProperty().subscribe(loading -> draw());
    }

    private void draw() {
        List<Finding> all = model.findings();
        Nodes.show(checks, all.isEmpty() && model.isComplete());
        drawLedgerCheck();
        drawAnswer(all);
        tiles.showDrift(model.drift().map(report -> model.customers()));
        model.quick.value().ifPresent(quick -> tiles.showQueues(quick.queues(), all));
        findings.show(all, evidence -> kit.go(OverviewModel.placeOf(evidence)));
    }

    private void drawLedgerCheck() {
        boolean loading = model.deep.loadingProperty().get();
        Problem error = model.deep.errorProperty().get();
        model.drift().ifPresent(report -> period.show(report.period()));
        period.setVisible(period.isVisible() || !loading);
        checked.setText(
                loading
                        ? model.unconfirmed()
                                .map(age -> WORDS.get("confirming", Formats.age(age)))
                                .orElse(WORDS.get("checking"))
                        : error != null
                                ? WORDS.get("unchecked", error.getMessage())
                                : model.deep
                                        .value()
                                        .map(deep -> WORDS.get("checked", Formats.shortTime(deep.checkedAt())))
                                        .orElse(""));
        Nodes.show(checkAction, loading || error != null);
        checkAction.setText(WORDS.get(loading ? "cancel" : "retry"));
        checkAction.setOnAction(
                event -> (loading ? (Runnable) model.deep::cancel : (Runnable) model.deep::refresh).run());
    }

    private void drawAnswer(List<Finding> all) {
        answer.getExtras().clear();
        if (!all.isEmpty()) {
            OverviewParts.countFindings(answer, all);
            OverviewParts.worst(model.customers(), kit).ifPresent(answer.getExtras()::add);
        } else if (model.drift().isEmpty()) {
            answer.show(Tone.NEUTRAL, WORDS.get("answer.partly"), WORDS.get("answer.partly.text"));
        } else if (model.unconfirmed().isPresent()) {
            answer.show(Tone.NEUTRAL, WORDS.get("answer.partly"), WORDS.get("answer.unconfirmed"));
        } else if (!model.isComplete()) {
            answer.show(Tone.NEUTRAL, WORDS.get("answer.notCharges"), WORDS.get("answer.notCharges.text"));
        } else {
            DriftReport report = model.drift().get();
            String kind = report.totals().isEmpty() ? "answer.noUsage" : "answer.fine";
            answer.show(
                    report.totals().isEmpty() ? Tone.INFO : Tone.SUCCESS, WORDS.get(kind), WORDS.get(kind + ".text"));
        }
    }

    @Override
    public void show(Place.Overview place) {
        model.visit();
    }

    @Override
    public void refresh() {
        model.refresh();
    }

    @Override
    public void refreshAutomatically() {
        model.refreshAutomatically();
    }
}
