package dev.plumbline.ui.overview;

import dev.plumbline.app.Session;
import dev.plumbline.app.health.Finding;
import dev.plumbline.app.health.SourceReport;
import dev.plumbline.app.text.Words;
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
import java.util.function.BiConsumer;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/** The Overview of an outside source, which also says what its mapping lets be checked. */
public final class SourceOverviewController implements Screen<Place.Overview> {
    private static final Words WORDS = Words.beside(SourceOverviewController.class);

    private final Kit kit;
    private final Session session;
    private final BiConsumer<String, Place> reopen;
    private final SourceOverviewModel model;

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

    /** The last opens the same database through another mapping, at a place. */
    public SourceOverviewController(Kit kit, Session session, BiConsumer<String, Place> reopen) {
        this.kit = kit;
        this.session = session;
        this.reopen = reopen;
        model = new SourceOverviewModel(kit.background(), session);
    }

    @Override
    public Node view() {
        return Fxml.load(this, "Overview");
    }

    @FXML
    void initialize() {
        state.watch(model.checked);
        Nodes.show(checkAction, false);
        period.onChoice(kit, session, model::choose);
        Nodes.showWhen(
                period,
                model.checked
                        .loadingProperty()
                        .not()
                        .or(model.checked.valueProperty().isNotNull())
                        .map(known -> known && session.hasLedger()));
        tiles.setUp(kit, session, model::drift);
        model.checked.onValue(this::draw);
    }

    private void draw(SourceOverviewModel.Checked now) {
        SourceReport report = now.report();
        period.show(now.period());
        checked.setText(now.finishedAt()
                .map(at -> WORDS.get("source.checked", Formats.shortTime(at)))
                .orElse(WORDS.get("source.checking")));
        answer.getExtras().clear();
        if (!report.findings().isEmpty()) {
            OverviewParts.countFindings(answer, report.findings());
            model.customers()
                    .filter(sums -> session.drift().isAuthoritative())
                    .flatMap(sums -> OverviewParts.worst(sums, kit))
                    .ifPresent(answer.getExtras()::add);
        } else if (now.finishedAt().isEmpty()) {
            answer.show(Tone.NEUTRAL, WORDS.get("source.partly"), "");
        } else {
            answer.show(
                    report.checkedNothing() ? Tone.WARNING : Tone.SUCCESS,
                    WORDS.get(report.checkedNothing() ? "source.nothing" : "source.fine"),
                    "");
        }
        tiles.showDrift(model.customers());
        report.queues().ifPresent(queues -> tiles.showQueues(queues, report.findings()));
        findings.show(report.findings(), this::open);
        checks.getChildren().clear();
        list("checks", Tone.INFO, report.checked());
        list("source.unchecked", Tone.NEUTRAL, report.unchecked());
        Nodes.show(checks, !checks.getChildren().isEmpty());
    }

    private void list(String heading, Tone tone, List<String> lines) {
        if (!lines.isEmpty()) {
            checks.getChildren().add(Nodes.label(WORDS.get(heading), "strong"));
            lines.forEach(line -> checks.getChildren().add(OverviewParts.check(tone, line)));
        }
    }

    private void open(Finding.Evidence evidence) {
        if (evidence instanceof Finding.Evidence.OtherSource other) {
            reopen.accept(other.mapping(), new Place.Drift(other.period(), null));
        } else {
            kit.go(OverviewModel.placeOf(evidence));
        }
    }

    @Override
    public void show(Place.Overview place) {
        model.visit();
    }

    @Override
    public void refresh() {
        model.checked.refresh();
    }

    @Override
    public void refreshAutomatically() {
        model.refreshIfRested();
    }
}
