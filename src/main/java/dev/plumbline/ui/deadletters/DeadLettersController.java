package dev.plumbline.ui.deadletters;

import dev.plumbline.app.Session;
import dev.plumbline.app.deadletters.DeadLetter;
import dev.plumbline.app.deadletters.DeadLetterFilter;
import dev.plumbline.app.deadletters.DeadLetterGroup;
import dev.plumbline.app.deadletters.DeadLetterPlan;
import dev.plumbline.app.messages.MessageDetail;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.app.text.Words;
import dev.plumbline.ui.accounts.AccountFinder;
import dev.plumbline.ui.kit.Fxml;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.dialog.ActionDialog;
import dev.plumbline.ui.kit.display.Guarded;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.display.SidePanel;
import dev.plumbline.ui.kit.display.Tone;
import dev.plumbline.ui.kit.filter.FilterMenu;
import dev.plumbline.ui.kit.filter.PeriodPicker;
import dev.plumbline.ui.kit.filter.SearchField;
import dev.plumbline.ui.kit.filter.Segments;
import dev.plumbline.ui.kit.loading.StatePane;
import dev.plumbline.ui.kit.navigation.Place;
import dev.plumbline.ui.kit.navigation.Screen;
import dev.plumbline.ui.kit.table.DataTable;
import dev.plumbline.ui.trail.MessageView;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** What failed, grouped by cause, and the actions on it. */
public final class DeadLettersController implements Screen<Place.DeadLetters> {

    private static final Words WORDS = Words.beside(DeadLettersController.class);

    private final Kit kit;
    private final Session session;
    private final DeadLettersModel model;
    private final RequeueModel requeue;

    @FXML
    private VBox page;

    @FXML
    private Segments<Boolean> which;

    @FXML
    private Guarded acting;

    @FXML
    private Button discardAll;

    @FXML
    private Button requeueAll;

    @FXML
    private FilterMenu<String> consumerGroup;

    @FXML
    private FilterMenu<String> account;

    @FXML
    private SearchField tenant;

    @FXML
    private PeriodPicker period;

    @FXML
    private StatePane state;

    @FXML
    private DataTable<DeadLetterGroup> groups;

    @FXML
    private Hyperlink closeGroup;

    @FXML
    private DataTable<DeadLetter> letters;

    @FXML
    private Button discardSelected;

    @FXML
    private Button requeueSelected;

    @FXML
    private Button editSelected;

    @FXML
    private Label keys;

    @FXML
    private SidePanel detail;

    private @Nullable Triage triage;

    public DeadLettersController(Kit kit, Session session) {
        this.kit = kit;
        this.session = session;
        model = new DeadLettersModel(kit.background(), session);
        requeue = new RequeueModel(kit.background(), session);
    }

    @Override
    public Node view() {
        return Fxml.load(this);
    }

    @FXML
    void initialize() {
        bindFilters();
        bindTables();
        bindKeys();
        bindActions();
        model.filter.subscribe(filter -> {
            String kind = model.isNarrowed() ? "noMatch" : filter.discarded() ? "noneDiscarded" : "empty";
            state.setEmpty(
                    model.isNarrowed() ? Feather.FILTER : Feather.CHECK_CIRCLE,
                    WORDS.get(kind),
                    WORDS.get(kind + ".text"));
        });
        model.scope.subscribe(scope -> {
            letters.show(model.letters());
            groups.select(group -> DeadLettersModel.GroupKey.of(group).equals(model.opened.get()));
            describeScope();
        });
        model.scope.subscribe((before, now) -> kit.navigator().remember(new Place.DeadLetters(now)));
    }

    private void bindFilters() {
        which.offer(List.of(false, true), gone -> WORDS.get(gone ? "discarded" : "dead"), model.discarded::set);
        model.discarded.subscribe(which::show);
        model.consumerGroups.onValue(consumerGroup.bind(model.consumerGroup, name -> name)::offer);
        if (model.parts().namesEntries()) {
            AccountFinder.attach(account, kit, session, model.account);
        }
        Nodes.show(account, model.parts().namesEntries());
        Nodes.show(tenant, model.parts().hasTenants());
        Nodes.show(which, model.canDiscard());
        tenant.onSearch(model.tenant::set);
        model.tenant.subscribe(now -> tenant.show(now));
        period.onChoice(kit, session, model.period::set);
        model.period.subscribe(now -> period.show(now));
    }

    private void bindTables() {
        DeadLetterTables.groups(groups, kit, model.parts());
        DeadLetterTables.letters(letters, kit, model);
        state.watch(model.groups, List::isEmpty);
        model.groups.valueProperty().subscribe(found -> describeScope());
        model.groups.onValue(found -> {
            groups.refresh(Rows.of(found));
            long messages = found.stream().mapToLong(DeadLetterGroup::messages).sum();
            groups.totalsProperty().set(WORDS.get("groups.total", messages, found.size()));
        });
        groups.onSelect(group -> model.opened.set(DeadLettersModel.GroupKey.of(group)));
        Nodes.showWhen(closeGroup, model.opened.isNotNull());
        closeGroup.setOnAction(event -> model.opened.set(null));
        letters.setEmpty(Feather.CHECK_CIRCLE, WORDS.get("group.empty"), "");
        letters.onSelectOrOpen(model::open);
        detail.watch(WORDS.get("detail"), model.message, this::describe);
    }

    private List<Node> describe(MessageDetail message) {
        DeadLetter letter = Objects.requireNonNull(model.openLetter.get());
        var parts = new ArrayList<>(MessageView.of(message, letter.group(), kit::go));
        if (letter.isUnbilled()) {
            parts.add(0, DeadLetterTables.unbilled(letter, kit));
        }
        return parts;
    }

