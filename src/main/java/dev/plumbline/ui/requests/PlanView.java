package dev.plumbline.ui.requests;

import dev.plumbline.app.requests.Plan;
import dev.plumbline.app.requests.Request;
import dev.plumbline.app.requests.RequestColumns;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.app.text.Words;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.display.Callout;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.display.Tone;
import dev.plumbline.ui.kit.table.DataTable;
import javafx.geometry.HPos;
import javafx.scene.Node;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** A request's preview: the sentence, the figures before and after, and the entries or accounts. */
final class PlanView {

    private static final Words WORDS = Words.beside(PlanView.class);
    private static final int ROWS = 3;

    private PlanView() {}

    static VBox of(Kit kit, Plan plan) {
        var view = new VBox(10, Nodes.paragraph(plan.headline(), "strong"));
        if (!plan.shares().isEmpty()) {
            view.getChildren().add(figures(plan));
        }
        if (plan.shares().size() > 1) {
            view.getChildren().add(accounts(kit, plan));
        } else if (plan.entries() > 0 && plan.kind() != Request.Kind.CREDIT) {
            view.getChildren().add(entries(kit, plan));
        }
        if (!plan.cautions().isEmpty()) {
            view.getChildren().add(new Callout(Tone.WARNING, "", String.join("\n", plan.cautions())));
        }
        return view;
    }

    private static Node figures(Plan plan) {
        var grid = new GridPane(24, 4);
        grid.addRow(0, new Region(), Nodes.label(WORDS.get("before"), "hint"), Nodes.label(WORDS.get("after"), "hint"));
        for (Plan.Figure figure : plan.figures()) {
            grid.addRow(
                    grid.getRowCount(),
                    Nodes.label(figure.name(), "muted"),
                    Nodes.money(figure.before(), plan.currency()),
                    Nodes.styled(Nodes.money(figure.after(), plan.currency()), "strong"));
        }
        grid.getChildren().stream()
                .filter(node -> GridPane.getColumnIndex(node) > 0)
                .forEach(node -> GridPane.setHalignment(node, HPos.RIGHT));
        return grid;
    }

    private static Node entries(Kit kit, Plan plan) {
        var table = new DataTable<Plan.Line>();
        table.setUp(kit, WORDS.get("entries"), Plan.Line::entryId);
        table.column(RequestColumns.ENTRY).width(150);
        table.column(RequestColumns.USED_AT);
        table.column(RequestColumns.BEFORE).width(115);
        table.column(RequestColumns.AFTER).width(115);
        table.exportAlso(RequestColumns.OF_LINES);
        table.totalsProperty().set(WORDS.get("count", plan.entries()));
        table.fitRows(ROWS);
        table.show(plan.lines());
        return table;
    }

    private static Node accounts(Kit kit, Plan plan) {
        var table = new DataTable<Plan.Share>();
        table.setUp(kit, WORDS.get("accounts"), Plan.Share::accountId);
        table.column(RequestColumns.NAME).width(190);
        table.column(RequestColumns.ENTRIES).width(80);
        table.column(RequestColumns.WALLET).width(130);
        table.column(RequestColumns.WALLET_AFTER).width(130);
        table.exportAlso(RequestColumns.OF_SHARES);
        table.totalsProperty().set(WORDS.get("count", plan.entries()));
        table.fitRows(ROWS);
        table.show(Rows.of(plan.shares()));
        return table;
    }
}
