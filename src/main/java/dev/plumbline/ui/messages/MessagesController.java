package dev.plumbline.ui.messages;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.app.Session;
import dev.plumbline.app.messages.Claim;
import dev.plumbline.app.messages.ClaimFilter;
import dev.plumbline.app.messages.Messages;
import dev.plumbline.app.messages.OutboxMessage;
import dev.plumbline.app.messages.Queues;
import dev.plumbline.app.messages.Topic;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.app.text.Words;
import dev.plumbline.ui.kit.Fxml;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.display.Guarded;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.display.SidePanel;
import dev.plumbline.ui.kit.filter.Segments;
import dev.plumbline.ui.kit.loading.StatePane;
import dev.plumbline.ui.kit.navigation.Place;
import dev.plumbline.ui.kit.navigation.Screen;
import dev.plumbline.ui.kit.table.DataColumn;
import dev.plumbline.ui.kit.table.DataTable;
import dev.plumbline.ui.trail.MessageView;
import dev.plumbline.ui.trail.TrailView;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The outbox and each consumer group's inbox, down to one message. */
public final class MessagesController implements Screen<Place.Messages> {

    private static final Words WORDS = Words.beside(MessagesController.class);

    private final Kit kit;
    private final MessagesModel model;
    private final ChangeDialogs dialogs;

    @FXML
    private VBox page;

    @FXML
    private Segments<Boolean> part;

    @FXML
    private Node queuesPart;

    @FXML
    private Guarded acting;

    @FXML
    private Button pause;

    @FXML
    private MenuButton change;

    @FXML
    private Button retention;

    @FXML
    private StatePane queuesState;

    @FXML
    private DataTable<Queues.Group> queues;

    @FXML
    private DataTable<Topic> topics;

    @FXML
    private Label heading;

    @FXML
    private Segments<Boolean> outboxPart;

    @FXML
    private Segments<Optional<Claim.State>> claimState;

    @FXML
    private DataTable<OutboxMessage> outbox;

    @FXML
    private DataTable<Claim> claims;

    @FXML
    private SidePanel detail;

    public MessagesController(Kit kit, Session session) {
        this.kit = kit;
        model = new MessagesModel(kit.background(), session, kit.navigator()::remember);
        dialogs = new ChangeDialogs(kit, model, this::refresh);
    }

    @Override
    public Node view() {
        return Fxml.load(this);
    }

    @FXML
    void initialize() {
        MessageTables.queues(
                queues,
                kit,
                model.parts,
                () -> model.queues.value().orElseThrow().asOf());
        MessageTables.outbox(outbox, kit);
        DataColumn<Claim> groupColumn = MessageTables.claims(claims, kit);

        queuesState.watch(model.queues);
        model.queues.onValue(now -> {
            queues.refresh(model.lines(now));
            queues.totalsProperty()
                    .set(WORDS.get(
                            model.parts.hasWorkers()
                                    ? "totals"
                                    : model.parts.knowsBacklog() ? "totals.open" : "totals.unknown",
                            now.backlog(),
                            now.liveWorkers()));
            offerActions();
        });
        queues.onSelect(model::choose);
        outboxPart.offer(List.of(true, false), done -> WORDS.get(done ? "relayed" : "unrelayed"), model::choosePart);
        claimState.offer(
                Stream.concat(
                                Stream.of(Optional.<Claim.State>empty()),
                                Stream.of(Claim.State.values()).map(Optional::of))
                        .toList(),
                state -> state.map(TrailView::name).orElse(WORDS.get("all")),
                state -> model.chooseState(state.orElse(null)));
        model.listed.subscribe(listed -> list(listed, groupColumn));
        claims.setEmpty(Feather.INBOX, WORDS.get("claims.empty"), "");
        model.count
                .valueProperty()
                .subscribe(count -> claims.totalsProperty()
                        .set(
                                count == null
                                        ? ""
                                        : WORDS.get(count < Messages.COUNT_LIMIT ? "count" : "count.many", count)));
        outbox.onSelectOrOpen(message -> model.open(message.key(), null));
        claims.onSelectOrOpen(claim -> model.open(claim.key(), claim.group()));
        detail.watch(WORDS.get("message"), model.message, message -> MessageView.of(message, null, kit::go));
        acting.deny(model.denial());
        model.retention.onValue(present -> {
            retention.setText(WORDS.get("retention.button", present.inWords()));
            retention.setOnAction(event -> dialogs.retention(present));
        });
        Nodes.showWhen(retention, model.retention.valueProperty().isNotNull());
        offerTopics();
        model.activity.ifPresent(this::offerActivity);
    }

