package dev.plumbline.ui.accounts;

import dev.plumbline.app.Session;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.ledger.Account;
import java.util.List;
import java.util.stream.Stream;

/** Finding an account by its name, email or id. */
public final class AccountsModel {

    private static final int SUGGESTIONS = 30;

    private final Session session;

    public AccountsModel(Session session) {
        this.session = session;
    }

    Rows<Account> matching(String text) {
        return session.books().accounts(text);
    }

    /** The account with exactly this id comes first. */
    List<Account> suggestions(String text) {
        return Stream.concat(session.books().account(text).stream(), matching(text).first(SUGGESTIONS).stream())
                .distinct()
                .toList();
    }
}