    private void bindKeys() {
        triage = new Triage(page, groups, letters);
        model.groups.valueProperty().subscribe(triage::settle);
        model.discarded.subscribe(gone ->
                keys.setText(WORDS.get(gone ? "keys.discarded" : model.canDiscard() ? "keys" : "keys.outside")));
        Runnable requeueKey = () -> press(false, requeueAll, requeueSelected);
        triage.listen(
                !model.canDiscard()
                        ? Map.of("r", requeueKey)
                        : Map.of(
                                "r",
                                requeueKey,
                                "u",
                                () -> press(true, requeueAll, requeueSelected),
                                "d",
                                () -> press(false, discardAll, discardSelected),
                                "e",
                                () -> press(false, null, editSelected),
                                "v",
                                () -> {
                                    model.discarded.set(!model.discarded.get());
                                    triage().start();
                                }),
                () -> {
                    if (detail.isVisible()) {
                        detail.close();
                    } else {
                        model.opened.set(null);
                    }
                });
    }

    /** A key does what the button of the table that has the focus does. */
    private void press(boolean amongDiscarded, @Nullable Button forCauses, Button forMessages) {
        Button button = triage().inCauses() ? forCauses : forMessages;
        if (amongDiscarded != model.discarded.get()) {
            return;
        }
        if (model.denial().isPresent()) {
            kit.overlay().toast(Tone.INFO, model.denial().get());
        } else if (button == null || !button.isVisible()) {
            kit.overlay().toast(Tone.INFO, WORDS.get(forCauses == null ? "keys.selectOne" : "keys.select"));
        } else {
            button.fire();
        }
    }

    private Triage triage() {
        return Objects.requireNonNull(triage);
    }

    private void bindActions() {
        acting.deny(model.denial());
        Supplier<DeadLetterFilter> selected = () -> model.scope.getValue().only(letters.selection());
        requeueAll.setOnAction(
                event -> ask(model.forward(), model.scope.getValue()).open());
        requeueSelected.setOnAction(
                event -> ask(model.forward(), selected.get()).open());
        discardAll.setOnAction(event ->
                ask(DeadLetterPlan.Action.DISCARD, model.scope.getValue()).open());
        discardSelected.setOnAction(
                event -> ask(DeadLetterPlan.Action.DISCARD, selected.get()).open());
        editSelected.setOnAction(event -> edit(letters.selection().get(0)));
        Stream.of(requeueSelected, discardSelected, editSelected)
                .forEach(button -> button.setDisable(model.denial().isPresent()));
        letters.selection().subscribe(this::describeScope);
        page.getChildren()
                .add(
                        2,
                        new RequeueView(
                                requeue,
                                tried -> ask(DeadLetterPlan.Action.REQUEUE, tried.those())
                                        .reason(tried.reason())
                                        .open()));
        requeue.standing.onValue(standing -> {
            // A long list may take longer to load than the requeue takes to move on.
            if (standing.progress().isOver() || !model.groups.loadingProperty().get()) {
                reload();
            }
        });
    }

    private void describeScope() {
        long messages = model.messagesInScope();
        String scope = model.opened.get() == null ? "all" : "group";
        int selected = letters.selection().size();
        requeueAll.setText(WORDS.get(model.forward() + "." + scope, messages));
        discardAll.setText(WORDS.get("DISCARD." + scope));
        requeueSelected.setText(WORDS.get(model.forward() + ".selected"));

        Stream.of(requeueAll, discardAll).forEach(button -> button.setDisable(messages == 0));
        boolean undecided = model.canDiscard() && !model.discarded.get();
        Nodes.show(discardAll, undecided);
        Nodes.show(editSelected, selected == 1 && undecided);
        Nodes.show(requeueSelected, selected > 0);
        Nodes.show(discardSelected, selected > 0 && undecided);
        letters.totalsProperty()
                .set(
                        selected > 0
                                ? WORDS.get("letters.selected", selected, messages)
                                : WORDS.get("letters." + scope, messages));
    }

    private ActionDialog<DeadLetterPlan, DeadLettersModel.Done> ask(
            DeadLetterPlan.Action action, DeadLetterFilter those) {
        Runnable wayBack = triage().wayBack(those.selection() != null);
        return PlanDialog.of(kit, model, action, those).afterwards(this::reload).onDone(done -> {
            wayBack.run();
            detail.close();
            if (action == DeadLetterPlan.Action.REQUEUE && done.outcome().messages() > 0) {
                requeue.follow(done);
            } else {
                kit.overlay()
                        .toast(
                                Tone.SUCCESS,
                                WORDS.get(
                                        model.canDiscard() ? action + ".done" : "plan.none.outside",
                                        done.outcome().messages()));
            }
        });
    }

    private void edit(DeadLetter letter) {
        Runnable wayBack = triage().wayBack(true);
        kit.background()
                .run(
                        () -> model.editable(letter),
                        seen -> {
                            // The key may have been pressed twice, or the screen left, before the payload arrived.
                            if (Nodes.isInSight(page) && !kit.overlay().hasDialog()) {
                                EditDialog.open(kit, model, letter, seen, this::reload, done -> {
                                    wayBack.run();
                                    detail.close();
                                    requeue.follow(done);
                                });
                            }
                        },
                        problem -> kit.overlay().toast(Tone.WARNING, problem.getMessage()));
    }

    private void reload() {
        model.refresh();
        letters.refresh();
    }

    @Override
    public void show(Place.DeadLetters place) {
        model.goTo(place.filter());
        refresh();
        triage().start();
    }

    @Override
    public void refresh() {
        reload();
        requeue.standing.refresh();
    }
}
