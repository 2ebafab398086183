package dev.plumbline.ui.account;

import dev.plumbline.app.accounts.Review;
import dev.plumbline.app.drift.CellColumns;
import dev.plumbline.app.drift.Measures;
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
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.fxml.FXML;
import javafx.scene.control.CheckBox;
import org.kordamp.ikonli.feather.Feather;

/** Each daily summary beside the ledger's sums. It shows the review's own cells, and so agrees with the verdict. */
final class SummariesTabController {

    private static final Words WORDS = Words.beside(SummariesTabController.class);

    private final Kit kit;
    private final AccountModel model;
    private final List<Summary> projections;
    private final Consumer<SummaryCell> onSelect;
    private final Consumer<SummaryCell> onOpen;
    private Summary projection;
    private List<?> question = List.of();

    @FXML
    private Segments<Summary> which;

    @FXML
    private CheckBox differingOnly;

    @FXML
    private StatePane state;

    @FXML
    private DataTable<SummaryCell> table;

    SummariesTabController(
            Kit kit,
            AccountModel model,
            List<Summary> projections,
            Consumer<SummaryCell> onSelect,
            Consumer<SummaryCell> onOpen) {
        this.kit = kit;
        this.model = model;
        this.projections = projections;
        this.onSelect = onSelect;
        this.onOpen = onOpen;
        projection = projections.get(0);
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
        table.onSelect(onSelect);
        table.onOpen(onOpen);

        state.watch(model.review);
        Consumer<Review> list = review -> {
            dimension
                    .visible(projection.dimension() != Dimension.NONE)
                    .header(WORDS.name("dimension", projection.dimension()));
            list(review);
        };
        model.review.onValue(list);
        which.offer(projections, Summary::title, chosen -> {
            projection = chosen;
            model.review.value().ifPresent(list);
        });
        which.show(projection);
        differingOnly.setOnAction(event -> model.review.value().ifPresent(list));
    }

    private void list(Review review) {
        List<SummaryCell> cells = review.cellsOf(projection).stream()
                .filter(cell -> cell.differs() || !differingOnly.isSelected())
                .sorted(Comparator.comparing(SummaryCell::day).reversed())
                .toList();
        List<?> asked = List.of(review.account(), review.period(), projection, differingOnly.isSelected());
        if (asked.equals(question)) {
            table.refresh(Rows.of(cells));
        } else {
            table.show(Rows.of(cells));
        }
        question = asked;
        String currency = review.account().currency();
        table.totalsProperty()
                .set(WORDS.get(
                        "summaries.totals",
                        Formats.money(sum(cells, SummaryCell::ledger), currency),
                        Formats.money(sum(cells, SummaryCell::summary), currency),
                        cells.stream().filter(SummaryCell::differs).count()));
    }

    private static BigDecimal sum(List<SummaryCell> cells, Function<SummaryCell, Measures> side) {
        return cells.stream()
                .filter(cell -> cell.outlook().isCompared())
                .map(side)
                .reduce(Measures.ZERO, Measures::plus)
                .amount();
    }
}
