package dev.plumbline.ui.account;

import dev.plumbline.books.Cell;
import dev.plumbline.books.Outlook;
import dev.plumbline.db.Rows;
import dev.plumbline.db.Words;
import dev.plumbline.dispute.Review;
import dev.plumbline.projection.Dimension;
import dev.plumbline.projection.Measures;
import dev.plumbline.projection.Projection;
import dev.plumbline.service.CellColumns;
import dev.plumbline.ui.drift.Differences;
import dev.plumbline.ui.kit.DataColumn;
import dev.plumbline.ui.kit.DataTable;
import dev.plumbline.ui.kit.Formats;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.Nodes;
import dev.plumbline.ui.kit.Segments;
import dev.plumbline.ui.kit.StatePane;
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
    private final List<Projection> projections;
    private final Consumer<Cell> onSelect;
    private final Consumer<Cell> onOpen;
    private Projection projection;
    private List<?> question = List.of();

    @FXML
    private Segments<Projection> which;

    @FXML
    private CheckBox differingOnly;

    @FXML
    private StatePane state;

    @FXML
    private DataTable<Cell> table;

    SummariesTabController(
            Kit kit, AccountModel model, List<Projection> projections, Consumer<Cell> onSelect, Consumer<Cell> onOpen) {
        this.kit = kit;
        this.model = model;
        this.projections = projections;
        this.onSelect = onSelect;
        this.onOpen = onOpen;
        projection = projections.get(0);
    }

    @FXML
    void initialize() {
        table.setUp(kit, WORDS.get("tab.summaries"), Cell::key);
        table.column(CellColumns.DAY.withDaysIn(model.dayZone()));
        DataColumn<Cell> dimension = table.column(CellColumns.DIMENSION).width(90);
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
        which.offer(projections, Projection::title, chosen -> {
            projection = chosen;
            model.review.value().ifPresent(list);
        });
        which.show(projection);
        differingOnly.setOnAction(event -> model.review.value().ifPresent(list));
    }

    private void list(Review review) {
        List<Cell> cells = review.cellsOf(projection).stream()
                .filter(cell -> cell.differs() || !differingOnly.isSelected())
                .sorted(Comparator.comparing(Cell::day).reversed())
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
                        Formats.money(sum(cells, Cell::ledger), currency),
                        Formats.money(sum(cells, Cell::summary), currency),
                        cells.stream().filter(Cell::differs).count()));
    }

    private static BigDecimal sum(List<Cell> cells, Function<Cell, Measures> side) {
        return cells.stream()
                .filter(cell -> cell.outlook().isCompared())
                .map(side)
                .reduce(Measures.ZERO, Measures::plus)
                .amount();
    }
}
