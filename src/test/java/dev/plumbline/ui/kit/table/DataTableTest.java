package dev.plumbline.ui.kit.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.tables.Column;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.ui.UiTest;
import dev.plumbline.ui.kit.Kit;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.TableView;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DataTableTest extends UiTest {

    private record Line(int number, String name, BigDecimal amount) {}

    private DataTable<Line> table;
    private final List<Line> opened = new CopyOnWriteArrayList<>();

    private static Rows<Line> lines(IntStream numbers) {
        return Rows.of(numbers.mapToObj(n -> new Line(n, "=name " + n, BigDecimal.valueOf(n * 123_457L, 7)))
                .toList());
    }

    private static Rows<Line> sorted(boolean descending) {
        return lines(IntStream.range(0, 1_000).map(n -> descending ? 999 - n : n));
    }

    private Node build(Kit kit) {
        table = new DataTable<>();
        table.setUp(kit, "Test lines", Line::number);
        table.column(Column.text("name", "Name", Line::name));
        table.column(Column.amount("amount", "Amount", Line::amount))
                .money(line -> "USD")
                .sortable(descending -> table.show(sorted(descending)));
        table.onOpen(opened::add);
        table.show(sorted(false));
        return table;
    }

    @BeforeEach
    void showTable() {
        show(this::build);
        see("=name 3");
    }

    @Test
    void pagesAsItScrollsAndKeepsItsPlaceWhenRowsArriveAbove() {
        assertThat(fromFx(table::loaded)).hasSize(Pager.PAGE);
        TableView<?> view = find(".table-view", TableView.class);
        onFx(() -> view.scrollTo(170));
        eventually(() -> assertThat(table.loaded()).hasSize(2 * Pager.PAGE));
        click("=name 175");
        onFx(() -> table.refresh(lines(IntStream.range(-60, 1_000))));
        eventually(() -> assertThat(table.loaded().get(0).number()).isEqualTo(-60));
        assertThat(fromFx(() -> List.copyOf(table.selection())))
                .extracting(Line::number)
                .containsExactly(175);
        see("=name 170", "=name 175");
    }

    @Test
    void sortsAllRowsAndNotOnlyTheFetchedOnes() {
        click("Amount");
        robot.sleep(600);
        click("Amount");
        see("=name 999");
    }

    @Test
    void copiesExactValuesAndOpensWithEnter() {
        click("=name 3");
        robot.push(KeyCode.SHORTCUT, KeyCode.C).push(KeyCode.ENTER);
        assertThat(fromFx(() -> Clipboard.getSystemClipboard().getString())).isEqualTo("'=name 3\t0.0370371");
        assertThat(opened).extracting(Line::number).containsExactly(3);
    }

    @Test
    void theFirstArrowKeySelectsTheFirstRow() {
        see("=name 3");
        TableView<?> view = find(".table-view", TableView.class);
        onFx(view::requestFocus);
        robot.push(KeyCode.DOWN);
        eventually(
                () -> assertThat(view.getSelectionModel().getSelectedIndices()).containsExactly(0));
        robot.push(KeyCode.DOWN);
        eventually(
                () -> assertThat(view.getSelectionModel().getSelectedIndices()).containsExactly(1));
    }

    @Test
    void exportsEveryRowOfTheFilter() throws IOException {
        screenshot("kit-table");
        click("Export");
        click("CSV file…");
        see("Exported 1,000 rows to test-lines.csv.");
        assertThat(Files.readAllLines(folder.resolve("test-lines.csv"))).hasSize(1_001);
    }

    @Test
    void remembersAColumnThatWasDragged() {
        TableView<?> view = find(".table-view", TableView.class);
        double before = fromFx(() -> view.getColumns().get(0).getWidth());
        Point2D edge = fromFx(() -> view.localToScreen(before - 1, 15));
        robot.drag(edge).dropBy(-100, 0);
        show(this::build);
        see("=name 3");
        TableView<?> again = find(".table-view", TableView.class);
        assertThat(again).isNotSameAs(view);
        eventually(() -> assertThat(again.getColumns().get(0).getWidth()).isBetween(before - 102, before - 98));
    }
}
