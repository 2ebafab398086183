package dev.plumbline.ui.account;

import dev.plumbline.app.Session;
import dev.plumbline.app.accounts.Timeline;
import dev.plumbline.app.audit.AuditEntry;
import dev.plumbline.app.tables.Column;
import dev.plumbline.app.text.Words;
import dev.plumbline.ui.kit.Kit;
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
    private final ActivityModel model;
    private final SidePanel panel;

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

    ActivityTabController(Kit kit, Session session, ActivityModel model, SidePanel panel) {
        this.kit = kit;
        this.session = session;
        this.model = model;
        this.panel = panel;
    }

    @FXML
    void initialize() {
        table.setUp(kit, WORDS.get("tab.activity"), Timeline.Event::id);
        table.column(Timeline.AT);
        table.column(Timeline.ACTOR).width(70);
        table.column(Column.text("what", WORDS.get("activity.what"), this::what))
                .width(225);
        table.column(Timeline.TEXT).width(215);
        table.exportAlso(Timeline.COLUMNS);
        table.setEmpty(Feather.MESSAGE_SQUARE, WORDS.get("activity.empty"), WORDS.get("activity.empty.text"));
        table.onSelect(this::open);
        writing.deny(model.denial());
        ticket.textProperty().bindBidirectional(model.ticket);
        note.textProperty().bindBidirectional(model.note);
        note.disableProperty().bind(model.saving);
        add.disableProperty().bind(model.note.isEmpty().or(model.saving));
        add.setOnAction(event ->
                model.addNote(table::refresh, problem -> kit.overlay().toast(Tone.DANGER, problem.getMessage())));
        note.setOnAction(event -> add.fire());
    }

    private String what(Timeline.Event event) {
        String currency = model.account().currency();
        BigDecimal before = event.shownBefore();
        BigDecimal after = event.shownAfter();
        String action = WORDS.get("action." + event.action(), event.items(), event.subject())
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
                    WORDS.get("activity.cells"),
                    () -> RebuildDialog.showPast(
                            kit, session, event.id(), model.account().id())));
        }
        panel.open(WORDS.get("tab.activity"), content.toArray(Node[]::new));
    }

    @Override
    public void show(AccountModel.Subject subject) {
        table.show(model.show(subject.account()));
    }

    @Override
    public void refresh() {
        table.refresh();
    }
}
