package dev.plumbline.ui.account;

import dev.plumbline.app.Session;
import dev.plumbline.app.accounts.Timeline;
import dev.plumbline.app.audit.AuditEntry;
import dev.plumbline.app.audit.Permission;
import dev.plumbline.app.tables.Column;
import dev.plumbline.app.text.Words;
import dev.plumbline.ledger.Account;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.Roles;
import dev.plumbline.ui.kit.display.FieldList;
import dev.plumbline.ui.kit.display.Formats;
import dev.plumbline.ui.kit.display.Guarded;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.display.SidePanel;
import dev.plumbline.ui.kit.display.Tone;
import dev.plumbline.ui.kit.table.DataTable;
import dev.plumbline.ui.rebuild.RebuildDialog;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import org.kordamp.ikonli.feather.Feather;

/** Notes, rebuilds and requeues in one timeline, and the line on which a note is written. */
final class ActivityTabController implements AccountTab {

    private static final Words WORDS = Words.beside(ActivityTabController.class);

    private final Kit kit;
    private final Session session;
    private final HistoryModel model;
    private final SidePanel panel;
    private String currency = "";
    private String accountId = "";

    @FXML
    private TextField ticket;

    @FXML
    private TextField note;

    @FXML
    private Guarded writing;

    @FXML
    private Button add;

    @FXML
    private DataTable<Timeline.Event> table;

    ActivityTabController(Kit kit, Session session, HistoryModel model, SidePanel panel) {
        this.kit = kit;
        this.session = session;
        this.model = model;
        this.panel = panel;
    }

    @FXML
    void initialize() {
        table.setUp(kit, WORDS.get("tab.activity"), Timeline.Event::id);
        table.column(Column.time("at", WORDS.get("activity.at"), Timeline.Event::at));
        table.column(Column.text("actor", WORDS.get("activity.by"), Timeline.Event::actor))
                .width(70);
        table.column(Column.text("what", WORDS.get("activity.what"), this::what))
                .width(225);
        table.column(Column.text("text", WORDS.get("activity.text"), Timeline.Event::text))
                .width(215);
        table.exportOnly(Column.amount("shownBefore", WORDS.get("activity.before"), Timeline.Event::shownBefore));
        table.exportOnly(Column.amount("shownAfter", WORDS.get("activity.after"), Timeline.Event::shownAfter));
        table.setEmpty(Feather.MESSAGE_SQUARE, WORDS.get("activity.empty"), WORDS.get("activity.empty.text"));
        table.onSelect(this::open);
        writing.deny(Roles.denial(session, Permission.WRITE_NOTES));
        add.disableProperty().bind(note.textProperty().isEmpty().or(note.disabledProperty()));
        note.setOnAction(event -> add.fire());
    }

    private String what(Timeline.Event event) {
        BigDecimal before = event.shownBefore();
        BigDecimal after = event.shownAfter();
        String action = WORDS.get("action." + event.action(), event.items(), event.ticket())
                .strip();
        return before == null || after == null
                ? action
                : WORDS.get(
                        "activity.repair", action, Formats.amount(before, currency), Formats.money(after, currency));
    }

    private void open(Timeline.Event event) {
        var content = new ArrayList<Node>(List.of(
                new FieldList()
                        .add(WORDS.get("activity.at"), Formats.time(event.at()))
                        .add(WORDS.get("activity.by"), event.actor())
                        .add(WORDS.get("activity.what"), what(event)),
                Nodes.paragraph(event.text())));
        if (event.action() == AuditEntry.Action.REBUILD || event.action() == AuditEntry.Action.SCHEDULED_REBUILD) {
            content.add(Nodes.link(
                    WORDS.get("activity.cells"), () -> RebuildDialog.showPast(kit, session, event.id(), accountId)));
        }
        panel.open(WORDS.get("tab.activity"), content.toArray(Node[]::new));
    }

    @Override
    public void show(AccountModel.Subject subject) {
        Account account = subject.account();
        if (!account.id().equals(accountId)) {
            ticket.clear();
            note.clear();
        }
        accountId = account.id();
        currency = account.currency();
        table.show(model.timeline(account));
        add.setOnAction(event -> {
            note.setDisable(true);
            kit.background()
                    .run(
                            model.addNote(account, ticket.getText(), note.getText()),
                            added -> {
                                note.setDisable(false);
                                note.clear();
                                table.refresh();
                            },
                            problem -> {
                                note.setDisable(false);
                                kit.overlay().toast(Tone.DANGER, problem.getMessage());
                            });
        });
    }

    @Override
    public void refresh() {
        table.refresh();
    }

    @Override
    public void leave() {
        table.cancel();
    }
}
