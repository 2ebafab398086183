package dev.plumbline.ui.accounts;

import dev.plumbline.app.Session;
import dev.plumbline.app.accounts.AccountEdit;
import dev.plumbline.app.text.Words;
import dev.plumbline.ledger.Account;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.dialog.ActionDialog;
import dev.plumbline.ui.kit.dialog.Modal;
import dev.plumbline.ui.kit.display.Callout;
import dev.plumbline.ui.kit.display.FieldList;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.display.Tone;
import dev.plumbline.ui.kit.loading.Loader;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;

/** Edits an account's name, email address and cap: a form, and then preview, reason and result. */
public final class EditAccountDialog {

    private static final Words WORDS = Words.beside(EditAccountDialog.class);

    private final Kit kit;
    private final Account account;
    private final EditAccountModel model;
    private final Runnable afterwards;
    private final Modal form;
    private final Callout notice = new Callout();
    private final Loader<AccountEdit> check;

    private EditAccountDialog(Kit kit, Session session, Account account, Runnable afterwards) {
        this.kit = kit;
        this.account = account;
        this.afterwards = afterwards;
        model = new EditAccountModel(session, account);
        form = new Modal(WORDS.get("edit.title", account.name()), 520);
        check = kit.background().loader();
    }

    /** The session must offer {@link AccountEdits}. {@code afterwards} runs after each attempt to save. */
    public static void open(Kit kit, Session session, Account account, Runnable afterwards) {
        new EditAccountDialog(kit, session, account, afterwards).showForm();
    }

    private void showForm() {
        Button next = Nodes.button(
                WORDS.get("edit.next"), () -> check.load(model.action().preview()));
        next.setId("preview-edit");
        next.setDefaultButton(true);
        next.setDisable(true);
        Nodes.show(notice, false);
        form.content().add(notice);
        for (AccountEdit.Field field : AccountEdit.Field.values()) {
            form.content().add(input(field));
            model.text(field).subscribe(() -> {
                check.clear();
                next.setDisable(model.typed().isEmpty());
            });
        }
        check.errorProperty().subscribe(problem -> {
            Nodes.show(notice, problem != null);
            if (problem != null) {
                notice.show(Tone.DANGER, "", problem.getMessage());
            }
        });
        check.onValue(valid -> {
            form.close();
            confirm();
        });
        form.buttons().setAll(Nodes.button(Kit.WORDS.get("cancel"), form::close), next);
        form.onEscape(form::close);
        form.onClosed(check::cancel);
        kit.overlay().open(form);
        form.lookup("#edit-name").requestFocus();
    }

    private Node input(AccountEdit.Field field) {
        var text = new TextField();
        text.setId("edit-" + field.key());
        text.textProperty().bindBidirectional(model.text(field));
        Label label = Nodes.label(field.title(), "field-name");
        label.setLabelFor(text);
        return new VBox(5, label, text, Nodes.paragraph(WORDS.get("edit.hint." + field, account.currency()), "hint"));
    }

    private void confirm() {
        new ActionDialog<>(
                        kit,
                        WORDS.get("edit.title", account.name()),
                        WORDS.get("edit.save"),
                        model.action(),
                        EditAccountDialog::changes)
                .result(edit -> new VBox(12, new Callout(Tone.SUCCESS, WORDS.get("edit.saved"), ""), changes(edit)))
                .afterwards(afterwards)
                .open();
    }

    private static Node changes(AccountEdit edit) {
        var fields = new FieldList();
        edit.changes().forEach(change -> fields.add(change.field().title(), edit.inWords(change)));
        var view = new VBox(12, fields);
        edit.warning().ifPresent(text -> view.getChildren().add(new Callout(Tone.WARNING, "", text)));
        return view;
    }
}
