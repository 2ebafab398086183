package dev.plumbline.ui.account;

import dev.plumbline.app.accounts.EntryFilter;
import dev.plumbline.app.drift.CellColumns;
import dev.plumbline.app.drift.Outlook;
import dev.plumbline.app.drift.SummaryCell;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.app.text.Words;
import dev.plumbline.ledger.Dimension;
import dev.plumbline.ledger.Summary;
import dev.plumbline.ui.drift.Differences;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.display.Formats;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.filter.Segments;
import dev.plumbline.ui.kit.loading.StatePane;
import dev.plumbline.ui.kit.table.DataColumn;
import dev.plumbline.ui.kit.table.DataTable;
import java.util.Optional;
import javafx.fxml.FXML;
import javafx.scene.control.CheckBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Each daily summary beside the ledger's sums. */
final class SummariesTabController implements AccountTab {

    private static final Words WORDS = Words.beside(SummariesTabController.class);

    private final Kit kit;
    private final AccountModel model;

    @FXML
    private Segments<Summary> which;

    @FXML
    private CheckBox differingOnly;

    @FXML
    private StatePane state;

    @FXML
    private DataTable<SummaryCell> table;

    SummariesTabController(Kit kit, AccountModel model) {
        this.kit = kit;
        this.model = model;
    }

    @FXML
    void initialize() {
        table.setUp(kit, WORDS.get("tab.summaries"), SummaryCell::key);
        table.column(CellColumns.DAY.withDaysIn(model.dayZone()));
        DataColumn<SummaryCell> dimension = table.column(CellColumns.DIMENSION).width(90);
        table.column(CellColumns.LEDGER).width(108);
        table.column(CellColumns.SUMMARY).width(108);
        table.column(CellColumns.DIFFERENCE)
                .width(112)
                .signed()
                .tone(cell -> cell.differs() ? Differences.tone(cell.outlook()) : null);
        table.column(CellColumns.OUTLOOK_TEXT)
                .width(165)
                .cell(cell -> cell.outlook() == Outlook.AGREES
                        ? Nodes.label(cell.outlook().label(), "muted")
                        : Differences.badge(cell));
        table.exportAlso(CellColumns.ALL);
        table.setEmpty(Feather.CHECK_CIRCLE, WORDS.get("summaries.empty"), "");
        SummariesModel summaries = model.summaries;
        table.onSelect(summaries.open::set);
        table.onOpen(cell -> model.showEntries(EntryFilter.of(cell)));

        state.watch(model.review);
        which.offer(summaries.offered, Summary::title, summaries.summary::set);
        summaries.summary.subscribe(chosen -> {
            which.show(chosen);
            dimension.visible(chosen.dimension() != Dimension.NONE).header(WORDS.name("dimension", chosen.dimension()));
        });
        differingOnly.selectedProperty().bindBidirectional(summaries.differingOnly);
        summaries.listed.subscribe((before, now) -> Optional.ofNullable(now).ifPresent(listed -> list(listed, before)));
        Optional.ofNullable(summaries.listed.get()).ifPresent(listed -> list(listed, null));
    }

    private void list(SummariesModel.Listed listed, SummariesModel.@Nullable Listed before) {
        if (before != null && before.question().equals(listed.question())) {
            table.refresh(Rows.of(listed.cells()));
        } else {
            table.show(Rows.of(listed.cells()));
        }
        String currency = listed.question().account().currency();
        table.totalsProperty()
                .set(WORDS.get(
                        "summaries.totals",
                        Formats.money(listed.sum(SummaryCell::ledger), currency),
                        Formats.money(listed.sum(SummaryCell::summary), currency),
                        listed.differing()));
    }
}