    /** Beside the queues, where Kafka is used and an open message does not need the room. */
    private void offerTopics() {
        MessageTables.topics(topics, kit);
        var forget = new MenuButton(WORDS.get("forget.button"));
        // The reason stands beside the other actions, which the same role may take.
        forget.setDisable(model.denial().isPresent());
        topics.getActions().add(forget);
        model.queues.onValue(now -> {
            topics.refresh(Rows.of(now.topics()));
            if (!forget.isShowing()) {
                forget.getItems()
                        .setAll(now.topics().stream()
                                .filter(topic -> topic.state() == Topic.State.UNREAD)
                                .map(topic -> Nodes.menuItem(topic.topic() + "…", () -> dialogs.forget(topic.topic())))
                                .toList());
                Nodes.show(forget, !forget.getItems().isEmpty());
            }
        });
        Nodes.showWhen(
                topics,
                model.queues
                        .valueProperty()
                        .flatMap(now -> detail.visibleProperty()
                                .map(open -> !open && !now.topics().isEmpty()))
                        .orElse(false));
    }

    private void offerActivity(ActivityModel figures) {
        var activity = new ActivityController(kit, figures, model.queues);
        Node activityPart = Fxml.load(activity);
        page.getChildren().add(activityPart);
        part.offer(List.of(false, true), charts -> WORDS.get(charts ? "activity" : "queues"), model.showsActivity::set);
        model.showsActivity.subscribe(charts -> {
            part.show(charts);
            Stream.of(queuesPart, acting).forEach(node -> Nodes.show(node, !charts));
            Nodes.show(activityPart, charts);
            if (charts) {
                activity.show(model.listedGroup().map(Queues.Group::name));
            }
        });
    }

    @Override
    public void show(Place.Messages wanted) {
        model.show(wanted);
        refresh();
    }

    private void list(MessagesModel.Listed listed, DataColumn<Claim> groupColumn) {
        ClaimFilter filter = listed.claims();
        boolean relayed = listed.relayed();
        Nodes.show(outbox, filter == null);
        Nodes.show(outboxPart, filter == null && model.parts.tracksRelay());
        Stream.of(claims, claimState).forEach(node -> Nodes.show(node, filter != null));
        if (filter == null) {
            heading.setText(WORDS.get("outbox"));
            outboxPart.show(relayed);
            outbox.setEmpty(Feather.INBOX, WORDS.get(relayed ? "relayed.empty" : "unrelayed.empty"), "");
            outbox.totalsProperty().set(WORDS.get(relayed ? "relayed.order" : "unrelayed.order"));
            outbox.show(model.outbox(relayed));
        } else {
            heading.setText(
                    filter.symptom() != null
                            ? WORDS.name("symptom", filter.symptom())
                            : requireNonNullElse(filter.group(), WORDS.get("everyGroup")));
            claimState.show(Optional.ofNullable(filter.state()));
            groupColumn.visible(filter.group() == null);
            claims.show(model.claims(filter));
        }
        queues.select(model::isListed);
        offerActions();
    }

    private void offerActions() {
        Optional<Queues.Group> listedGroup = model.listedGroup().filter(group -> model.offersChanges());
        Nodes.show(pause, listedGroup.isPresent());
        Nodes.show(change, listedGroup.filter(group -> !group.isBuiltIn()).isPresent());
        listedGroup.ifPresent(group -> {
            pause.setText(WORDS.get(group.paused() ? "resume.button" : "pause.button", group.name()));
            pause.setGraphic(new FontIcon(group.paused() ? Feather.PLAY : Feather.PAUSE));
            pause.setOnAction(event -> dialogs.pause(group.name(), !group.paused()));
            if (!change.isShowing()) {
                offerChanges(group.name(), group.topics());
            }
        });
    }

    private void offerChanges(String group, List<String> topics) {
        change.getItems().clear();
        offer(WORDS.get("backfill.item"), () -> dialogs.backfill(group));
        topics.forEach(topic -> offer(WORDS.get("unsubscribe.item", topic), () -> dialogs.remove(group, topic)));
        offer(WORDS.get("retire.item"), () -> dialogs.remove(group, null));
    }

    private void offer(String text, Runnable action) {
        change.getItems().add(Nodes.menuItem(text, action));
    }

    @Override
    public void refresh() {
        model.refresh();
        (model.listed.get().claims() == null ? outbox : claims).refresh();
    }
}
