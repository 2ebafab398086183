package dev.plumbline.ui.answers;

import dev.plumbline.app.Session;
import dev.plumbline.app.accounts.AccountColumns;
import dev.plumbline.app.accounts.Reply;
import dev.plumbline.app.answers.Affected;
import dev.plumbline.app.answers.Incidents;
import dev.plumbline.app.tables.Export;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.app.tables.Sheet;
import dev.plumbline.app.text.Words;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.dialog.Exports;
import dev.plumbline.ui.kit.dialog.Modal;
import dev.plumbline.ui.kit.display.Callout;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.display.Tone;
import dev.plumbline.ui.kit.filter.Choices;
import dev.plumbline.ui.kit.filter.PeriodPicker;
import dev.plumbline.ui.kit.loading.Loader;
import dev.plumbline.ui.kit.loading.StatePane;
import dev.plumbline.ui.kit.navigation.Place;
import dev.plumbline.ui.kit.table.DataTable;
import java.util.List;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Everyone whose usage page had a wrong figure in a period, to look over and export with their replies. */
public final class IncidentDialog {
    private static final Words WORDS = Words.beside(IncidentDialog.class);
    private static final int DAYS = 30;

    private final Kit kit;
    private final Session session;
    private final Loader<Incidents.Report> report;
    private final Modal modal = new Modal(WORDS.get("incident"), 920);
    private final ComboBox<Reply> language = Choices.box(List.of(Reply.values()), ReplyMenu::name);
    private final DataTable<Affected> table = new DataTable<>();

    private IncidentDialog(Kit kit, Session session) {
        this.kit = kit;
        this.session = session;
        report = kit.background().loader();
    }

    /** Starts on the recent days. */
    public static void open(Kit kit, Session session) {
        new IncidentDialog(kit, session).open();
    }

    private void open() {
        var period = new PeriodPicker();
        period.setId("incident-period");
        period.onChoice(kit, session, chosen -> report.load(() -> find(chosen)));
        // Until the first report says which days it is of.
        period.setText(WORDS.get("incident.recent"));
        language.setId("incident-language");
        language.setAccessibleText(WORDS.get("incident.language"));
        HBox choices = Nodes.styled(
                new HBox(period, Nodes.spacer(), Nodes.label(WORDS.get("incident.language"), "muted"), language),
                "bar-row");

        var headline = new Callout();
        setUpTable();
        var state = new StatePane();
        state.setContent(new VBox(10, headline, table));
        state.setPrefHeight(380);
        state.watch(report);
        report.onValue(found -> {
            period.show(found.period());
            boolean open = found.accounts().stream().anyMatch(Affected::open);
            headline.show(open ? Tone.WARNING : Tone.INFO, found.headline(), found.limit());
            table.show(Rows.of(found.accounts()));
        });

        Button export =
                Nodes.button(WORDS.get("incident.export"), () -> report.value().ifPresent(this::export), "accent");
        export.setId("incident-export");
        report.valueProperty()
                .subscribe(found ->
                        export.setDisable(found == null || found.accounts().isEmpty()));
        modal.content().addAll(choices, state);
        modal.buttons().addAll(Nodes.button(WORDS.get("close"), modal::close), export);
        modal.onClosed(report::clear);
        kit.overlay().open(modal);
        report.load(() -> find(session.recent(DAYS, null)));
    }

    private void setUpTable() {
        table.setUp(kit, WORDS.get("incident.table"), one -> one.account().id());
        table.column(Affected.NAME).link(one -> {
            modal.close();
            kit.go(new Place.Account(one.account().id(), one.span(), null, null));
        });
        table.column(Affected.EMAIL).width(200);
        table.column(Affected.DAYS).width(70);
        table.column(Affected.OVERSTATED).width(140);
        table.column(Affected.UNDERSTATED).width(140);
        table.column(Affected.STATUS)
                .width(120)
                .text(one -> WORDS.get(one.open() ? "incident.open" : "incident.corrected"))
                .badge(one -> one.open() ? Tone.WARNING : Tone.SUCCESS);
        table.exportOnly(AccountColumns.CURRENCY.of(Affected::account));
        table.setEmpty(Feather.CHECK_CIRCLE, WORDS.get("incident.empty"), "");
        VBox.setVgrow(table, Priority.ALWAYS);
    }

    private Incidents.Report find(DayRange period) {
        return session.get(Incidents.class).report(period, share -> {});
    }

    private void export(Incidents.Report found) {
        Sheet<Affected> sheet = found.sheet(language.getValue());
        Exports.save(
                kit, "incident-" + found.period() + ".xlsx", (file, progress) -> Export.toFile(file, sheet, progress));
    }
}
