package dev.plumbline.ui.cases;

import dev.plumbline.app.audit.AuditEntry;
import dev.plumbline.app.cases.Cases;
import dev.plumbline.app.text.Words;
import dev.plumbline.ui.audit.AuditController;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.dialog.Action;
import dev.plumbline.ui.kit.dialog.ActionDialog;
import dev.plumbline.ui.kit.display.FieldList;
import dev.plumbline.ui.kit.display.Formats;
import dev.plumbline.ui.kit.display.Guarded;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.display.Tone;
import dev.plumbline.ui.kit.filter.Choices;
import dev.plumbline.ui.kit.navigation.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Hyperlink;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A case in the side panel: its accounts, all that was done under it, and what can be done with it. */
record CasePanel(Kit kit, CasesModel model, Runnable refresh) {

    private static final Words WORDS = Words.beside(CasePanel.class);

    List<Node> describe(CasesModel.OpenCase opened) {
        Cases.Case summary = opened.file().summary();
        var content = new ArrayList<Node>(List.of(Nodes.paragraph(summary.standing(), "strong")));
        opened.file()
                .accounts()
                .forEach(account ->
                        content.add(Nodes.link(account.name(), () -> kit.go(new Place.Account(account.id())))));
        String verb = summary.open() ? "close" : "reopen";
        content.add(new Guarded(
                        Nodes.button(WORDS.get("handOver") + "…", () -> handOver(summary, opened.staff())),
                        Nodes.button(
                                WORDS.get(verb) + "…",
                                () -> dialog(verb, summary, model.change(summary, () -> null, !summary.open()))
                                        .open()))
                .deny(model.denial()));
        opened.file().steps().forEach(step -> content.add(step(step)));
        return content;
    }

    private Node step(Cases.Step step) {
        var lines = new VBox(2, Nodes.label(WORDS.get("step", step.actor(), Formats.time(step.at())), "hint"));
        Long request = step.requestId();
        if (request != null) {
            Hyperlink link = Nodes.link(step.subject(), () -> kit.go(Place.Cases.ofRequest(request)));
            link.setWrapText(true);
            lines.getChildren().add(link);
        }
        lines.getChildren().add(Nodes.paragraph(step.reason()));
        if (step.action() != AuditEntry.Action.NOTE) {
            lines.getChildren()
                    .add(Nodes.paragraph(
                            WORDS.get(
                                    "step.other",
                                    Words.beside(AuditController.class).name("action", step.action()),
                                    step.effect()),
                            "muted"));
        }
        return lines;
    }

    private void handOver(Cases.Case summary, List<String> staff) {
        ComboBox<String> login = Choices.box(
                staff.stream().filter(each -> !each.equals(summary.owner())).toList(), each -> each);
        login.setId("login");
        login.getSelectionModel().selectFirst();
        var chosen = new AtomicReference<@Nullable String>();
        login.valueProperty().subscribe(chosen::set);
        dialog("handOver", summary, model.change(summary, chosen::get, null))
                .options(new FieldList().add(WORDS.get("handOver.to"), login))
                .open();
    }

    private ActionDialog<Cases.Case, Cases.Case> dialog(
            String verb, Cases.Case summary, Action<Cases.Case, Cases.Case> action) {
        return new ActionDialog<>(
                        kit,
                        WORDS.get(verb + ".title", summary.ticket()),
                        WORDS.get(verb),
                        action,
                        now -> Nodes.paragraph(now.standing()))
                .onDone(changed -> kit.overlay().toast(Tone.SUCCESS, changed.standing()))
                .afterwards(refresh);
    }
}
