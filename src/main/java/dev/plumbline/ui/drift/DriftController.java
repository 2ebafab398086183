package dev.plumbline.ui.drift;

import dev.plumbline.app.Session;
import dev.plumbline.app.drift.DriftFilter;
import dev.plumbline.app.drift.DriftRecord;
import dev.plumbline.app.drift.DriftReport;
import dev.plumbline.app.drift.DriftTotal;
import dev.plumbline.app.drift.DriftView;
import dev.plumbline.app.drift.RebuildScope;
import dev.plumbline.app.drift.Rebuilds;
import dev.plumbline.app.drift.Reconciliation;
import dev.plumbline.app.drift.SummaryCell;
import dev.plumbline.app.outside.RepairScripts;
import dev.plumbline.app.text.Words;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ui.kit.Fxml;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.dialog.Exports;
import dev.plumbline.ui.kit.display.Callout;
import dev.plumbline.ui.kit.display.Formats;
import dev.plumbline.ui.kit.display.Guarded;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.display.Tone;
import dev.plumbline.ui.kit.filter.PeriodPicker;
import dev.plumbline.ui.kit.loading.StatePane;
import dev.plumbline.ui.kit.navigation.Place;
import dev.plumbline.ui.kit.navigation.Screen;
import dev.plumbline.ui.kit.table.DataTable;
import dev.plumbline.ui.rebuild.RebuildDialog;
import dev.plumbline.ui.rebuild.RepairDialog;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** Where do the summaries differ from the ledger, by how much, why, and will it heal? */
public final class DriftController implements Screen<Place.Drift> {

    private static final Words WORDS = Words.beside(DriftController.class);
    private static final int EQUATION_CHARACTERS = 22;

    private final Kit kit;
    private final Session session;
    private final DriftModel model;

    @FXML
    private PeriodPicker period;

    @FXML
    private Button history;

    @FXML
    private Button trend;

    @FXML
    private Button report, repair;

    @FXML
    private Guarded rebuilding;

    @FXML
    private Button rebuild;

    @FXML
    private StatePane state;

    @FXML
    private VBox body;

    @FXML
    private Callout conclusion;

    @FXML
    private DriftTiles tiles;

    @FXML
    private VBox heatPanel;

    @FXML
    private DayChart chart;

    @FXML
    private TotalsTables usage;

    @FXML
    private Label heatTitle;

    @FXML
    private HeatMap heat;

    @FXML
    private ScrollPane equation;

    @FXML
    private DriftFilters filters;

    @FXML
    private DataTable<SummaryCell> table;

    public DriftController(Kit kit, Session session) {
        this.kit = kit;
        this.session = session;
        model = new DriftModel(kit.background(), session);
    }

    @Override
    public Node view() {
        return Fxml.load(this);
    }

    @FXML
    void initialize() {
        state.watch(model.report);
        // Until a new period has been listed, the screen still holds the figures of the last.
        body.visibleProperty()
                .bind(model.listing
                        .valueProperty()
                        .isNotNull()
                        .or(model.listing.errorProperty().isNotNull()));
        heatTitle.setText(WORDS.get("heat", session.dayZone()));
        period.onChoice(kit, session, chosen -> show(new Place.Drift(chosen, model.filter.getValue())));
        filters.bind(model, session.drift().knowsCauses());
        model.filter.subscribe((before, now) -> kit.navigator().remember(model.place()));
        model.listing.valueProperty().subscribe(new DriftTable(kit, model, table, session.dayZone())::show);
        model.listing.onValue(this::draw);
        model.report
                .loadingProperty()
                .subscribe(loading -> model.listing.value().map(Listing::view).ifPresent(this::conclude));
        Nodes.onValue(
                model.listing.errorProperty(),
                problem -> conclusion.show(Tone.WARNING, WORDS.get("unlistable", problem.getMessage()), ""));
        report.setOnAction(event -> withPeriod(days -> Exports.save(
                kit, "reconciliation-" + days.from() + "-to-" + days.to() + ".xlsx", model.reconciliation(days))));
        Stream.of(report, rebuild, repair, trend)
                .forEach(button -> button.disableProperty()
                        .bind(model.report.valueProperty().isNull()));

        boolean own = session.offers(Rebuilds.class);
        Stream.of(history, rebuilding, trend).forEach(node -> Nodes.show(node, own));
        tiles.suit(own, session.drift().isAuthoritative());
        Nodes.show(repair, session.offers(RepairScripts.class));
        repair.setOnAction(
                event -> withPeriod(days -> RepairDialog.open(kit, session.get(RepairScripts.class), days, null)));
        usage.bind(kit, model, session.dayZone(), own);
        model.usage.valueProperty().subscribe(totals -> chart.show(totals, session.dayZone()));
        showTotals(false);

        if (own) {
            trend.setOnAction(event -> withPeriod(days -> TrendDialog.open(kit, session.get(DriftRecord.class), days)));
            history.setOnAction(event -> kit.go(new Place.Rebuilds()));
            rebuilding.deny(session.get(Rebuilds.class).denial(RebuildScope.of(DayRange.ALL_TIME, null)));
            rebuild.setOnAction(event ->
                    withPeriod(days -> RebuildDialog.open(kit, session, RebuildScope.of(days, null), this::refresh)));
            new DriftActions(kit, session, model).attach(table, usage);
        }
    }

