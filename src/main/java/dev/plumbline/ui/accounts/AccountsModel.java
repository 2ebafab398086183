package dev.plumbline.ui.accounts;

import dev.plumbline.app.Session;
import dev.plumbline.app.accounts.AccountLine;
import dev.plumbline.app.accounts.Accounts;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.ledger.Account;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** Finding an account by its name, email or id. */
final class AccountsModel {

    private static final int SUGGESTIONS = 30;

    final StringProperty search = new SimpleStringProperty("");

    private final Accounts accounts;

    AccountsModel(Session session) {
        accounts = session.accounts();
    }

    Rows<AccountLine> lines(String text) {
        return accounts.lines(text);
    }

    boolean hasFigures() {
        return accounts.columns().contains(Accounts.BALANCE);
    }

    /** The account with exactly this id comes first. */
    List<Account> suggestions(String text) {
        return Stream.concat(accounts.account(text).stream(), accounts.matching(text).first(SUGGESTIONS).stream())
                .distinct()
                .toList();
    }
}
