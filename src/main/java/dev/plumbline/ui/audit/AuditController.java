package dev.plumbline.ui.audit;

import dev.plumbline.app.Session;
import dev.plumbline.app.audit.AuditEntry;
import dev.plumbline.app.audit.AuditLog;
import dev.plumbline.app.text.Words;
import dev.plumbline.ui.accounts.AccountFinder;
import dev.plumbline.ui.kit.Fxml;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.dialog.Modal;
import dev.plumbline.ui.kit.display.FieldList;
import dev.plumbline.ui.kit.display.Formats;
import dev.plumbline.ui.kit.display.Guarded;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.display.SidePanel;
import dev.plumbline.ui.kit.display.Tone;
import dev.plumbline.ui.kit.filter.FilterMenu;
import dev.plumbline.ui.kit.filter.PeriodPicker;
import dev.plumbline.ui.kit.navigation.Place;
import dev.plumbline.ui.kit.navigation.Screen;
import dev.plumbline.ui.kit.table.DataColumn;
import dev.plumbline.ui.kit.table.DataTable;
import dev.plumbline.ui.trail.PayloadChange;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Who did what, when, why, and what it changed. */
public final class AuditController implements Screen<Place.Audit> {

    private static final Words WORDS = Words.beside(AuditController.class);

    private final Kit kit;
    private final Session session;
    private final AuditModel model;

    @FXML
    private HBox filters;

    @FXML
    private FilterMenu<String> person;

    @FXML
    private FilterMenu<AuditEntry.Action> action;

    @FXML
    private FilterMenu<String> account;

    @FXML
    private PeriodPicker period;

    @FXML
    private DataTable<AuditEntry> table;

    @FXML
    private SidePanel detail;

    public AuditController(Kit kit, Session session) {
        this.kit = kit;
        this.session = session;
        model = new AuditModel(kit.background(), session);
    }

    @Override
    public Node view() {
        return Fxml.load(this);
    }

    @FXML
    void initialize() {
        table.setUp(kit, WORDS.get("table"), AuditEntry::id);
        table.column(AuditLog.AT);
        table.column(AuditLog.ACTOR).width(90);
        table.column(AuditLog.ACTION)
                .text(entry -> WORDS.name("action", entry.action()))
                .width(150)
                .badge(entry -> Tone.NEUTRAL);
        table.column(AuditLog.SUBJECT).width(190).optional();
        table.column(AuditLog.REASON).width(230);
        table.column(AuditLog.EFFECT).width(230).optional();
        table.exportAlso(AuditLog.COLUMNS);
        table.onSelectOrOpen(model::open);
        detail.watch(WORDS.get("action"), model.detail, this::describe);

        person.bind(model.person, name -> name);
        action.bind(model.action, each -> WORDS.name("action", each)).offer(List.of(AuditEntry.Action.values()));
        AccountFinder.attach(account, kit, session, model.account);
        period.onChoice(kit, session, model.period::set);
        model.period.subscribe(now -> period.show(now));
        model.totals
                .valueProperty()
                .subscribe(totals ->
                        table.totalsProperty().set(totals == null ? "" : WORDS.get("total", totals.entries())));
        model.totals.onValue(totals -> person.offer(totals.people()));
        model.filter.subscribe((before, now) -> {
            kit.navigator().remember(new Place.Audit(now));
            list();
        });
        filters.setDisable(model.denial().isPresent());
        list();
    }

    private void list() {
        String kind = model.isNarrowed() ? "noMatch" : "empty";
        model.denial()
                .ifPresentOrElse(
                        why -> table.setEmpty(Feather.LOCK, WORDS.get("denied"), why),
                        () -> table.setEmpty(Feather.BOOK_OPEN, WORDS.get(kind), WORDS.get(kind + ".text")));
        table.show(model.rows());
    }

