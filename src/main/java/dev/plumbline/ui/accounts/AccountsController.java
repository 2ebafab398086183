package dev.plumbline.ui.accounts;

import dev.plumbline.app.Session;
import dev.plumbline.app.accounts.Accounts;
import dev.plumbline.app.text.Words;
import dev.plumbline.ledger.Account;
import dev.plumbline.ui.kit.Fxml;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.display.Tone;
import dev.plumbline.ui.kit.filter.SearchField;
import dev.plumbline.ui.kit.navigation.Place;
import dev.plumbline.ui.kit.navigation.Screen;
import dev.plumbline.ui.kit.table.DataTable;
import javafx.fxml.FXML;
import javafx.scene.Node;
import org.kordamp.ikonli.feather.Feather;

/** The list in which an account is found. */
public final class AccountsController implements Screen<Place.Accounts> {

    private static final Words WORDS = Words.beside(AccountsController.class);

    private final Kit kit;
    private final AccountsModel model;

    @FXML
    private SearchField search;

    @FXML
    private DataTable<Account> table;

    public AccountsController(Kit kit, Session session) {
        this.kit = kit;
        model = new AccountsModel(session);
    }

    @Override
    public Node view() {
        return Fxml.load(this);
    }

    @FXML
    void initialize() {
        table.setUp(kit, WORDS.get("title"), Account::id);
        table.column(Accounts.NAME).width(200).link(this::open);
        table.column(Accounts.ID).width(150);
        table.column(Accounts.EMAIL).width(230);
        table.column(Accounts.TENANT).width(110);
        table.column(Accounts.CURRENCY).width(76);
        table.column(Accounts.CAP);
        table.column(Accounts.INTERNAL)
                .header(WORDS.get("kind"))
                .width(100)
                .text(account -> WORDS.get(account.internal() ? "internal" : "customer"))
                .cell(account -> account.internal() ? Nodes.badge(Tone.NEUTRAL, WORDS.get("internal")) : null);
        table.onOpen(this::open);
        table.totalsProperty().set(WORDS.get("footer"));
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
        table.show(model.matching(text));
    }

    private void open(Account account) {
        kit.go(new Place.Account(account.id()));
    }

    @Override
    public void refresh() {
        table.refresh();
    }
}
