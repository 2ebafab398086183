package dev.plumbline.ui.cases;

import dev.plumbline.app.requests.RequestColumns;
import dev.plumbline.app.requests.Requests;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.app.text.Words;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.dialog.Modal;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.loading.Loader;
import dev.plumbline.ui.kit.loading.StatePane;
import dev.plumbline.ui.kit.table.DataTable;
import dev.plumbline.ui.requests.RequestForms;
import java.util.List;
import javafx.scene.control.Button;
import org.kordamp.ikonli.feather.Feather;

/** Who may correct how much without approval. */
final class LimitsDialog {

    private static final Words WORDS = Words.beside(LimitsDialog.class);

    private LimitsDialog() {}

    static void open(Kit kit, CasesModel model, RequestForms forms) {
        var table = new DataTable<Requests.Limit>();
        table.setUp(kit, WORDS.get("limits"), limit -> List.of(limit.login(), limit.currency()));
        table.column(RequestColumns.LOGIN).width(200);
        table.column(RequestColumns.LIMIT).width(220);
        table.exportAlso(RequestColumns.OF_LIMITS);
        table.setEmpty(Feather.SLIDERS, WORDS.get("limits.empty"), WORDS.get("limits.empty.text"));
        var state = new StatePane();
        state.setContent(table);
        state.setPrefHeight(280);
        Loader<CasesModel.Limits> limits = kit.background().loader();
        state.watch(limits);
        limits.onValue(loaded -> table.show(Rows.of(loaded.limits())));

        var modal = new Modal(WORDS.get("limits"), 520);
        Button set = Nodes.button(
                WORDS.get("limits.set"),
                () -> limits.value().ifPresent(loaded -> {
                    modal.close();
                    forms.limit(loaded.staff());
                }),
                "accent");
        set.disableProperty().bind(limits.valueProperty().isNull());
        modal.content().add(state);
        modal.buttons().addAll(Nodes.button(Kit.WORDS.get("done"), modal::close), set);
        kit.overlay().open(modal);
        limits.load(model::limits);
    }
}