    private List<Node> describe(AuditModel.Detail opened) {
        AuditEntry entry = opened.entry();
        boolean note = entry.action() == AuditEntry.Action.NOTE;
        var lines = new FieldList()
                .add(WORDS.get("action"), WORDS.name("action", entry.action()))
                .add(WORDS.get("when"), Formats.time(entry.at()))
                .add(WORDS.get("person"), entry.actor())
                .add(WORDS.get(note ? "ticket" : "subject"), entry.subject())
                .add(WORDS.get(note ? "action.NOTE" : "reason"), entry.reason())
                .add(WORDS.get("effect"), entry.effect())
                .add(WORDS.get("id"), String.valueOf(entry.id()));
        if (entry.hasMessages()) {
            lines.add(WORDS.get("messages"), messages(opened));
        }
        var accounts = new VBox(4);
        opened.accounts().stream()
                .limit(AuditModel.ACCOUNTS_NAMED)
                .forEach(id -> accounts.getChildren().add(Nodes.link(id, () -> kit.go(new Place.Account(id)))));
        if (opened.accounts().size() > AuditModel.ACCOUNTS_NAMED) {
            accounts.getChildren().add(Nodes.label(WORDS.get("accounts.more"), "muted"));
        }
        var parts = new ArrayList<Node>(
                List.of(opened.accounts().isEmpty() ? lines : lines.add(WORDS.get("accounts"), accounts)));
        opened.edit().ifPresent(edit -> parts.addAll(List.of(PayloadChange.sides(edit.before(), edit.after()))));
        if (entry.action() == AuditEntry.Action.EDIT && model.payloadDenial().isPresent()) {
            parts.add(new VBox(
                    6, Nodes.label(WORDS.get("payloads"), "strong"), new Guarded().deny(model.payloadDenial())));
        }
        return parts;
    }

    private Node messages(AuditModel.Detail opened) {
        var links = new VBox(4);
        opened.messages().stream()
                .limit(AuditModel.MESSAGES_NAMED)
                .forEach(message -> links.getChildren()
                        .add(
                                isHere(opened.entry())
                                        ? Nodes.link(message.key(), () -> kit.go(Place.Messages.of(message.key())))
                                        : Nodes.paragraph(message.key())));
        if (opened.messages().isEmpty()) {
            links.getChildren().add(Nodes.paragraph(WORDS.get("messages.gone"), "muted"));
        } else if (opened.messages().size() > AuditModel.MESSAGES_NAMED) {
            links.getChildren().add(Nodes.link(WORDS.get("messages.all"), () -> listMessages(opened.entry())));
        }
        return links;
    }

    /** Whether its messages are in this database. */
    private static boolean isHere(AuditEntry entry) {
        return entry.action() != AuditEntry.Action.OUTSIDE_REQUEUE;
    }

    private void listMessages(AuditEntry entry) {
        var modal = new Modal(WORDS.get("messages.title", entry.effect(), entry.actor()), 760);
        Consumer<AuditLog.Message> open = message -> {
            modal.close();
            kit.go(Place.Messages.of(message.key()));
        };
        var messages = new DataTable<AuditLog.Message>();
        messages.setUp(kit, WORDS.get("messages.table"), message -> List.of(message.group(), message.key()));
        DataColumn<AuditLog.Message> key = messages.column(AuditLog.MESSAGE_KEY).width(320);
        messages.column(AuditLog.MESSAGE_GROUP).width(200);
        messages.column(AuditLog.MESSAGE_STATE).width(120).text(message -> WORDS.get("state." + message.state()));
        if (isHere(entry)) {
            key.link(open);
            messages.onOpen(open);
        }
        messages.setPrefHeight(420);
        messages.show(model.messages(entry));
        modal.content().setAll(messages);
        modal.buttons().setAll(Nodes.button(Kit.WORDS.get("done"), modal::close));
        kit.overlay().open(modal);
        messages.focusRows();
    }

    @Override
    public void show(Place.Audit place) {
        model.goTo(place.filter());
        refresh();
    }

    @Override
    public void refresh() {
        table.refresh();
        model.totals.refresh();
    }
}
