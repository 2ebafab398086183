package dev.plumbline.ui.account;

import dev.plumbline.app.accounts.EntryColumns;
import dev.plumbline.app.accounts.EntryFilter;
import dev.plumbline.app.accounts.EntryOrder;
import dev.plumbline.app.accounts.EntryTotals;
import dev.plumbline.app.accounts.LedgerLine;
import dev.plumbline.app.tables.Column;
import dev.plumbline.app.text.Words;
import dev.plumbline.ledger.Kind;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.display.Formats;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.display.Tone;
import dev.plumbline.ui.kit.filter.FilterMenu;
import dev.plumbline.ui.kit.filter.SearchField;
import dev.plumbline.ui.kit.table.DataColumn;
import dev.plumbline.ui.kit.table.DataTable;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import javafx.beans.binding.Bindings;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The entries, with whatever a click on a day, a slice or a cell has narrowed them to. */
final class LedgerTabController implements AccountTab {

    private static final Words WORDS = Words.beside(LedgerTabController.class);

    private final Kit kit;
    private final AccountModel account;
    private final EntriesModel model;
    private final ChargeActions actions;

    @FXML
    private SearchField search;

    @FXML
    private FilterMenu<Kind> kind;

    @FXML
    private HBox chips;

    @FXML
    private DataTable<LedgerLine> table;

    LedgerTabController(Kit kit, AccountModel account, ChargeActions actions) {
        this.actions = actions;
        this.kit = kit;
        this.account = account;
        this.model = account.entries;
    }

    @FXML
    void initialize() {
        table.setUp(kit, WORDS.get("tab.ledger"), line -> line.entry().id());
        table.sortedBy(sorted(EntryColumns.TIME, EntryOrder.By.TIME), true);
        DataColumn<LedgerLine> id = table.column(EntryColumns.ID).width(190);
        sorted(EntryColumns.MODEL, EntryOrder.By.MODEL)
                .width(110)
                .cell(line -> line.entry().kind() == Kind.USAGE
                        ? null
                        : Nodes.badge(
                                Tone.NEUTRAL, WORDS.name("kind", line.entry().kind())));
        DataColumn<LedgerLine> feature = sorted(EntryColumns.FEATURE, EntryOrder.By.FEATURE)
                .width(100)
                .cell(LedgerTabController::correctionMark);
        DataColumn<LedgerLine> key =
                sorted(EntryColumns.API_KEY, EntryOrder.By.API_KEY).width(88);
        table.column(Column.count(
                        "tokens",
                        WORDS.get("tokens"),
                        line -> line.entry().usage().tokens()))
                .width(85)
                .visible(account.countsTokens());
        sorted(EntryColumns.AMOUNT, EntryOrder.By.AMOUNT).width(118);
        table.exportAlso(EntryColumns.ALL);
        table.setEmpty(Feather.LIST, WORDS.get("ledger.empty"), WORDS.get("ledger.empty.text"));
        table.onSelectOrOpen(model::open);
        if (actions.isOffered()) {
            Button reverse = Nodes.button(
                    WORDS.get("reverse"),
                    () -> actions.reverse(table.selection().stream()
                            .map(line -> line.entry().id())
                            .toList()),
                    "small");
            reverse.disableProperty().bind(Bindings.isEmpty(table.selection()));
            table.getActions().add(reverse);
        }
        // Twins differ in nothing but their ids.
        model.filterProperty()
                .map(filter -> filter.suspicion() == EntryFilter.Suspicion.REPEATED)
                .orElse(false)
                .subscribe(twins -> {
                    id.visible(twins);
                    feature.visible(!twins);
                    key.visible(!twins);
                });

        search.onSearch(text -> model.change(filter -> filter.withText(text)));
        kind.bind(model.kind, each -> WORDS.name("kind", each)).offer(List.of(Kind.values()));
        Nodes.onValue(model.filterProperty(), this::list);
        model.order.subscribe(
                () -> Optional.ofNullable(model.filterProperty().get()).ifPresent(this::list));
        model.totals
                .valueProperty()
                .subscribe(totals -> table.totalsProperty().set(totals == null ? "" : describe(totals)));
    }

    private static @Nullable Node correctionMark(LedgerLine line) {
        if (line.corrected()) {
            return Nodes.badge(Tone.INFO, WORDS.get("corrected"));
        }
        return line.entry().corrects() == null ? null : Nodes.badge(Tone.NEUTRAL, WORDS.get("correction"));
    }

    private String describe(EntryTotals totals) {
        String currency = totals.currencies().stream()
                .findFirst()
                .or(() ->
                        account.subject.value().map(subject -> subject.account().currency()))
                .orElse("");
        // Usage is stated as the usage page has it, and anything else as the wallet beside it does.
        String sum = totals.currencies().size() > 1
                ? WORDS.get("ledger.mixed")
                : model.kind.get() == Kind.USAGE || !account.hasWallet()
                        ? WORDS.get("ledger.usage", Formats.money(totals.amount(), currency))
                        : WORDS.get(
                                "ledger.wallet", Formats.signed(totals.amount().negate(), currency));
        return WORDS.get("ledger.totals", totals.entries(), totals.tokens(), sum, account.countsTokens() ? 1 : 0);
    }

    private void list(EntryFilter filter) {
        table.show(model.rows(filter));
        search.show(filter.text());

        chips.getChildren().clear();
        account.subject
                .value()
                .map(AccountModel.Subject::period)
                .filter(period -> !period.equals(filter.period()))
                .ifPresent(
                        period -> chip(Formats.period(filter.period(), account.dayZone()), old -> old.within(period)));
        new TreeMap<>(filter.labels())
                .forEach((dimension, label) ->
                        chip(label.isEmpty() ? WORDS.get("unlabelled") : label, old -> old.withLabel(dimension, null)));
        if (filter.importId() != null) {
            chip(WORDS.get("import", filter.importId().toString()), old -> old.withImport(null));
        }
        if (filter.suspicion() != null) {
            chip(WORDS.name("suspicion", filter.suspicion()), old -> old.with(null));
        }
    }

    private void chip(String text, UnaryOperator<EntryFilter> removal) {
        chips.getChildren().add(Nodes.chip(text, WORDS.get("chip.remove", text), () -> model.change(removal), "chip"));
    }

    private DataColumn<LedgerLine> sorted(Column<LedgerLine> column, EntryOrder.By by) {
        return table.column(column).sortable(descending -> model.order.set(new EntryOrder(by, descending)));
    }

    /** Its filter follows the subject whether or not it is in view, so this only brings it up to date. */
    @Override
    public void show(AccountModel.Subject subject) {
        if (!table.isLoading()) {
            table.refresh();
        }
        if (!model.totals.loadingProperty().get()) {
            model.totals.refresh();
        }
    }

    @Override
    public void refresh() {
        table.refresh();
        model.totals.refresh();
    }
}
