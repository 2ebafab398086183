package dev.plumbline.ui.account;

import dev.plumbline.app.Session;
import dev.plumbline.app.accounts.EntryFilter;
import dev.plumbline.app.accounts.Review;
import dev.plumbline.app.drift.SummaryCell;
import dev.plumbline.app.text.Words;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Kind;
import dev.plumbline.ui.kit.Fxml;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.display.Callout;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.display.SidePanel;
import dev.plumbline.ui.kit.display.Tone;
import dev.plumbline.ui.kit.loading.StatePane;
import dev.plumbline.ui.kit.navigation.Place;
import dev.plumbline.ui.kit.navigation.Screen;
import java.time.LocalDate;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Was this customer overcharged? The verdict, the chart, and under them the evidence. */
public final class AccountController implements Screen<Place.Account> {

    private static final Words WORDS = Words.beside(AccountController.class);

    private final Kit kit;
    private final Session session;
    private final AccountModel model;
    private final EntriesModel entries;
    private SummaryCell.@Nullable Key openCell;

    @FXML
    private StatePane state;

    @FXML
    private VBox page;

    @FXML
    private Callout headline;

    @FXML
    private StatePane chartState;

    @FXML
    private UsageChart chart;

    @FXML
    private Breakdown breakdown;

    @FXML
    private TabPane tabs;

    @FXML
    private StatePane reasonsState;

    @FXML
    private VBox reasons;

    @FXML
    private SidePanel rowPanel;

    @FXML
    private SidePanel entryPanel;

    public AccountController(Kit kit, Session session) {
        this.kit = kit;
        this.session = session;
        model = new AccountModel(kit.background(), session);
        entries = new EntriesModel(kit.background(), session);
    }

    @Override
    public Node view() {
        return Fxml.load(this);
    }

    @FXML
    void initialize() {
        state.watch(model.visit);
        page.getChildren()
                .add(0, Fxml.load(new AccountHeaderController(kit, session, model, this::choosePeriod, this::refresh)));
        addTabs();
        model.visit.onValue(this::arrive);

        var verdict = new VerdictView(kit, session, model, this::showEntries);
        Stream.of(chartState, reasonsState).forEach(pane -> pane.watch(model.review));
        model.review.valueProperty().subscribe(review -> {
            if (review == null) {
                headline.show(Tone.NEUTRAL, WORDS.get("verdict.waiting"), "");
            } else {
                verdict.draw(review, headline, reasons);
                chart.show(review);
                breakdown.show(review);
                redrawCell(review);
                Optional.ofNullable(entries.filterProperty().get())
                        .map(EntryFilter::period)
                        .ifPresent(chart::mark);
            }
        });
        chart.onChoice(days -> narrow(filter -> filter.within(days).withKind(Kind.USAGE)));
        breakdown.setUp(
                session.books().summaries(),
                (dimension, label) ->
                        narrow(filter -> filter.withLabel(dimension, label).withKind(Kind.USAGE)));
        Nodes.onValue(entries.filterProperty(), filter -> chart.mark(filter.period()));

        // The three share one column: an entry covers a row's detail, which covers the reasons.
        entryPanel.watch(WORDS.get("entry"), entries.detail, detail -> Details.of(detail, kit, entries::open));
        reasonsState
                .visibleProperty()
                .bind(entryPanel
                        .visibleProperty()
                        .or(rowPanel.visibleProperty())
                        .not());
    }

    private void addTabs() {
        addTab("ledger", new LedgerTabController(kit, model, entries));
        addTab(
                "summaries",
                new SummariesTabController(
                        kit,
                        model,
                        session.books().summaries(),
                        this::openCell,
                        cell -> showEntries(EntryFilter.of(cell))));
        session.operations().map(HistoryModel::new).ifPresent(history -> {
            addTab("messages", new MessagesTabController(kit, history, entries::open));
            addTab("activity", new ActivityTabController(kit, session, history, rowPanel));
        });
        tabs.getSelectionModel().selectedItemProperty().subscribe((before, now) -> {
            closePanels();
            model.subject().ifPresent(subject -> inView(tab -> tab.show(subject)));
        });
    }

    private void addTab(String name, Object controller) {
        var tab = new Tab(WORDS.get("tab." + name), Fxml.load(controller));
        tab.setId("tab-" + name);
        tab.setUserData(controller);
        tabs.getTabs().add(tab);
    }

    private void arrive(AccountModel.Visit visit) {
        Place.Account place = visit.place();
        LocalDate day = place.day();
        closePanels();
        entries.show(EntryFilter.of(place.id(), day == null ? visit.subject().period() : DayRange.of(day))
                .withImport(place.importId()));
        inView(tab -> tab.show(visit.subject()));
        Optional.ofNullable(place.entryId()).ifPresent(entries::open);
    }

    private void choosePeriod(DayRange period) {
        model.subject().ifPresent(subject -> {
            var place = new Place.Account(subject.account().id(), period, null, null);
            kit.navigator().remember(place);
            model.show(place);
        });
    }

    private void narrow(UnaryOperator<EntryFilter> change) {
        tabs.getSelectionModel().selectFirst();
        entries.change(change);
    }

    private void showEntries(EntryFilter filter) {
        narrow(old -> filter);
    }

    private void openCell(SummaryCell cell) {
        openCell = cell.key();
        rowPanel.open(cell.projection().title(), Details.of(session, cell, this::showEntries));
    }

    /** The panel must not go on showing a difference that a rebuild has removed. */
    private void redrawCell(Review review) {
        if (openCell != null && rowPanel.isVisible()) {
            review.cells().stream()
                    .filter(cell -> cell.key().equals(openCell))
                    .findFirst()
                    .ifPresentOrElse(this::openCell, this::closePanels);
        }
    }

    private void closePanels() {
        openCell = null;
        rowPanel.close();
        entryPanel.close();
    }

    private void inView(Consumer<AccountTab> action) {
        if (tabs.getSelectionModel().getSelectedItem().getUserData() instanceof AccountTab tab) {
            action.accept(tab);
        }
    }

    @Override
    public void show(Place.Account place) {
        model.show(place);
        tabs.getSelectionModel().selectFirst();
    }

    @Override
    public void refresh() {
        if (model.subject().isEmpty()) {
            model.visit.refresh();
            return;
        }
        model.review.refresh();
        entries.detail.refresh();
        inView(AccountTab::refresh);
    }

    @Override
    public void refreshAutomatically() {
        if (model.isRested()) {
            refresh();
        }
    }

    @Override
    public void leave() {
        model.visit.cancel();
        model.review.cancel();
        inView(AccountTab::leave);
    }
}
