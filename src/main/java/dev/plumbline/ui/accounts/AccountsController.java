package dev.plumbline.ui.accounts;

import dev.plumbline.app.Session;
import dev.plumbline.app.accounts.AccountEdits;
import dev.plumbline.app.accounts.AccountLine;
import dev.plumbline.app.accounts.Accounts;
import dev.plumbline.app.text.Words;
import dev.plumbline.ui.kit.Fxml;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.display.Formats;
import dev.plumbline.ui.kit.display.Guarded;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.display.Tone;
import dev.plumbline.ui.kit.filter.SearchField;
import dev.plumbline.ui.kit.navigation.Place;
import dev.plumbline.ui.kit.navigation.Screen;
import dev.plumbline.ui.kit.table.DataTable;
import java.util.Objects;
import javafx.beans.binding.Bindings;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import org.kordamp.ikonli.feather.Feather;

/** The list in which an account is found. */
public final class AccountsController implements Screen<Place.Accounts> {

    private static final Words WORDS = Words.beside(AccountsController.class);

    private final Kit kit;
    private final Session session;
    private final AccountsModel model;

    @FXML
    private SearchField search;

    @FXML
    private DataTable<AccountLine> table;

    public AccountsController(Kit kit, Session session) {
        this.kit = kit;
        this.session = session;
        model = new AccountsModel(session);
    }

    @Override
    public Node view() {
        return Fxml.load(this);
    }

    @FXML
    void initialize() {
        boolean figures = model.hasFigures();
        table.setUp(kit, WORDS.get("title"), line -> line.account().id());
        table.column(Accounts.NAME).width(170).link(this::open);
        table.column(Accounts.ID).width(116);
        table.column(Accounts.EMAIL).width(190);
        table.column(Accounts.TENANT).width(80).optional();
        if (figures) {
            table.exportOnly(Accounts.CURRENCY);
        } else {
            table.column(Accounts.CURRENCY).width(90);
        }
        table.column(Accounts.BALANCE).width(120).visible(figures);
        table.column(Accounts.MONTH_USAGE)
                .width(140)
                .visible(figures)
                .cell(line -> line.capReached() ? capReached(line) : null);
        table.column(Accounts.CAP).width(120);
        table.column(Accounts.INTERNAL)
                .header(WORDS.get("kind"))
                .width(86)
                .text(line -> WORDS.get(line.account().internal() ? "internal" : "customer"))
                .cell(line -> line.account().internal() ? Nodes.badge(Tone.NEUTRAL, WORDS.get("internal")) : null);
        table.onOpen(this::open);
        table.totalsProperty().set(WORDS.get(figures ? "footer.figures" : "footer"));
        session.find(AccountEdits.class).ifPresent(this::offerEditing);
        search.onSearch(text -> {
            kit.navigator().remember(new Place.Accounts(text));
            model.search.set(text);
        });
        model.search.subscribe(this::list);
    }

    @Override
    public void show(Place.Accounts place) {
        search.show(place.search());
        search.requestFocus();
        model.search.set(place.search());
        table.refresh();
    }

    private void list(String text) {
        String kind = text.isEmpty() ? "empty" : "noMatch";
        table.setEmpty(Feather.USERS, WORDS.get(kind, text), WORDS.get(kind + ".text"));
        table.show(model.lines(text));
    }

    private void offerEditing(AccountEdits edits) {
        Button edit = Nodes.button(
                WORDS.get("edit"),
                () -> EditAccountDialog.open(
                        kit, session, table.selection().get(0).account(), this::refresh));
        edit.setId("edit-account");
        edit.disableProperty().bind(Bindings.size(table.selection()).isNotEqualTo(1));
        table.getActions().add(new Guarded(edit).deny(edits.denial()));
    }

    private static Node capReached(AccountLine line) {
        Label badge = Nodes.badge(
                Tone.WARNING,
                Formats.money(
                        Objects.requireNonNull(line.monthUsage()),
                        line.account().currency()));
        Nodes.name(badge, WORDS.get("capReached", badge.getText()));
        return badge;
    }

    private void open(AccountLine line) {
        kit.go(new Place.Account(line.account().id()));
    }

    @Override
    public void refresh() {
        table.refresh();
    }
}
