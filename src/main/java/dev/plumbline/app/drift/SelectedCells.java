package dev.plumbline.app.drift;

import dev.plumbline.internal.Sql;
import java.util.List;
import java.util.function.Function;

/** Hands cells, each with the size of its difference, to a database function. */
final class SelectedCells {

    private static final String ARGUMENT = """
            plumbline.cells_of(:projections::plumbline.projection[], :days::date[], :accounts, :dimensions,
                               :amounts::numeric[], :entries::bigint[], :tokens::bigint[])""";

    private SelectedCells() {}

    /** The statement says {@code <cells>} where they go. */
    static Sql in(String statement, List<SummaryCell> cells) {
        return Sql.of(statement)
                .define("cells", ARGUMENT)
                .with("projections", each(cells, cell -> cell.summaryType().name()))
                .with("days", each(cells, SummaryCell::day))
                .with("accounts", each(cells, cell -> cell.account().id()))
                .with("dimensions", each(cells, SummaryCell::dimension))
                .with("amounts", each(cells, cell -> cell.gap().amount()))
                .with("entries", each(cells, cell -> cell.gap().entries()))
                .with("tokens", each(cells, cell -> cell.gap().tokens()));
    }

    private static List<Object> each(List<SummaryCell> cells, Function<SummaryCell, Object> value) {
        return cells.stream().map(value).toList();
    }
}
