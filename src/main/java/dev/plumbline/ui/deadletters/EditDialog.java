package dev.plumbline.ui.deadletters;

import dev.plumbline.app.deadletters.DeadLetter;
import dev.plumbline.app.deadletters.DeadLetterEdits;
import dev.plumbline.app.deadletters.EditPlan;
import dev.plumbline.app.text.Words;
import dev.plumbline.ui.help.Shortcuts;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.dialog.ActionDialog;
import dev.plumbline.ui.kit.dialog.Modal;
import dev.plumbline.ui.kit.display.Callout;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.display.Tone;
import dev.plumbline.ui.trail.PayloadChange;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TextArea;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The editor of a dead letter's payload. Its preview opens over it, so that a refusal loses nothing that was typed. */
final class EditDialog {

    private static final Words WORDS = Words.beside(EditDialog.class);
    private static final int LONGEST_ERROR = 400;

    private EditDialog() {}

    static void open(
            Kit kit,
            DeadLettersModel model,
            DeadLetter letter,
            DeadLetterEdits.Editable seen,
            Runnable afterwards,
            Consumer<DeadLettersModel.Done> onDone) {
        var modal = new Modal(WORDS.get("edit.title", seen.key()), 760);
        TextArea text = Nodes.styled(new TextArea(seen.formatted()), "code");
        text.setId("payload");
        text.setAccessibleText(WORDS.get("edit.payload"));
        text.setPrefRowCount(18);
        text.setWrapText(true);
        // A text area drops carriage returns and other control characters.
        boolean whole = text.getText().equals(seen.formatted());

        Button cancel = Nodes.button(Kit.WORDS.get("cancel"), modal::close);
        Button preview = Nodes.button(
                WORDS.get("edit.preview"),
                () -> new ActionDialog<>(
                                kit,
                                WORDS.get("edit.preview.title"),
                                WORDS.get("edit.verb"),
                                model.edit(letter, seen, text.getText()),
                                EditDialog::preview)
                        .blockedBy(plan -> Optional.ofNullable(plan.obstacle()).map(why -> WORDS.get("edit.blocked")))
                        .width(860)
                        .afterwards(afterwards)
                        .onDone(done -> {
                            modal.close();
                            onDone.accept(done);
                        })
                        .open(),
                "accent");
        preview.setId("preview");
        preview.disableProperty().bind(text.textProperty().isEqualTo(seen.formatted()));
        // A text area would keep all three keys for itself.
        text.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ENTER && event.isShortcutDown()) {
                preview.fire();
            } else if (event.getCode() == KeyCode.TAB) {
                (preview.isDisabled() ? cancel : preview).requestFocus();
            } else if (event.getCode() == KeyCode.ESCAPE) {
                modal.close();
            } else {
                return;
            }
            event.consume();
        });

        String error = seen.error().lines().findFirst().orElse("");
        modal.content()
                .setAll(
                        new Callout(
                                Tone.WARNING,
                                WORDS.get("edit.error"),
                                error.substring(0, Math.min(LONGEST_ERROR, error.length()))),
                        text,
                        Nodes.paragraph(WORDS.get("edit.hint", Shortcuts.MODIFIER), "hint"));
        if (!whole) {
            modal.content()
                    .add(1, new Callout(Tone.WARNING, WORDS.get("edit.stripped"), WORDS.get("edit.stripped.text")));
        }
        modal.buttons().setAll(cancel, preview);
        kit.overlay().open(modal);
        text.requestFocus();
    }

    private static Node preview(EditPlan plan) {
        EditPlan.Billing billing = plan.billing();
        Tone tone = plan.obstacle() != null
                ? Tone.DANGER
                : billing == null ? Tone.INFO : billing.warnings().isEmpty() ? Tone.SUCCESS : Tone.WARNING;
        return new VBox(
                12,
                new Callout(tone, plan.headline(), String.join("\n", plan.effects())),
                new HBox(12, PayloadChange.sides(plan.letter().payload(), plan.payload())));
    }
}
