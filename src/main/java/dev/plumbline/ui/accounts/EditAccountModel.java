package dev.plumbline.ui.accounts;

import dev.plumbline.app.Session;
import dev.plumbline.app.accounts.AccountEdit;
import dev.plumbline.app.accounts.AccountEdits;
import dev.plumbline.ledger.Account;
import dev.plumbline.ui.kit.dialog.Action;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** The texts of the form in which an account is edited. */
final class EditAccountModel {

    private final Map<AccountEdit.Field, StringProperty> texts = new EnumMap<>(AccountEdit.Field.class);
    private final AccountEdits edits;
    private final Account account;

    EditAccountModel(Session session, Account account) {
        this.edits = session.get(AccountEdits.class);
        this.account = account;
    }

    StringProperty text(AccountEdit.Field field) {
        return texts.computeIfAbsent(field, first -> new SimpleStringProperty(field.of(account)));
    }

    /** The fields that the user has changed. The others may be out of date, and must not be written back. */
    Map<AccountEdit.Field, String> typed() {
        return Stream.of(AccountEdit.Field.values())
                .filter(field -> !text(field).get().equals(field.of(account)))
                .collect(Collectors.toMap(field -> field, field -> text(field).get()));
    }

    Action<AccountEdit, AccountEdit> action() {
        Map<AccountEdit.Field, String> typed = typed();
        return new Action<>(() -> edits.preview(account.id(), typed), (edit, reason, progress) -> {
            edits.save(edit, reason);
            return edit;
        });
    }
}