    private void draw(Listing listing) {
        DriftReport compared = listing.report();
        period.show(compared.period());
        conclude(listing.view());
        List<DriftTotal> totals = compared.totalsOf(listing.summaryType());
        if (compared.comparedNothing()) {
            tiles.showUnknown();
        } else {
            tiles.show(totals);
        }
        showTotals(listing.showsTotals());
        heat.show(listing, kit::go);
        GridPane sum = Differences.equation(
                session,
                totals.stream().map(DriftTotal::currency).toList(),
                totals.stream()
                        .map(total -> Differences.amounts(
                                List.of(
                                        total.ledger(),
                                        total.inFlight(),
                                        total.deadLettered(),
                                        total.unexplained(),
                                        total.summary()),
                                total.currency(),
                                EQUATION_CHARACTERS / totals.size()))
                        .toList());
        if (!compared.basis().isOutside()) {
            Label holds = Nodes.label(WORDS.get("term.holds"), "hint");
            holds.setMinWidth(Region.USE_PREF_SIZE);
            holds.setTooltip(Nodes.tooltip(Reconciliation.whatTotalsHold(compared)));
            sum.add(holds, 0, 0);
        }
        equation.setContent(sum);
    }

    private void showTotals(boolean totals) {
        Stream.of(chart, usage).forEach(node -> Nodes.show(node, totals));
        Stream.of(tiles, heatPanel, table).forEach(node -> Nodes.show(node, !totals));
    }

    private void conclude(DriftView view) {
        DriftReport compared = view.report();
        Optional<Duration> unconfirmed = model.unconfirmed(view);
        if (unconfirmed.isPresent()) {
            String found = compared.progress() < 1 ? "" : Reconciliation.conclusion(compared);
            conclusion.show(Tone.INFO, WORDS.get("confirming", Formats.age(unconfirmed.get()), found), "");
            return;
        }
        if (compared.progress() < 1) {
            conclusion.show(Tone.INFO, WORDS.get("comparing", compared.progress()), "");
            return;
        }
        var text = new StringBuilder(Reconciliation.conclusion(compared));
        DayRange notCovered = compared.notCovered();
        if (notCovered != null) {
            text.append(' ')
                    .append(WORDS.get(
                            "notCovered",
                            compared.basis().notCovered(),
                            Formats.period(notCovered, compared.basis().dayZone())));
        }
        if (compared.unlisted() > 0) {
            text.append(' ').append(WORDS.get("unlisted", compared.unlisted()));
        }
        if (view.checkedAt() != null) {
            text.append(' ').append(WORDS.get("checked", Formats.shortTime(view.checkedAt())));
        }
        Tone calm = compared.comparedNothing() ? Tone.WARNING : Tone.SUCCESS;
        conclusion.show(compared.alarms() ? Tone.DANGER : calm, text.toString(), "");
    }

    private void withPeriod(Consumer<DayRange> action) {
        model.shownPeriod().ifPresent(action);
    }

    @Override
    public void show(Place.Drift place) {
        if (place.period() != null) {
            period.show(place.period());
        }
        model.show(place.period(), Objects.requireNonNullElse(place.filter(), DriftFilter.ALL));
        kit.navigator().remember(place);
    }

    @Override
    public void readAhead() {
        model.readAhead();
    }

    @Override
    public void refresh() {
        model.refresh();
    }

    @Override
    public void refreshAutomatically() {
        model.refreshIfRested();
    }
}
