package dev.plumbline.ui.account;

import dev.plumbline.app.Session;
import dev.plumbline.app.accounts.AccountMessages;
import dev.plumbline.app.accounts.EntryFilter;
import dev.plumbline.app.accounts.Timeline;
import dev.plumbline.app.text.Words;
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
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.VBox;

/** Was this customer overcharged? The verdict, the chart, and under them the evidence. */
public final class AccountController implements Screen<Place.Account> {

    private static final Words WORDS = Words.beside(AccountController.class);

    private final Kit kit;
    private final Session session;
    private final AccountModel model;
    private final ChargeActions actions;
    private final Map<AccountModel.Tab, AccountTab> controllers = new EnumMap<>(AccountModel.Tab.class);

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
        model = new AccountModel(kit.background(), session, kit.navigator()::remember);
        actions = new ChargeActions(kit, session, this::refresh);
    }

    @Override
    public Node view() {
        return Fxml.load(this);
    }

    @FXML
    void initialize() {
        state.watch(model.subject);
        page.getChildren().add(0, Fxml.load(new AccountHeaderController(kit, session, model, this::refresh)));
        addTabs();
        model.subject.onValue(subject -> showTab());

        var verdict = new VerdictView(kit, session, model, actions);
        Stream.of(chartState, reasonsState).forEach(pane -> pane.watch(model.review));
        model.review.valueProperty().subscribe(review -> {
            if (review == null) {
                headline.show(Tone.NEUTRAL, WORDS.get("verdict.waiting"), "");
                headline.setAction(Optional.empty());
            } else {
                verdict.draw(review, headline, reasons);
                chart.show(review);
                breakdown.show(review);

                Optional.ofNullable(model.entries.filterProperty().get())
                        .map(EntryFilter::period)
                        .ifPresent(chart::mark);
            }
        });
        chart.onChoice(days -> model.narrow(filter -> filter.within(days).withKind(Kind.USAGE)));
        breakdown.setUp(
                model.summaries.offered,
                (dimension, label) -> model.narrow(
                        filter -> filter.withLabel(dimension, label).withKind(Kind.USAGE)));
        Nodes.onValue(model.entries.filterProperty(), filter -> {
            chart.mark(filter.period());
            breakdown.narrowTo(filter.period());
        });

        model.summaries.open.subscribe(cell -> {
            if (cell == null) {
                rowPanel.close();
            } else {
                rowPanel.open(cell.summaryType().title(), Details.of(session, cell, model::showEntries));
            }
        });
        rowPanel.visibleProperty().subscribe(visible -> {
            if (!visible) {
                model.summaries.close();
            }
        });

        // The three share one column: an entry covers a row's detail, which covers the reasons.
        entryPanel.watch(
                WORDS.get("entry"), model.entries.detail, detail -> Details.of(detail, kit, model.entries::open));
        reasonsState
                .visibleProperty()
                .bind(entryPanel
                        .visibleProperty()
                        .or(rowPanel.visibleProperty())
                        .not());
    }

    private void addTabs() {
        addTab(AccountModel.Tab.LEDGER, new LedgerTabController(kit, model, actions));
        addTab(AccountModel.Tab.SUMMARIES, new SummariesTabController(kit, model));
        session.find(AccountMessages.class)
                .ifPresent(messages -> addTab(
                        AccountModel.Tab.MESSAGES, new MessagesTabController(kit, messages, model.entries::open)));
        session.find(Timeline.class)
                .ifPresent(timeline -> addTab(
                        AccountModel.Tab.ACTIVITY,
                        new ActivityTabController(
                                kit, session, new ActivityModel(kit.background(), timeline), rowPanel)));
        tabs.getSelectionModel()
                .selectedItemProperty()
                .subscribe(selected -> model.tab.set((AccountModel.Tab) selected.getUserData()));
        model.tab.subscribe(now -> {
            tabs.getTabs().stream().filter(tab -> tab.getUserData() == now).forEach(this::select);
            showTab();
        });
    }

    private void addTab(AccountModel.Tab which, AccountTab controller) {
        String name = which.name().toLowerCase(Locale.ROOT);
        var tab = new Tab(WORDS.get("tab." + name));
        tab.setId("tab-" + name);
        tab.setUserData(which);
        tabs.getTabs().add(tab);
        controllers.put(which, controller);
    }

    /** A tab is built when it is first chosen. */
    private void select(Tab tab) {
        if (tab.getContent() == null) {
            tab.setContent(Fxml.load(inView()));
        }
        tabs.getSelectionModel().select(tab);
    }

    private void showTab() {
        rowPanel.close();
        model.subject.value().ifPresent(inView()::show);
    }

    private AccountTab inView() {
        return Objects.requireNonNull(controllers.get(model.tab.get()));
    }

    @Override
    public void show(Place.Account place) {
        model.show(place);
    }

    @Override
    public void refresh() {
        model.refresh();
        inView().refresh();
    }

    @Override
    public void refreshAutomatically() {
        if (model.isRested()) {
            refresh();
        }
    }
}
