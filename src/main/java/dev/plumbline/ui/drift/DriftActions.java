package dev.plumbline.ui.drift;

import dev.plumbline.app.Session;
import dev.plumbline.app.audit.Permission;
import dev.plumbline.app.drift.RebuildScope;
import dev.plumbline.app.drift.SummaryCell;
import dev.plumbline.app.text.Words;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.Roles;
import dev.plumbline.ui.kit.dialog.ActionDialog;
import dev.plumbline.ui.kit.display.FieldList;
import dev.plumbline.ui.kit.display.Formats;
import dev.plumbline.ui.kit.display.Guarded;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.display.Tone;
import dev.plumbline.ui.kit.table.DataTable;
import dev.plumbline.ui.rebuild.RebuildDialog;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** Rebuilding or accepting the selected differences or, with none selected, all that are listed. */
final class DriftActions {

    private static final Words WORDS = Words.beside(DriftActions.class);

    private final Kit kit;
    private final Session session;
    private final DriftModel model;
    private final DataTable<SummaryCell> table;
    private final Button rebuild;
    private final Button accept;
    private final Guarded accepting;
    private final Guarded removing;
    private final CheckBox everySummary = new CheckBox(WORDS.get("everySummary"));

    DriftActions(Kit kit, Session session, DriftModel model, DataTable<SummaryCell> table) {
        this.kit = kit;
        this.session = session;
        this.model = model;
        this.table = table;
        rebuild = Nodes.button(
                "", () -> RebuildDialog.open(kit, session, RebuildScope.of(chosen()), model.report::refresh));
        rebuild.setId("rebuild-chosen");
        rebuild.setMinWidth(Region.USE_PREF_SIZE);
        accept = Nodes.button("", this::accept);
        accept.setId("accept-chosen");
        accepting = new Guarded(accept).deny(Roles.denial(session, Permission.ACCEPT_DRIFT));
        Button remove = Nodes.button(
                WORDS.get("removeUncovered"),
                () -> notCovered()
                        .ifPresent(days -> RebuildDialog.open(
                                kit, session, RebuildScope.ofUncovered(days, null), model.report::refresh)));
        removing = new Guarded(remove).deny(Roles.denial(session, Permission.REBUILD_WINDOW));
    }

    private Optional<DayRange> notCovered() {
        return model.listing.value().map(listing -> listing.report().notCovered());
    }

    void attach() {
        everySummary.setMinWidth(Region.USE_PREF_SIZE);
        everySummary.setTooltip(Nodes.tooltip(WORDS.get("everySummary.text")));
        everySummary.setOnAction(event -> update());
        table.getActions().addAll(removing, everySummary, accepting, rebuild);
        table.selection().subscribe(this::update);
        model.listing.valueProperty().subscribe(listing -> update());
    }

    private List<SummaryCell> chosen() {
        return model.listing
                .value()
                .map(listing -> {
                    List<SummaryCell> cells =
                            table.selection().isEmpty() ? listing.cells() : List.copyOf(table.selection());
                    return everySummary.isSelected() ? listing.onTheDaysOf(cells) : cells;
                })
                .orElse(List.of());
    }

    private void update() {
        List<SummaryCell> cells = chosen();
        String which = table.selection().isEmpty() ? "listed" : "selected";
        rebuild.setText(WORDS.get("rebuild." + which, cells.size()));
        accept.setText(WORDS.get("accept." + which, cells.size()));
        // It takes the place of the others, so that it is never pressed for one of them.
        Nodes.show(removing, cells.isEmpty() && notCovered().isPresent());
        Nodes.show(rebuild, !cells.isEmpty());
        Nodes.show(accepting, !cells.isEmpty());
        Nodes.show(everySummary, !cells.isEmpty() && session.login().may(Permission.ACCEPT_DRIFT));
        // A role that may rebuild only one account may not accept either, so the reason stands beside both.
        boolean oneAccount = cells.stream()
                .allMatch(cell -> cell.account().equals(cells.get(0).account()));
        rebuild.setDisable(!session.login().may(oneAccount ? Permission.REBUILD_ACCOUNT : Permission.REBUILD_WINDOW));
    }

    private void accept() {
        new ActionDialog<>(
                        kit,
                        WORDS.get("accept.title"),
                        WORDS.get("accept.verb"),
                        model.accept(chosen()),
                        DriftActions::preview)
                .blockedBy(open -> open.isEmpty() ? Optional.of(WORDS.get("accept.nothing")) : Optional.empty())
                .onDone(count -> kit.overlay().toast(Tone.SUCCESS, WORDS.get("accept.done", count)))
                .afterwards(model.report::refresh)
                .open();
    }

    private static Node preview(List<SummaryCell> cells) {
        int named = 6;
        var lines = new FieldList();
        cells.stream()
                .limit(named)
                .forEach(cell -> lines.add(
                        Formats.day(cell.day()),
                        WORDS.get(
                                        "accept.line",
                                        cell.account().name(),
                                        Formats.signed(
                                                cell.gap().amount(),
                                                cell.account().currency()),
                                        cell.dimension())
                                .strip()));
        if (cells.size() > named) {
            lines.add("", WORDS.get("accept.more", cells.size() - named));
        }
        return new VBox(10, lines, Nodes.paragraph(WORDS.get("accept.text"), "muted"));
    }
}
